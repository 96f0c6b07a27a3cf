"""Whole-database operations: backups, and the move from SQLite to MySQL."""

import sqlite3
import tempfile
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import URL, Connection, delete, func, insert, select, update
from sqlalchemy.exc import DBAPIError

import agent.service  # noqa: F401 - Declares every table.
from agent import outbox
from agent.approvals import ledger
from agent.clock import system_clock
from agent.errors import UserError
from agent.listings.store import current_revision, mark_changed
from agent.listings.tables import listings_revision
from agent.storage import marks
from agent.storage.checkpoints import checkpoint_file, copy_checkpoint, open_checkpoints
from agent.storage.conversations import conversations
from agent.storage.database import SQLITE_BUSY_SECONDS, Database, parse_url
from agent.storage.jobs import jobs, lanes
from agent.storage.migrations import NewerDatabase
from agent.storage.schema import metadata

PARTS = ("database.sqlite", "checkpoints.sqlite")
ROWS_AT_ONCE = 500


def back_up(database: Database, archive: Path) -> None:
    """Write one zip file of the database and its checkpoints as they were at one moment. The bot may be running."""
    sources = _sqlite_files(database)
    if archive.exists():
        raise UserError(f"{archive} exists already. Name a new file.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        readers = [stack.enter_context(_connect(path)) for path in sources]
        with database.write():  # No turn can commit between the two snapshots.
            for reader in readers:
                reader.execute("BEGIN")
                reader.execute("SELECT COUNT(*) FROM sqlite_master").fetchone()
        for reader, part in zip(readers, PARTS, strict=True):
            with _connect(folder / part) as copy:
                reader.backup(copy)
        partial = archive.with_name(f"{archive.name}.partial")
        try:
            partial.touch(0o600)
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as packed:
                for part in PARTS:
                    packed.write(folder / part, part)
            partial.rename(archive)
        except OSError as error:
            raise UserError(f"Can't write {archive}: {error.strerror}.") from error


def restore(url: str, archive: Path) -> Path:
    """Put a backup in the database's place. Gives where what it replaced was saved."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            with zipfile.ZipFile(archive) as packed:
                packed.extractall(folder, PARTS)
        except (OSError, zipfile.BadZipFile, KeyError) as error:
            raise UserError(
                f"{archive} is no backup of House Agent ({error}). Give a file that `backup` wrote."
            ) from error
        with closing(Database(f"sqlite:///{folder / PARTS[0]}")) as saved:
            replaced = _save_what_is_there(url)
            with closing(Database(url)) as live, live.read() as connection, saved.write() as tx:
                _ready_to_resume(tx, current_revision(connection))
                targets = _sqlite_files(live)
        for part, target in reversed(list(zip(PARTS, targets, strict=True))):
            with _connect(folder / part) as source, _connect(target) as destination:
                source.backup(destination)
    return replaced


def _save_what_is_there(url: str) -> Path:
    """As a backup or, if it is too broken or too new for that, by moving its files into a folder."""
    file = _file_of(parse_url(url))
    place = file.with_name(f"before-restore-{system_clock():%Y%m%dT%H%M%S%f}")
    try:
        with closing(Database(url)) as database, database.read() as connection:
            current_revision(connection)  # The one thing that a restore reads from it.
            back_up(database, place.with_suffix(".zip"))
    except (UserError, DBAPIError, sqlite3.DatabaseError) as error:
        if not (isinstance(error, NewerDatabase) or _is_corruption(error)):
            raise
        place.mkdir()
        for stem in (file.name, f"{file.name}.checkpoints"):
            for part in filter(Path.exists, (file.with_name(stem + ending) for ending in ("", "-wal", "-shm"))):
                part.rename(place / part.name)
        return place
    return place.with_suffix(".zip")


def _is_corruption(error: BaseException | None) -> bool:
    if error is None:
        return False
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or _is_corruption(
        error.__cause__
    )


def move(source: Database, target: Database) -> dict[str, int]:
    """Copy everything into an empty database, all or nothing, and give the rows by table. The source stays as it is.

    Requests need no checkpoints copied: a request's graph starts again from its row.
    """
    tables = [table for table in metadata.sorted_tables if table is not lanes]
    copied = {}
    with (
        closing(open_checkpoints(source)) as old,
        closing(open_checkpoints(target)) as new,
        source.write() as reading,
        target.write() as tx,
    ):
        for table in tables:
            if table is not listings_revision and tx.execute(select(func.count()).select_from(table)).scalar_one():
                raise UserError(f"The database {target.url} already has rows in {table.name}. Give an empty one.")
        tx.execute(delete(listings_revision))
        for table in tables:
            copied[table.name] = 0
            for rows in reading.execute(select(table)).mappings().partitions(ROWS_AT_ONCE):
                tx.execute(insert(table), [dict(row) for row in rows])
                copied[table.name] += len(rows)
        for conversation in reading.execute(select(conversations)):
            copy_checkpoint(old, new, conversation.thread_id, conversation.checkpoint_id)
    return copied


def _ready_to_resume(tx: Connection, live_revision: int) -> None:
    """Slack has gone on since the backup: what it was sent must not be sent or answered again."""
    tx.execute(update(jobs).where(jobs.c.status == "waiting").values(starts=jobs.c.starts + 1))
    tx.execute(delete(lanes))
    marks.mark_heard(tx, system_clock())
    for request in ledger.pending_requests(tx):
        outbox.refresh_card(tx, request.id)
    tx.execute(update(listings_revision).values(revision=listings_revision.c.revision + live_revision))
    mark_changed(tx)


def _file_of(url: URL) -> Path:
    if url.get_backend_name() != "sqlite":
        raise UserError("This command is for SQLite. For MySQL, use mysqldump as docs/operations.md shows.")
    return Path(str(url.database))


def _sqlite_files(database: Database) -> tuple[Path, Path]:
    file = _file_of(database.url)
    open_checkpoints(database).close()
    return file, checkpoint_file(database)


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=SQLITE_BUSY_SECONDS, isolation_level=None))
