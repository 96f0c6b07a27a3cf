"""What every feature's tables share: the metadata, and column types that behave alike on SQLite and MySQL."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, MetaData, String, TypeDecorator
from sqlalchemy.dialects import mysql

metadata = MetaData()

# MySQL's default collations would let the id "A" find the row "a".
MYSQL_OPTIONS: dict[str, Any] = {"mysql_engine": "InnoDB", "mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}
# The checkpoint saver makes these itself.
MYSQL_CHECKPOINT_TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")


class Moment(TypeDecorator[datetime]):
    """A time with a zone, stored in UTC because neither database keeps the zone."""

    impl = DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql")
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:  # noqa: ARG002
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError(f"{value} has no zone")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:  # noqa: ARG002
        return None if value is None else value.replace(tzinfo=UTC)


class Tags(TypeDecorator[tuple[str, ...]]):
    """A few words without commas, stored as `,balcony,pets,` so that a search for `,pets,` finds just that."""

    impl = String
    cache_ok = True

    @staticmethod
    def stored(tags: Iterable[str]) -> str:
        return f",{','.join(tags)},"

    def process_bind_param(self, value: Iterable[str] | None, dialect: Dialect) -> str | None:  # noqa: ARG002
        return self.stored(value) if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> tuple[str, ...]:  # noqa: ARG002
        return tuple(filter(None, value.split(","))) if value else ()
