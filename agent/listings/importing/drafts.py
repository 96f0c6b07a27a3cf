"""From the rows of a table to what each says about a listing."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from agent.listings.importing.columns.column import Column
from agent.listings.importing.columns.measures import Context, Facts
from agent.listings.importing.columns.names import PRIVATE_ROLES
from agent.listings.importing.columns.readers import reader_for
from agent.listings.importing.reading.grid import Row
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.values.privacy import mask
from agent.listings.importing.values.tags import is_null
from agent.listings.importing.vocabulary import lexicon
from agent.listings.listing import Listing

# A column of one fact outranks a column of several that also gives it.
_READ_FIRST = ("summary", "location", "kind", "rooms", "layout", "metro", "floor", "available_from")
_JOINERS = {"fees": "; ", "unit": " ", **dict.fromkeys(PRIVATE_ROLES, "; ")}
# A blank cell makes the field of its column unknown. These are the roles whose field has another name, or none.
_CLEARS = {"layout": "bedrooms", "rooms": "bedrooms", "amenity": "features"}
_NEVER_CLEARED = ("id", "rent", "status", "source", "currency")
_BLANK: Facts = {}
_QUOTED = 40


@dataclass(slots=True)
class Draft:
    """What one row says. A field that is missing from `facts` is left as the database has it."""

    line: int
    facts: Facts
    guesses: Facts = field(default_factory=dict)
    guessed: tuple[str, ...] = ()  # The facts that no column gave, which may fill a stored blank and no more.
    identity: str = ""
    skipped_for: Remark | None = None


class RowReader:
    def __init__(self, context: Context) -> None:
        used = [column for column in context.columns if column.role]
        # Of two rents the likelier is read last, and so holds.
        used.sort(key=lambda column: (column.role not in _READ_FIRST, column.score * (column.role == "rent")))
        self._readers = [(column, _cached_reader(column, context)) for column in used]
        self._rent = next(column for column in reversed(used) if column.role == "rent")
        cleared = (_CLEARS.get(str(column.role), str(column.role)) for column in used)
        self._unknowns: Facts = {
            name: () if name in ("features", "orientation", "metro_lines") else None
            for name in cleared
            if name in (*Listing.model_fields, *PRIVATE_ROLES) and name not in _NEVER_CLEARED
        }
        self._doubts: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[int, str]] = {}

    def read(self, row: Row) -> Draft:
        draft = Draft(row.line, self._unknowns.copy())
        for column, read in self._readers:
            cell = row.cells[column.index] if column.index < len(row.cells) else ""
            found = read(cell)
            if found:
                _merge(draft, found)
            if "doubt" in draft.facts or (found is None and column.role != "rent"):
                self._doubt(draft.facts.pop("doubt", "unread"), column, row.line, cell)
        if draft.facts.get("purpose") == "sale":
            draft.skipped_for = remark("for_sale")
        elif "price" not in draft.facts:
            cell = row.cells[self._rent.index] if self._rent.index < len(row.cells) else ""
            draft.skipped_for = remark("bad_rent", value=_quoted(cell)) if cell else remark("no_rent")
        return draft

    def doubts(self) -> Iterator[Remark]:
        """One note for each column with values that could not be read."""
        for (kind, column), count in self._doubts.items():
            line, value = self._examples[kind, column]
            yield remark(kind, column=column, count=count, line=line, value=value)

    def _doubt(self, kind: str, column: Column, line: int, cell: str) -> None:
        self._doubts[kind, column.name] += 1
        if (kind, column.name) not in self._examples:
            self._examples[kind, column.name] = (line, _quoted(cell))


def _cached_reader(column: Column, context: Context) -> Callable[[str], Facts | None]:
    read = reader_for(column, context)
    # "Not available" is a blank in any other column.
    meaningful = lexicon("values.status") if column.role in ("status", "available_from") else ()

    @lru_cache(maxsize=8192)
    def read_cell(cell: str) -> Facts | None:
        return _BLANK if is_null(cell) and cell not in meaningful else read(cell)

    return read_cell


def _merge(draft: Draft, found: Facts) -> None:
    facts = draft.facts
    for name, value in found.items():
        if name == "guesses":
            draft.guesses |= {guessed: guess for guessed, guess in value.items() if guess is not None}
        elif name == "features":
            facts[name] = facts.get(name, ()) + value
        elif name in _JOINERS and facts.get(name):
            facts[name] += _JOINERS[name] + value
        else:
            facts[name] = value


def _quoted(cell: str) -> str:
    text = " ".join(mask(cell).split())
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
