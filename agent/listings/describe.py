"""Listings and criteria in words. Each function gives an empty string for what is unknown."""

from collections.abc import Callable, Iterable

from agent.listings.conditions import Condition, conditions
from agent.listings.criteria import Criteria
from agent.listings.fair_text import fair
from agent.listings.listing import Feature, Listing
from agent.wording import Wording
from agent.wording.formats import clip, day, dotted, listed, money, number

SQUARE_FEET_PER_M2 = 10.7639
SAMPLE_SOURCE = "sample"


def name(listing: Listing) -> str:
    fair_name = fair(listing.name) or listing.model_copy(update={"title": None}).name
    return clip(" ".join(fair_name.split()), 80)


def description(listing: Listing) -> str:
    return fair(listing.description or "")


def place(listing: Listing) -> str:
    names = (city(listing.city, listing.state), listing.district, listing.neighbourhood, listing.compound)
    return dotted(
        *dict.fromkeys(part for part in names if part and (part != listing.compound or part not in listing.name))
    )


def city(city_name: str | None, state: str | None) -> str:
    return ", ".join(dict.fromkeys(filter(None, (city_name, state))))


def rent(say: Wording, listing: Listing) -> str:
    return say("flat.per_month", rent=money(listing.rent, listing.currency))


def costs(say: Wording, listing: Listing) -> str:
    return dotted(
        rent(say, listing),
        listing.deposit and say("flat.deposit", value=clip(listing.deposit, 60)),
        listing.fees and say("flat.fees", value=clip(listing.fees, 60)),
    )


def layout(say: Wording, listing: Listing) -> str:
    rooms = {room: getattr(listing, room) for room in say("flat.layout_order").split()}
    counted = [
        say(f"flat.{room}", count=int(count) if count % 1 == 0 else count) for room, count in rooms.items() if count
    ]
    return say("flat.layout_joint").join([say("flat.studio"), *counted] if listing.bedrooms == 0 else counted)


def size(say: Wording, listing: Listing) -> str:
    if listing.size_m2 is None:
        return ""
    m2 = number(round(listing.size_m2, 1))
    if listing.currency == "USD":
        return say("flat.size_with_feet", m2=m2, feet=number(round(listing.size_m2 * SQUARE_FEET_PER_M2)))
    return say("flat.size", m2=m2)


def orientation(say: Wording, listing: Listing) -> str:
    return _facing(say, listing.orientation, "/") if listing.orientation else ""


def floor(say: Wording, listing: Listing) -> str:
    if listing.floor is None and listing.floor_level is None:
        return ""
    level = say(f"flat.{listing.floor_level}") if listing.floor is None else say("flat.floor", floor=listing.floor)
    return say("flat.floor_of", floor=level, total=listing.total_floors) if listing.total_floors else level


def metro(say: Wording, listing: Listing) -> str:
    if listing.metro_m is None:
        return listing.station or ""
    key = "flat.metro_station" if listing.station else "flat.metro"
    return say(key, metres=number(listing.metro_m), station=listing.station)


def feature(say: Wording, tag: str) -> str:
    return say(f"feature.{tag}") if say.has(f"feature.{tag}") else tag


def topic(say: Wording, tag: str) -> str:
    """A feature as the subject of a question. In Chinese its usual name, such as 有电梯, would read as the answer."""
    return say("flat.whether", feature=feature(say, tag))


def features(say: Wording, tags: Iterable[str]) -> str:
    return listed(say, (feature(say, tag) for tag in tags))


def telling_features(listing: Listing) -> list[str]:
    """Without those that something more exact has already said."""
    said = {
        Feature.PETS.value: Feature.CATS in listing.features or Feature.DOGS in listing.features,
        Feature.NEAR_METRO.value: listing.metro_m is not None,
    }
    return [tag for tag in listing.features if not said.get(tag) and fair(tag) == tag]


