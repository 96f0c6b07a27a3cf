"""An edit's rows, worked out from a model's SQL, from `/house set`, or from the edit to undo. Nothing here writes."""

from collections.abc import Iterable

from sqlalchemy import Connection, select, update

from agent.bookings.store import bookings
from agent.edits.changes import Change, Edit
from agent.edits.values import stored, with_values
from agent.ids import new_id
from agent.listings.listing import Listing
from agent.listings.store import get_listing, get_listings
from agent.listings.tables import listings
from agent.sql.running import Value, run
from agent.sql.verdicts import MAX_EDITED_ROWS, Refusal, Write
from agent.storage.database import Database


def from_sql(database: Database, write: Write) -> Edit:
    """Like the others, it raises `Refusal` where there must be no card."""
    found = run(database, write.rows)
    if not found.rows:
        raise Refusal("edit.no_match")
    if write.spared and not run(database, write.spared).rows:
        raise Refusal("sql.always_true")
    if len(found.rows) > MAX_EDITED_ROWS:
        raise Refusal("sql.too_many_rows", count=MAX_EDITED_ROWS)
    with database.read() as connection:
        return Edit(changes=_possible(connection, (_change(write, row) for row in found.rows)), sql=write.sql)


def from_field(connection: Connection, listing: Listing, field: str, text: str) -> Edit:
    after = with_values(listing, {field: None if text.lower() == "null" else text})
    changes = _possible(connection, [Change(id=listing.id, before=listing, after=after)])
    value = after.model_dump()[field]
    statement = update(listings).where(listings.c.id == listing.id).values({field: None if value == () else value})
    # Only to be read on the card. The default dialect writes literals plainly, whichever the database.
    return Edit(changes=changes, sql=str(statement.compile(compile_kwargs={"literal_binds": True})))


def undoing(connection: Connection, edit: Edit, request_id: str) -> Edit:
    """Puts back the fields that the edit changed, and leaves what has happened to other fields since."""
    changes = []
    for change in edit.changes:
        now = get_listing(connection, change.id)
        since = Change(id=change.id, before=change.after, after=now)
        if (now is None) != (change.after is None) or since.fields.keys() & change.fields.keys():
            raise Refusal("edit.changed_since", id=change.id)
        restored = change.before
        if now and change.before:
            restored = now.model_copy(update={name: getattr(change.before, name) for name in change.fields})
        changes.append(Change(id=change.id, before=now, after=restored))
    return Edit(changes=_possible(connection, changes), undoes=request_id)


def refuse_booked(connection: Connection, changes: Iterable[Change]) -> None:
    """A past or cancelled booking counts too, since its record points at the listing."""
    deleted = [change.id for change in changes if change.after is None]
    if booked := connection.scalar(select(bookings.c.listing_id).where(bookings.c.listing_id.in_(deleted)).limit(1)):
        raise Refusal("edit.booked", id=booked)


def _change(write: Write, row: tuple[Value, ...]) -> Change:
    if write.verb == "insert":
        if len(row) != len(write.fields):
            raise Refusal("sql.insert_form")
        added = with_values(None, {"id": new_id("L"), **dict(zip(write.fields, row, strict=True))})
        return Change(id=added.id, before=None, after=added)
    old, new = row[: len(listings.c)], row[len(listings.c) :]
    if len(new) != len(write.fields):  # SET rent = *
        raise Refusal("sql.unreadable")
    before = stored(dict(zip(listings.c.keys(), old, strict=True)))
    after = with_values(before, dict(zip(write.fields, new, strict=True))) if write.verb == "update" else None
    return Change(id=before.id, before=before, after=after)


def _possible(connection: Connection, proposed: Iterable[Change]) -> tuple[Change, ...]:
    changes = tuple(sorted((each for each in proposed if each.before != each.after), key=lambda each: each.id))
    if not changes:
        raise Refusal("edit.no_change")
    added = [change.id for change in changes if change.before is None]
    if taken := [*get_listings(connection, added), *(each for each in added if added.count(each) > 1)]:
        raise Refusal("edit.id_taken", id=taken[0])
    refuse_booked(connection, changes)
    return changes
