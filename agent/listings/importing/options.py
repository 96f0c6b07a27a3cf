"""What to import, and how."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from agent.clock import system_clock

MAX_BYTES = 200 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
MAX_CELL_CHARACTERS = 100_000

Period = Literal["day", "week", "fortnight", "month", "quarter", "year"]
SizeUnit = Literal["m2", "sqft"]
DateOrder = Literal["dmy", "mdy"]

Progress = Callable[[int, int], None]
"""Told now and then how many rows are done, and of how many."""


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class DatabaseTable:
    """A table or view behind a SQLAlchemy URL."""

    url: str = field(repr=False)
    table: str


Source = Path | Upload | DatabaseTable


class ImportOptions(BaseModel):
    """Everything but the source and the database that decides a plan. Keep it to plan the same import again."""

    model_config = ConfigDict(frozen=True)

    city: str | None = None  # For rows that name none.
    currency: str | None = None  # Likewise.
    mapping: tuple[tuple[str, str], ...] = ()  # (field, column) pairs. The field `ignore` leaves a column out.
    retire_missing: bool = False
    source_name: str | None = None  # What `retire_missing` goes by. The file's name, unless given.
    sheet: str | None = None  # Or the key of a JSON file.
    encoding: str | None = None
    rent_period: Period | None = None  # For rents that state none.
    size_unit: SizeUnit | None = None  # Likewise.
    date_order: DateOrder | None = None
    today: date = Field(default_factory=lambda: system_clock().date())  # What "available now" means.