def summary(say: Wording, listing: Listing) -> str:
    shared = say("flat.shared") if listing.rental_type == "shared" else ""
    return dotted(shared, layout(say, listing), size(say, listing), orientation(say, listing))


def reference(say: Wording, listing: Listing) -> str:
    return dotted(listing.id, say("flat.made_up") if listing.source == SAMPLE_SOURCE else "")


def sheet(say: Wording, listing: Listing) -> dict[str, str]:
    """Everything that can be asked of a listing, by the name of its label."""
    near_metro = feature(say, Feature.NEAR_METRO) if Feature.NEAR_METRO in listing.features else ""
    return {
        "place": place(listing),
        "address": listing.address or "",
        "rent": rent(say, listing),
        "deposit": listing.deposit or "",
        "fees": listing.fees or "",
        "layout": layout(say, listing),
        "size": size(say, listing),
        "rental_type": say(f"flat.{listing.rental_type}") if listing.rental_type else "",
        "orientation": orientation(say, listing),
        "floor": floor(say, listing),
        "metro": dotted(metro(say, listing), *(_line(say, line) for line in listing.metro_lines)) or near_metro,
        "available_from": day(say, listing.available_from) if listing.available_from else "",
        "features": features(say, telling_features(listing)),
    }


def search(say: Wording, criteria: Criteria, currency: str | None) -> str:
    """The whole search, as the renter should recognise it."""
    phrases = [
        say("search.ideally", what=phrase(say, each, currency)) if each.is_wish else phrase(say, each, currency)
        for each in conditions(criteria)
    ]
    order = criteria.sort and say(f"search.{criteria.sort}")
    return dotted(city(criteria.city, criteria.state), *phrases, order) or say("search.anything")


def phrase(say: Wording, condition: Condition, currency: str | None) -> str:
    if condition.topic == "not_orientation":
        return say("search.not_facing", directions=_directions(say, condition.values, say("common.or")))
    affirmed = _affirmed(say, condition, currency)
    return say("search.not", what=affirmed) if condition.is_negated else affirmed


def _affirmed(say: Wording, condition: Condition, currency: str | None) -> str:
    either = say("common.or").join
    match condition.subject:
        case "areas":
            return either(condition.values)
        case "features":
            return features(say, condition.values)
        case "keywords":
            return say("common.quoted", text=clip(condition.values[0], 40))
        case "orientation":
            return _facing(say, condition.values, say("common.or"))
        case "metro_lines":
            return either(_line(say, line) for line in condition.values)
        case "rental_type" | "floor_levels":
            return either(say(f"flat.{value}") for value in condition.values)
        case "move_in":
            return say("search.move_in", day=day(say, condition.high))
        case "rent":
            return say("search.rent", range=_range(say, condition, lambda amount: money(amount, currency)))
    return _measure(say, condition)


def _measure(say: Wording, condition: Condition) -> str:
    if condition.topic == "bedrooms" and condition.high == 0:
        return say("flat.studio")
    if condition.topic == "floor" and condition.high is None:
        return say("search.floor_or_higher", floor=condition.low)
    return say(f"search.{condition.topic}", range=_range(say, condition, number))


def _range(say: Wording, condition: Condition, write: Callable[[float], str]) -> str:
    if condition.high is None:
        return say("search.or_more", low=write(condition.low))
    if condition.low is None:
        return say("search.at_most", high=write(condition.high))
    if condition.low == condition.high:
        return write(condition.low)
    return f"{write(condition.low)}–{write(condition.high)}"


def _facing(say: Wording, directions: Iterable[str], joint: str) -> str:
    return say("flat.facing", directions=_directions(say, directions, joint))


def _directions(say: Wording, directions: Iterable[str], joint: str) -> str:
    return joint.join(say(f"flat.{direction}") for direction in directions)


def _line(say: Wording, line: str) -> str:
    return say("flat.line", line=line) if line.isascii() and len(line) <= 3 else line
