"""What an import will write, and writing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from typing import Any

from sqlalchemy import Column, Connection, Dialect
from sqlalchemy.exc import IntegrityError

from agent.listings.importing.report import ImportRefused
from agent.listings.importing.stored import PRIVATE_COLUMNS, PUBLIC_COLUMNS, Record, batches, digest, load_records
from agent.listings.store import current_revision, mark_changed
from agent.listings.tables import listing_contacts

# Few enough for SQLite's limit on parameters and, with the longest descriptions, MySQL's on packets.
_ROWS_A_STATEMENT = 200


@dataclass
class _Rows:
    """Rows in the driver's own types, so that none of the converting is done under the write lock."""

    columns: Sequence[Column[Any]]
    dialect: Dialect
    rows: list[tuple[object, ...]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._binders: list[tuple[int, Callable[[Any], object]]] = [
            (index, binder)
            for index, column in enumerate(self.columns)
            if (binder := column.type.dialect_impl(self.dialect).bind_processor(self.dialect))
        ]

    def add(self, values: list[object]) -> None:
        for index, bind in self._binders:
            values[index] = bind(values[index])
        self.rows.append(tuple(values))

    def write(self, tx: Connection, *, replace: bool) -> None:
        """Many rows a statement: `executemany` would wait for the interpreter's lock after every row."""
        is_sqlite = self.dialect.name == "sqlite"
        key, *others = names = [self.dialect.identifier_preparer.quote(column.name) for column in self.columns]
        row = f"({', '.join(['?' if is_sqlite else '%s'] * len(names))})"
        if not replace:
            ending = ""
        elif is_sqlite:
            ending = f"ON CONFLICT ({key}) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in others)
        else:
            ending = "ON DUPLICATE KEY UPDATE " + ", ".join(f"{name} = VALUES({name})" for name in others)
        start = f"INSERT INTO {self.columns[0].table.name} ({', '.join(names)}) VALUES"
        for batch in batches(self.rows, _ROWS_A_STATEMENT):
            tx.exec_driver_sql(f"{start} {', '.join([row] * len(batch))} {ending}", tuple(chain.from_iterable(batch)))


class Writes:
    def __init__(self, connection: Connection) -> None:
        """Make this before reading the listings that it is to be based on."""
        self._revision = current_revision(connection)
        self._added = _Rows(PUBLIC_COLUMNS, connection.dialect)
        self._changed = _Rows(PUBLIC_COLUMNS, connection.dialect)
        self._contacts = _Rows((listing_contacts.c.listing_id, *PRIVATE_COLUMNS), connection.dialect)
        self._replaced: dict[str, bytes] = {}
        self._hash = sha256()

    @property
    def fingerprint(self) -> str:
        return self._hash.hexdigest()

    def add(self, before: Record | None, after: Record) -> None:
        values = list(after.values())
        public, private = values[: len(PUBLIC_COLUMNS)], values[len(PUBLIC_COLUMNS) :]
        (self._changed if before else self._added).add(public)
        if any(after[column.name] != (before and before[column.name]) for column in PRIVATE_COLUMNS):
            self._contacts.add([after["id"], *private])
        if before:
            self._replaced[before["id"]] = digest(before)
        self._hash.update(self._replaced.get(after["id"], bytes(16)) + digest(after))

    def commit_to(self, tx: Connection) -> None:
        if not (self._added.rows or self._changed.rows):
            return
        self._check_unchanged(tx)
        try:
            # A savepoint, so that a caller who records the refusal and commits has still imported nothing.
            with tx.begin_nested():
                self._added.write(tx, replace=False)
                self._changed.write(tx, replace=True)
                self._contacts.write(tx, replace=True)
        except IntegrityError as error:
            raise ImportRefused("stale") from error
        mark_changed(tx)

    def _check_unchanged(self, tx: Connection) -> None:
        # On MySQL another transaction may hold a change that it has not committed, so there the rows are locked.
        if tx.dialect.name == "sqlite" and current_revision(tx) == self._revision:
            return
        for batch in batches(list(self._replaced), 500):
            now = load_records(tx, batch, lock=True)
            if any(key not in now or digest(now[key]) != self._replaced[key] for key in batch):
                raise ImportRefused("stale")
