"""Saved searches, which bring one message whenever a change to the listings brings new matches."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import JSON, Column, Connection, Index, String, Table, delete, insert, select, update

from agent import outbox
from agent.actions import Verb
from agent.listings import describe
from agent.listings.criteria import DEFAULT_COUNT, Criteria
from agent.listings.items import flat_item
from agent.listings.listing import Listing
from agent.outbox import Address
from agent.renters.profile import update_profile
from agent.replies import Choice, Item, Part, Reply, Text, buttons, choice
from agent.storage.schema import MYSQL_OPTIONS, metadata
from agent.wording import Language, Wording

MAX_WATCHES = 5
SHOWN = DEFAULT_COUNT

watches = Table(
    "saved_searches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("renter", String(100), nullable=False),
    Column("channel", String(40)),
    Column("language", String(2), nullable=False),
    Column("criteria", JSON, nullable=False),
    Column("currency", String(3)),
    Column("seen", JSON, nullable=False),
    Index("saved_searches_renter", "renter"),
    **MYSQL_OPTIONS,
)


class Watch(BaseModel, frozen=True):
    id: str
    renter: str
    channel: str | None
    language: Language
    criteria: Criteria
    currency: str | None
    seen: list[str]  # The listings that matched when it was last looked at.

    def describe(self, say: Wording) -> str:
        return describe.search(say, self.criteria, self.currency)

    def item(self, say: Wording) -> Item:
        return Item(title=say("renter.saved_search"), lines=(self.describe(say),), choice=self.stop_button(say))

    def stop_button(self, say: Wording) -> Choice:
        return choice(say("renter.unwatch"), Verb.UNWATCH, self.id)


class Change(NamedTuple):
    watch: Watch
    matching: list[str]  # All that match now.
    news: list[Listing]  # The best of those that did not match before.


def watches_of(connection: Connection, renter: str | None = None) -> list[Watch]:
    """One renter's, or everyone's, renter by renter."""
    query = select(watches).order_by(watches.c.renter, watches.c.id)
    rows = connection.execute(query.where(watches.c.renter == renter) if renter else query)
    return [Watch.model_validate(dict(row)) for row in rows.mappings()]


def add_watch(tx: Connection, watch: Watch) -> None:
    tx.execute(insert(watches), watch.model_dump(mode="json") | {"criteria": watch.criteria.stated()})


def stop_watching(tx: Connection, renter: str, watch_id: str | None = None) -> None:
    """One of a renter's searches, or all of them."""
    theirs = delete(watches).where(watches.c.renter == renter)
    tx.execute(theirs.where(watches.c.id == watch_id) if watch_id else theirs)


def note_changes(tx: Connection, changes: Sequence[Change]) -> None:
    """Record what one renter's searches match now, and tell them in one message, unless they have stopped those."""
    told = [change for change in changes if _record(tx, change) and change.news]
    if not told:
        return
    first, say = told[0].watch, Wording(told[0].watch.language)
    in_turn = chain.from_iterable(zip_longest(*(change.news for change in told)))  # Each search's best comes first.
    flats = list({flat.id: flat for flat in in_turn if flat}.values())[:SHOWN]
    count = len({flat for change in told for flat in set(change.matching) - set(change.watch.seen)})
    items = [flat_item(say, flat, position=position) for position, flat in enumerate(flats, 1)]
    if len(told) == 1:
        body: list[Part | str | None] = [first.describe(say), *items, buttons(first.stop_button(say))]
    else:
        body = [*items, *(change.watch.item(say) for change in told)]
    reply = Reply.of(Text(text=say("renter.news", count=count), style="strong"), *body)
    outbox.post(tx, Address(user=first.renter, channel=first.channel), reply)
    update_profile(tx, first.renter, alerted=[flat.id for flat in flats])


def _record(tx: Connection, change: Change) -> bool:
    """Whether the search is still saved."""
    return bool(
        tx.execute(update(watches).where(watches.c.id == change.watch.id).values(seen=change.matching)).rowcount
    )
