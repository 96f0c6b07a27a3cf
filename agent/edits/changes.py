"""An edit, frozen as rows. Those rows are what is applied, because the same SQL run later might touch others."""

from typing import Any, Self

from pydantic import BaseModel

from agent.approvals.request import Request
from agent.listings.listing import Listing


class Change(BaseModel, frozen=True):
    id: str
    before: Listing | None  # None for a listing that is added,
    after: Listing | None  # and for one that is deleted.

    @property
    def fields(self) -> dict[str, tuple[Any, Any]]:
        """The old and new value of each field that differs, as JSON."""
        old, new = (side.model_dump(mode="json") if side else {} for side in (self.before, self.after))
        pairs = {name: (_known(old.get(name)), _known(new.get(name))) for name in Listing.model_fields if name != "id"}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


class Edit(BaseModel, frozen=True):
    changes: tuple[Change, ...]  # In order of id, which is the order in which they are locked.
    sql: str | None = None  # An undo has none.
    undoes: str | None = None
    revises: str | None = None

    @classmethod
    def of(cls, request: Request) -> Self:
        return cls.model_validate_json(request.payload["edit"])

    @property
    def payload(self) -> dict[str, Any]:
        """As text, because MySQL's JSON type can alter a float's last digit, which would look like a changed row."""
        return {"edit": self.model_dump_json(exclude_defaults=True)}


def _known(value: Any) -> Any:
    return None if value == [] else value
