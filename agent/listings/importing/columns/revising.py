"""Second thoughts about a column's role, once the other columns have theirs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent.listings.importing.columns import customs
from agent.listings.importing.columns.column import Column, having
from agent.listings.importing.columns.evidence import is_compound, is_title, share
from agent.listings.importing.columns.names import allows, name_scores
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.values import people, places
from agent.listings.importing.vocabulary import key, lexicon

_SOME_CITIES = 0.15
_CONTACTS = ("owner_phone", "owner_email")


def revise_roles(columns: Sequence[Column], options: ImportOptions) -> list[Remark]:
    _revise_names(columns)
    notes = [*(_demote_towns(columns, options.city) if options.city else _find_city(columns))]
    _order_areas(columns)
    return [*notes, *_revise_rooms(columns, options), *_cautions(columns)]


def find_unnamed_texts(columns: Sequence[Column]) -> None:
    """In a table with no header, the title and the compound."""
    for role, test in (("title", is_title), ("compound", is_compound)):
        free = (column for column in columns if column.role is None and column.sample)
        found = next((column for column in free if share(test, column.sample) > 0.5), None)
        if found and not having(columns, role):
            found.role = role


def _revise_names(columns: Sequence[Column]) -> None:
    """A bare "Name" is a person's if it comes just before a phone or an e-mail, or holds names in a table with one."""
    is_owner_unnamed = any(column.role in _CONTACTS for column in columns) and not having(columns, "owner_name")
    before_contacts = [column for column, following in pairwise(columns[1:]) if following.role in _CONTACTS]
    for column in columns:
        if column.is_mapped or not column.sample or column.name not in lexicon("columns.anyones_name"):
            continue
        if column in before_contacts or (is_owner_unnamed and share(people.could_be_name, column.sample) > 0.7):
            column.role = "owner_name"


def _find_city(columns: Sequence[Column]) -> Iterator[Remark]:
    """With no better city: a column that has some well-known ones, or a "region" right below the state."""
    for column in () if having(columns, "city") else columns:
        is_region = column.role in ("district", "neighbourhood") and column.is_weakly_named
        if not column.sample or not (is_region or (column.role is None and allows(column.name, "city"))):
            continue
        is_below_state = is_region and key(column.name) == "region" and having(columns, "state")
        if is_below_state or share(places.currency_of_city, column.sample) >= _SOME_CITIES:
            column.role = "city"
            yield remark("taken_as", column=column.name, field="city")
            return


def _demote_towns(columns: Sequence[Column], city: str) -> Iterator[Remark]:
    """Where the city is given, a "town" that is never it nor any known city is a part of it."""
    for column in having(columns, "city"):
        has_cities = any(key(cell) == key(city) or places.currency_of_city(cell) for cell in column.sample)
        if "district" in name_scores(column.name) and not (
            column.is_mapped or has_cities or having(columns, "district")
        ):
            column.role = "district"
            yield remark("towns_in_city", column=column.name, city=city)


def _order_areas(columns: Sequence[Column]) -> None:
    """Whatever they are called, there are fewer districts than neighbourhoods."""
    areas = having(columns, "district") + having(columns, "neighbourhood")
    if len(areas) == 2 and any(column.is_weakly_named for column in areas):
        district, neighbourhood = areas
        if not (district.is_mapped or neighbourhood.is_mapped) and (
            len(set(district.sample)) > 2 * len(set(neighbourhood.sample)) > 2
        ):
            district.role, neighbourhood.role = "neighbourhood", "district"


def _revise_rooms(columns: Sequence[Column], options: ImportOptions) -> Iterator[Remark]:
    for column in having(columns, "bedrooms"):
        if not column.is_weakly_named:
            continue
        if having(columns, "layout") or having(columns, "rooms"):
            column.role = None
        elif customs.counts_living_room(columns, options):
            column.role = "rooms"
        elif column.sample:
            yield remark("rooms_as_bedrooms", column=column.name)
    if not having(columns, "bedrooms"):
        yield from (remark("rooms_less_one", column=column.name) for column in having(columns, "rooms"))


def _cautions(columns: Sequence[Column]) -> Iterator[Remark]:
    for column in columns:
        if column.role == "status" and not column.is_mapped and {"0", "1"}.intersection(column.sample):
            yield remark("coded_status", column=column.name)
        elif column.role is None and column.sample and column.name in lexicon("columns.notes"):
            yield remark("notes_left_out", column=column.name)
