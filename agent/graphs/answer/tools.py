"""The tools that the model holds. None can write: at most, one returns a proposal for a card."""

import json
from abc import abstractmethod
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from agent.bookings import overview
from agent.edits import planning
from agent.edits.kinds import Lookup
from agent.graphs.answer import prompts
from agent.graphs.answer.state import Finding, Inquiry, Task
from agent.listings import describe
from agent.listings.criteria import Criteria
from agent.listings.fair_text import fair
from agent.listings.items import flat_item
from agent.listings.listing import Feature, Listing
from agent.listings.search import Search
from agent.listings.store import get_listing
from agent.replies import Item, Text, facts, note
from agent.sql import judge
from agent.sql.running import Rows, run
from agent.sql.tabulating import observation, shown, table_parts
from agent.sql.verdicts import Audience, Read, Write
from agent.wording.formats import clip

SQL_TOOL = "sql_db_query"
SEARCH_FIELDS = ("id", "title", "city", "district", "rent", "currency", "bedrooms", "size_m2")


class Tool(BaseModel):
    """A call's arguments. The class's docstring is what the model reads."""

    # An argument that was ignored would be a condition silently dropped.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @abstractmethod
    def check(self, inquiry: Inquiry) -> Task:
        """Raise `Refusal`, or give the work to do."""


class SqlQuery(Tool):
    """Run one SQL statement and get its rows."""

    query: str

    def check(self, inquiry: Inquiry) -> Task:
        audience, dialect = inquiry.question.audience, inquiry.database.engine.name
        verdict = judge(self.query, audience, dialect=dialect, today=inquiry.today)
        if isinstance(verdict, Write):
            return lambda: Finding(prompts.PROPOSED, proposal=planning.from_sql(inquiry.database, verdict))
        return partial(_propose_read if verdict.private else _read, verdict, inquiry)


def _read(read: Read, inquiry: Inquiry) -> Finding:
    rows, question = _fit_for(inquiry, run(inquiry.database, read.query)), inquiry.question
    formulas = question.say("sql.formulas", formulas=clip("; ".join(read.formulas), 300)) if read.formulas else ""
    parts = (*table_parts(rows, question.say, name=inquiry.id), note(formulas))
    if not rows.rows or read.composes_text:  # Words that the model put in the rows can't vouch for its sentence.
        return Finding(observation(rows), parts)
    # A place that the query filters on may be named, although no column shows it.
    places = {place.name for place in question.inventory.places}.intersection(read.values)
    return Finding(observation(rows), parts, _terms(rows) | places, _values(rows) | read.sought)


def _propose_read(read: Read, inquiry: Inquiry) -> Finding:
    run(inquiry.database, read.rehearsal)  # So that staff are not asked to approve a query that can't run.
    return Finding(prompts.PROPOSED, proposal=Lookup(sql=read.sql, private=read.private))


class SearchListings(Tool):
    """Find flats on offer, cheapest first."""

    city: str | None = Field(None, max_length=120)
    area: str | None = Field(None, max_length=120)
    rent_max: float | None = None
    bedrooms: float | None = None
    features: list[str] = Field(default_factory=list, max_length=len(Feature))

    def check(self, inquiry: Inquiry) -> Task:
        return partial(self._find, inquiry)

    def _find(self, inquiry: Inquiry) -> Finding:
        question, say = inquiry.question, inquiry.question.say
        criteria = Criteria(
            city=self.city,
            areas=(self.area,) if self.area else (),
            rent_max=self.rent_max,
            bedrooms_min=self.bedrooms,
            bedrooms_max=self.bedrooms,
            features=tuple(self.features),
            sort="rent_asc",
        )
        search = Search(question.connection, question.inventory, inquiry.today)
        results = search.find(criteria)
        # A search passes over a condition that no listing has data for. Here nothing would say so.
        if not results.page or search.unusable(criteria):
            return Finding(prompts.NOTHING_FOUND, (Text(text=say("sql.no_rows")),))
        flats = [match.listing for match in results.page]
        rows = _fit_for(inquiry, _as_rows(flats, SEARCH_FIELDS))
        wanted = describe.search(say, criteria, search.currency(criteria))
        count = note(say("answer.cheapest_of", shown=len(flats), total=results.total, criteria=wanted))
        return Finding(
            f"{observation(rows)}\n{results.total} match in all.",
            (*(_item(inquiry, flat) for flat in flats), count),
            _terms(rows) | {str(results.total)},
            _values(rows),
        )


