"""Applying an approved edit: all of its rows, or none."""

from sqlalchemy import JSON, Column, Connection, String, Table, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from agent.edits.changes import Change, Edit
from agent.edits.planning import refuse_booked
from agent.listings.store import get_listing, mark_changed
from agent.listings.tables import listing_contacts, listings
from agent.sql.verdicts import Refusal
from agent.storage.schema import MYSQL_OPTIONS, metadata

# Deleting a listing deletes its owner's details. They wait here for an undo, because a request is no place for them.
deleted_contacts = Table(
    "deleted_contacts",
    metadata,
    Column("request_id", String(16), primary_key=True),
    Column("contacts", JSON, nullable=False),
    **MYSQL_OPTIONS,
)


def write(tx: Connection, edit: Edit, request_id: str) -> None:
    """Raises `Refusal` if a row is no longer as the card showed it. The caller then rolls back."""
    for change in edit.changes:
        if get_listing(tx, change.id, lock=True) != change.before:
            raise Refusal("edit.stale", id=change.id)
    refuse_booked(tx, edit.changes)  # A booking locks its listing too, so none can arrive after this.
    _set_contacts_aside(tx, [change.id for change in edit.changes if change.after is None], request_id)
    for change in edit.changes:
        try:
            _write_row(tx, change)
        except IntegrityError:  # A row that doesn't exist can't be locked, so another commit may have added it.
            raise Refusal("edit.stale", id=change.id) from None
    if edit.undoes and (restored := {change.id for change in edit.changes if change.before is None}):
        _restore_contacts(tx, restored, edit.undoes)
    mark_changed(tx)


def _write_row(tx: Connection, change: Change) -> None:
    if change.after is None:
        tx.execute(delete(listings).where(listings.c.id == change.id))
    elif change.before is None:
        tx.execute(insert(listings), change.after.model_dump())
    else:
        values = change.after.model_dump(include=set(change.fields))
        tx.execute(update(listings).where(listings.c.id == change.id).values(values))


def _set_contacts_aside(tx: Connection, listing_ids: list[str], request_id: str) -> None:
    rows = tx.execute(select(listing_contacts).where(listing_contacts.c.listing_id.in_(listing_ids))).mappings()
    if contacts := [dict(row) for row in rows]:
        tx.execute(insert(deleted_contacts), {"request_id": request_id, "contacts": contacts})


def _restore_contacts(tx: Connection, listing_ids: set[str], undone: str) -> None:
    """From the undone request if it has them. A listing that came back and went again has them under another."""
    own_first = select(deleted_contacts).order_by(deleted_contacts.c.request_id != undone).with_for_update()
    for request_id, contacts in tx.execute(own_first).all():
        if found := [each for each in contacts if each["listing_id"] in listing_ids]:
            tx.execute(insert(listing_contacts), found)
            listing_ids = listing_ids - {each["listing_id"] for each in found}
            tx.execute(delete(deleted_contacts).where(deleted_contacts.c.request_id == request_id))
            if rest := [each for each in contacts if each not in found]:
                tx.execute(insert(deleted_contacts), {"request_id": request_id, "contacts": rest})
