"""An edit's values before and after: briefly for its card, and in full for the card's thread and a file."""

from typing import Any

from rich.cells import cell_len

from agent.edits.changes import Change, Edit
from agent.listings import describe
from agent.replies import Attachment, Part, Text
from agent.sql.running import Rows
from agent.sql.tabulating import aligned, as_csv
from agent.wording import Wording
from agent.wording.formats import clip, money

# Up to eight previews share one message, in `/house pending`.
LINES_ON_CARD, CELL_WIDTH, SQL_ON_CARD = 12, 36, 700
NOTHING = "–"


def brief(edit: Edit, say: Wording) -> list[Part]:
    cells = _cells(edit, say)
    header = [say(f"edit.column_{name}") for name in ("listing", "field", "before", "after")]
    lines = aligned([header, *cells[:LINES_ON_CARD]], CELL_WIDTH)
    rest = [] if fits_card(edit, say) else [say("edit.rest_in_thread", count=len(cells))]
    return [*([sql_part(edit.sql)] if edit.sql else []), Text(text="\n".join([*lines, *rest]), style="code")]


def sql_part(sql: str) -> Text:
    return Text(text=clip(sql, SQL_ON_CARD), style="code")


def fits_card(edit: Edit, say: Wording) -> bool:
    cells = _cells(edit, say)
    return len(cells) <= LINES_ON_CARD and all(cell_len(cell) <= CELL_WIDTH for row in cells for cell in row)


def in_full(edit: Edit, say: Wording) -> list[str]:
    return [f"{listing}  {field}: {old} → {new}" for listing, field, old, new in _cells(edit, say)]


def as_file(edit: Edit, name: str) -> Attachment:
    rows = tuple(
        (change.id, field, *(",".join(value) if isinstance(value, list) else value for value in pair))
        for change in edit.changes
        for field, pair in change.fields.items()
    )
    return as_csv(Rows(("id", "field", "before", "after"), rows), name)


def _cells(edit: Edit, say: Wording) -> list[list[str]]:
    return [row for change in edit.changes for row in _rows(change, say)]


def _rows(change: Change, say: Wording) -> list[list[str]]:
    flat = change.before or change.after
    name = describe.name(flat) if flat and flat.name != flat.id else ""
    room = (CELL_WIDTH - cell_len(change.id) - 1) // (1 if name.isascii() else 2)
    label = f"{change.id} {clip(name, room)}".strip() if room > 1 else change.id
    if change.before and not change.after:
        return [[label, say("edit.whole_listing"), money(change.before.rent, change.before.currency), say("edit.gone")]]
    return [[label, field, _text(old), _text(new)] for field, (old, new) in change.fields.items()]


def _text(value: Any) -> str:
    return NOTHING if value is None else ", ".join(value) if isinstance(value, list) else " ".join(str(value).split())
