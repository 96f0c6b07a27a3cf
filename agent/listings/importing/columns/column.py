"""A column, and how well it fits a role."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.listings.importing.columns.evidence import judge
from agent.listings.importing.columns.names import MAYBE, allows, name_scores
from agent.listings.importing.values import money


@dataclass(eq=False)
class Column:
    index: int
    name: str
    sample: list[str]  # Values from all over the table, and no blanks.
    role: str | None = None
    score: float = 0
    is_mapped: bool = False

    @property
    def is_weakly_named(self) -> bool:
        return not self.is_mapped and self.score <= MAYBE


def having(columns: Sequence[Column], role: str) -> list[Column]:
    return [column for column in columns if column.role == role]


def claim(column: Column, role: str) -> float:
    named = name_scores(column.name).get(role, 0)
    if not named and not allows(column.name, role):
        return 0
    score = judge(role, column.name, named, column.sample)
    # A heading that says it is monthly is the surer rent.
    return score + 0.02 if score and role == "rent" and money.parse_period(column.name) == "month" else score


def names_of(columns: Sequence[Column]) -> str:
    return ", ".join(column.name for column in columns[:40])
