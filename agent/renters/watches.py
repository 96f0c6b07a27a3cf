"""Saved searches, which bring one message whenever a change to the listings brings new matches."""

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
from agent.replies import Choice, Item, Reply, Text, buttons, choice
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


def watches_of(connection: Connection, renter: str | None = None) -> list[Watch]:
    """One renter's, or everyone's."""
    query = select(watches).order_by(watches.c.id)
    rows = connection.execute(query.where(watches.c.renter == renter) if renter else query)
    return [Watch.model_validate(dict(row)) for row in rows.mappings()]


def add_watch(tx: Connection, watch: Watch) -> None:
    tx.execute(insert(watches), watch.model_dump(mode="json") | {"criteria": watch.criteria.stated()})


def stop_watching(tx: Connection, renter: str, watch_id: str | None = None) -> None:
    """One of a renter's searches, or all of them."""
    theirs = delete(watches).where(watches.c.renter == renter)
    tx.execute(theirs.where(watches.c.id == watch_id) if watch_id else theirs)


def note_matches(tx: Connection, watch: Watch, matching: list[str], news: list[Listing]) -> None:
    """Record what matches now, and tell the renter of the `news` among it, unless they have stopped the search."""
    still_saved = tx.execute(update(watches).where(watches.c.id == watch.id).values(seen=matching)).rowcount
    if still_saved and news:
        say = Wording(watch.language)
        reply = Reply.of(
            Text(text=say("renter.news", count=len(set(matching) - set(watch.seen))), style="strong"),
            watch.describe(say),
            *(flat_item(say, listing, position=position) for position, listing in enumerate(news, 1)),
            buttons(watch.stop_button(say)),
        )
        outbox.post(tx, Address(user=watch.renter, channel=watch.channel), reply)
        update_profile(tx, watch.renter, alerted=[listing.id for listing in news])