class GetListing(Tool):
    """Get one flat's details."""

    id: str = Field(max_length=128)

    def check(self, inquiry: Inquiry) -> Task:
        return partial(self._get, inquiry)

    def _get(self, inquiry: Inquiry) -> Finding:
        question, say = inquiry.question, inquiry.question.say
        flat = get_listing(question.connection, self.id)
        is_staff = question.audience == "staff"
        if flat is None or not (is_staff or flat.is_on_offer(inquiry.today)):
            return Finding(prompts.NOTHING_FOUND, (Text(text=say("sql.no_rows")),))
        fields = tuple(flat.model_dump(exclude_none=True, exclude={"photo_url", "url"}))
        rows = _fit_for(inquiry, _as_rows([flat], fields))
        sheet = facts(
            (say("answer.status"), flat.status if is_staff else None),
            (
                say("answer.description"),
                clip((flat.description or "") if is_staff else describe.description(flat), 600),
            ),
        )
        parts = (_item(inquiry, flat), sheet if sheet.facts else None)
        return Finding(observation(rows), parts, _terms(rows), _values(rows))


class MyRequests(Tool):
    """List the user's own bookings and requests."""

    def check(self, inquiry: Inquiry) -> Task:
        return partial(self._list, inquiry)

    def _list(self, inquiry: Inquiry) -> Finding:
        question = inquiry.question
        asked = (question.connection, inquiry.desk, question.say, question.user)
        parts = (*overview.booking_parts(*asked), *overview.request_parts(*asked))
        entries = [
            json.dumps([part.title, *part.lines], ensure_ascii=False) for part in parts if isinstance(part, Item)
        ]
        if not entries:
            return Finding(prompts.NOTHING_FOUND, (Text(text=question.say("renter.no_records")),))
        return Finding("\n".join(clip(entry, 200) for entry in entries), parts)


_FOR_ALL: dict[str, type[Tool]] = {SQL_TOOL: SqlQuery, "get_listing": GetListing, "list_my_requests": MyRequests}
# The search sees only flats on offer, which would hide the rest from staff who mean to edit them.
REGISTRY: dict[Audience, dict[str, type[Tool]]] = {
    "renter": _FOR_ALL | {"search_listings": SearchListings},
    "staff": _FOR_ALL,
}


def definitions(audience: Audience) -> list[dict[str, Any]]:
    """The audience's tools, in OpenAI's format."""
    tools = []
    for name, tool in REGISTRY[audience].items():
        schema = tool.model_json_schema()
        del schema["title"]
        function = {"name": name, "description": schema.pop("description"), "parameters": schema}
        tools.append({"type": "function", "function": function})
    return tools


def _item(inquiry: Inquiry, flat: Listing) -> Item:
    """Staff's copy has no button to book it."""
    item = flat_item(inquiry.question.say, flat)
    return item if inquiry.question.audience == "renter" else item.model_copy(update={"choice": None})


def _fit_for(inquiry: Inquiry, result: Rows) -> Rows:
    """Staff see a listing's text as it is, so that they can correct it."""
    if inquiry.question.audience == "staff":
        return result
    rows = (tuple(fair(cell) if isinstance(cell, str) else cell for cell in row) for row in result.rows)
    return replace(result, rows=tuple(rows))


def _as_rows(flats: list[Listing], fields: tuple[str, ...]) -> Rows:
    dumps = (flat.model_dump(mode="json") for flat in flats)
    cells = ([dump[field] for field in fields] for dump in dumps)
    return Rows(fields, tuple(tuple(",".join(c) if isinstance(c, list) else c for c in row) for row in cells))


def _terms(result: Rows) -> frozenset[str]:
    values = {value for row in result.rows for value in row if value is not None}
    rounded = {round(value, places) for value in values if isinstance(value, float) for places in (0, 1)}
    return frozenset(map(shown, {*values, *rounded, len(result.rows)}))


def _values(result: Rows) -> frozenset[tuple[str, str]]:
    return frozenset(pair for row in result.rows for pair in zip(result.columns, map(shown, row), strict=True))
