"""What the guard makes of a statement, and the limits that it applies."""

from dataclasses import dataclass
from typing import Literal

from agent.wording import Wording
from agent.wording.formats import clip

Audience = Literal["renter", "staff"]

MAX_STATEMENT = 4000
MAX_ROWS = 100
# As many as one person can check before they approve.
MAX_EDITED_ROWS = 50

CTE_PREFIX = "cte_"
"""No table's name starts with it, so a WITH clause that is renamed to it can't be taken for one."""


class Refusal(Exception):
    """Why a statement was not run, or an edit not proposed. The model reads it in English."""

    def __init__(self, reason: str, **values: object) -> None:
        self.reason = reason
        self._values = {name: clip(value, 200) if isinstance(value, str) else value for name, value in values.items()}
        super().__init__(self.worded(Wording("en")))

    def worded(self, say: Wording) -> str:
        return say(self.reason, **self._values)


@dataclass(frozen=True)
class Query:
    """A SELECT that the guard generated. The model's own text is never run."""

    text: str
    columns: frozenset[tuple[str, str]]  # The tables' columns that it may read.
    has_times: bool = False  # It shows, or goes by, a time that is stored in UTC.


@dataclass(frozen=True, kw_only=True)
class Read:
    sql: str  # For people: the statement as it was understood.
    query: Query
    rehearsal: Query  # The same over empty tables, which shows a mistake and nothing else.
    private: tuple[str, ...]  # The contact details that it reaches. With any, it needs a card.
    formulas: tuple[str, ...]  # What it works out, as against what it finds stored.
    composes_text: bool
    values: tuple[str, ...]  # Its literals.
    sought: frozenset[tuple[str, str]]  # Each column and value of a test such as `bedrooms = 2`.


@dataclass(frozen=True, kw_only=True)
class Write:
    """An edit of `listings`, as the read that shows what it would do. No write is ever run as SQL."""

    sql: str
    verb: Literal["insert", "update", "delete"]
    fields: tuple[str, ...]
    rows: Query  # Each row as it stands, unless inserted, followed by the new values of `fields`.
    spared: Query | None  # A listing that the WHERE leaves out, where it could be true of all by design.
