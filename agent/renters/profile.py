"""A renter's profile: their language, their standing needs, and their line to staff."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import JSON, Column, Connection, String, Table, bindparam, delete, select, update

from agent.listings.criteria import Criteria
from agent.listings.listing import Feature
from agent.storage.database import insert_if_new
from agent.storage.schema import MYSQL_OPTIONS, Moment, metadata
from agent.wording import Language

# These follow from the renter's life, and not from the flat that they were after at the time.
STANDING_FEATURES = frozenset(
    {Feature.PETS, Feature.CATS, Feature.DOGS, Feature.STEP_FREE, Feature.ELEVATOR, Feature.PARKING, Feature.FURNISHED}
)
STANDING_FIELDS = frozenset({"city", "state", "rent_min", "rent_max"})

renters = Table(
    "renters",
    metadata,
    Column("id", String(100), primary_key=True),
    Column("language", String(2)),
    Column("preferences", JSON(none_as_null=True)),
    Column("alerted", JSON(none_as_null=True)),
    Column("staff_thread", String(40)),
    Column("staff_thread_until", Moment),
    Column("called_staff_at", Moment),
    **MYSQL_OPTIONS,
)
_GET = select(renters).where(renters.c.id == bindparam("user"))
_UPDATE = update(renters).where(renters.c.id == bindparam("user"))


class Profile(BaseModel, frozen=True):
    language: Language | None = None
    preferences: Criteria = Criteria()
    alerted: tuple[str, ...] = ()  # The flats that a saved search has shown them since their last turn.
    staff_thread: str | None = None  # Where their next message goes, when staff have asked them something.
    staff_thread_until: datetime | None = None
    called_staff_at: datetime | None = None


def get_profile(connection: Connection, user: str) -> Profile:
    row = connection.execute(_GET, {"user": user}).mappings().first()
    if row is None:
        return Profile()
    return Profile.model_validate({key: value for key, value in row.items() if value is not None})


def update_profile(tx: Connection, user: str, **values: Any) -> None:
    if not tx.execute(_UPDATE, {"user": user, **values}).rowcount:
        insert_if_new(tx, renters, id=user)
        tx.execute(_UPDATE, {"user": user, **values})


def delete_profile(tx: Connection, user: str) -> None:
    tx.execute(delete(renters).where(renters.c.id == user))


def standing_needs(criteria: Criteria) -> Criteria:
    """The part of a search that carries over to the next one."""
    features = tuple(feature for feature in criteria.features if feature in STANDING_FEATURES)
    soft = tuple(name for name in criteria.soft if name in STANDING_FIELDS or name in features)
    return Criteria(**{field: getattr(criteria, field) for field in STANDING_FIELDS}, features=features, soft=soft)
