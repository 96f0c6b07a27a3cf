"""What an import will write, and writing it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import Column, Connection, Dialect
from sqlalchemy.exc import IntegrityError

from agent.listings.importing.report import ImportRefused
from agent.listings.importing.stored import PRIVATE_COLUMNS, PUBLIC_COLUMNS, Record, batches, digest, load_records
from agent.listings.store import current_revision, mark_changed
from agent.listings.tables import listing_contacts

# Few enough for SQLite's limit on parameters and, with the longest descriptions, MySQL's on packets.
_ROWS_A_STATEMENT = 200
_CACHE_KIB = 40_000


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

    def write(self, tx: Connection, *, replacing: Collection[str] = ()) -> None:
        """Insert the rows or, given columns, set those where a row exists.

        Many rows a statement, because `executemany` would wait for the interpreter's lock after every row.
        """
        is_sqlite = self.dialect.name == "sqlite"
        places = [
            place
            for place, column in enumerate(self.columns)
            if not replacing or column.name in replacing or not column.nullable
        ]
        key, *others = names = [self.dialect.identifier_preparer.quote(self.columns[place].name) for place in places]
        row = f"({', '.join(['?' if is_sqlite else '%s'] * len(names))})"
        if not replacing:
            ending = ""
        elif is_sqlite:
            ending = f"ON CONFLICT ({key}) DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in others)
        else:
            ending = "ON DUPLICATE KEY UPDATE " + ", ".join(f"{name} = VALUES({name})" for name in others)
        start = f"INSERT INTO {self.columns[0].table.name} ({', '.join(names)}) VALUES"
        for batch in batches(self.rows, _ROWS_A_STATEMENT):
            values = tuple(chain.from_iterable(map(itemgetter(*places), batch)))
            tx.exec_driver_sql(f"{start} {', '.join([row] * len(batch))} {ending}", values)


class Writes:
    def __init__(self, connection: Connection) -> None:
        """Make this before reading the listings that it is to be based on."""
        self._revision = current_revision(connection)
        self._added = _Rows(PUBLIC_COLUMNS, connection.dialect)
        self._changed = _Rows(PUBLIC_COLUMNS, connection.dialect)
        self._contacts = _Rows((listing_contacts.c.listing_id, *PRIVATE_COLUMNS), connection.dialect)
        self._replaced: dict[str, bytes] = {}
        self._changed_fields = {"id"}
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
            self._changed_fields.update(name for name, value in after.items() if before[name] != value)
        self._hash.update(self._replaced.get(after["id"], bytes(16)) + digest(after))

    def commit_to(self, tx: Connection) -> None:
        if not (self._added.rows or self._changed.rows):
            return
        if tx.dialect.name == "sqlite":
            # Nobody else can write now, so what is checked stays true, and a savepoint would only double the time.
            if current_revision(tx) != self._revision:
                self._check_unchanged(tx)
            with _large_cache(tx):
                self._write(tx)
        else:
            # Another transaction may hold changes that the revision doesn't show yet, or add one of the new ids.
            self._check_unchanged(tx)
            try:
                with tx.begin_nested():
                    self._write(tx)
            except IntegrityError as error:
                raise ImportRefused("stale") from error
        mark_changed(tx)

    def _write(self, tx: Connection) -> None:
        self._added.write(tx)
        self._changed.write(tx, replacing=self._changed_fields)
        self._contacts.write(tx, replacing=[column.name for column in PRIVATE_COLUMNS])

    def _check_unchanged(self, tx: Connection) -> None:
        for batch in batches([*self._replaced, *(str(row[0]) for row in self._added.rows)], 500):
            now = {key: digest(record) for key, record in load_records(tx, batch, lock=True).items()}
            if any(now.get(key) != self._replaced.get(key) for key in batch):
                raise ImportRefused("stale")


@contextmanager
def _large_cache(tx: Connection) -> Iterator[None]:
    """With SQLite's default cache, a large import writes the same pages of the search index over and over."""
    usual = int(tx.exec_driver_sql("PRAGMA cache_size").scalar_one())
    tx.exec_driver_sql(f"PRAGMA cache_size = -{_CACHE_KIB}")
    try:
        yield
    finally:
        tx.exec_driver_sql(f"PRAGMA cache_size = {usual}")
