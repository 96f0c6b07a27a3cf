"""Questions about particular flats, answered from their rows."""

from agent.actions import Verb
from agent.bookings import store
from agent.graphs.state import State, Turn, Update
from agent.language.passages import IN_PROSE, passages_on
from agent.language.reading import MENTIONS
from agent.listings import describe
from agent.listings.listing import OTHER_PET, Feature, Listing
from agent.listings.store import get_listings
from agent.replies import Choices, Fact, Item, Reply, buttons, choice, facts, note
from agent.wording import Wording
from agent.wording.formats import clip

MAX_DESCRIPTION = 1200
MAX_QUOTE = 220
MAX_COMPARED, MAX_CELL = 5, 90

# The line of a flat's sheet that answers a question about each field, where its name differs.
LINE_OF = {
    **dict.fromkeys(("city", "state", "district", "neighbourhood", "compound", "latitude", "longitude"), "place"),
    **dict.fromkeys(("bedrooms", "living_rooms", "bathrooms"), "layout"),
    **dict.fromkeys(("floor_level", "total_floors"), "floor"),
    **dict.fromkeys(("station", "metro_lines", "metro_m", Feature.NEAR_METRO), "metro"),
    "size_m2": "size",
    "currency": "rent",
}


def describe_flats(state: State, turn: Turn) -> Update:
    """Of the flat that is meant or, when a question points at none, of each that was shown."""
    say, reading, memory = state.say, state.reading, state.memory
    ids = reading.flats or ((memory.focus,) if memory.focus else memory.shown if reading.topics else ())
    if reading.missing_position or not ids or (reading.is_flat_unclear and not reading.flats):
        return {"reply": ask_which(state, turn, Verb.DETAILS)}
    if not (flats := _visible(state, turn, ids)):
        return {"reply": Reply.of(say("flat.gone" if _in_order(turn, ids) else "flat.not_listed"))}
    topics = [topic for topic in reading.topics if topic != "contact"]
    contact = say("flat.contact") if "contact" in reading.topics else None
    if len(flats) > 1:
        answers = [_item(say, flat, topics, memory.shown) for flat in flats] if topics else []
        return {"reply": Reply.of(*answers, contact) if reading.topics else _side_by_side(say, flats, memory.shown)}
    flat = flats[0]
    body = Reply.of(_item(say, flat, topics, memory.shown)) if reading.topics else _whole_sheet(say, flat)
    unanswered = note(say("flat.rest_not_said")) if reading.unread or (reading.asks and not reading.topics) else None
    now, plan = turn.office.now(), memory.plan
    is_gone = not store.is_open_to(turn.connection, flat, turn.sender.user, now)
    next_step = _booking_buttons(say, flat) if flat.is_on_offer(now.date()) else say("flat.gone") if is_gone else None
    if plan and not plan.booking_id and not reading.topics:  # "No, the second one."
        plan = plan.but(listing_id=flat.id, replaces=None)
    return {
        "reply": Reply.of(*body.parts, contact, unanswered, next_step),
        "memory": memory.turned_to(flat.id).but(plan=plan),
    }


def compare_flats(state: State, turn: Turn) -> Update:
    named = state.reading.flats
    if len(named) == 1 and state.memory.focus not in (None, *named):
        named = (str(state.memory.focus), *named)
    flats = _visible(state, turn, named if len(named) > 1 else state.memory.shown)
    if state.reading.missing_position or not flats:
        return {"reply": ask_which(state, turn, Verb.DETAILS)}
    memory = state.memory.but(compared=named if len(named) > 1 else ())
    return {"reply": _side_by_side(state.say, flats, memory.shown), "memory": memory}


def ask_which(state: State, turn: Turn, verb: Verb) -> Reply:
    """Ask which of the flats last shown is meant, with a button for each that does `verb`."""
    say, shown, position = state.say, state.memory.shown, state.reading.missing_position
    if not shown:
        return Reply.of(say("flat.search_first"))
    question = say("flat.no_such_position", count=len(shown), position=position) if position else say("flat.which")
    return Reply.of(question, buttons(*(choice(_title(flat, shown), verb, flat.id) for flat in _in_order(turn, shown))))


def _in_order(turn: Turn, ids: tuple[str, ...]) -> list[Listing]:
    return list(get_listings(turn.connection, ids).values())


def _visible(state: State, turn: Turn, ids: tuple[str, ...]) -> list[Listing]:
    """An id alone does not open a flat that is let or off the market, unless the renter was shown it."""
    seen, user, now = (*state.memory.shown, state.memory.focus), turn.sender.user, turn.office.now()
    flats = _in_order(turn, ids)
    return [flat for flat in flats if flat.id in seen or store.is_open_to(turn.connection, flat, user, now)]


def _title(flat: Listing, shown: tuple[str, ...]) -> str:
    return f"{shown.index(flat.id) + 1}. {describe.name(flat)}" if flat.id in shown else describe.name(flat)


def _item(say: Wording, flat: Listing, topics: list[str], shown: tuple[str, ...]) -> Item:
    lines = dict.fromkeys(clip(_answer(say, flat, topic), 300) for topic in topics)
    return Item(title=_title(flat, shown), lines=tuple(lines))


def _answer(say: Wording, flat: Listing, topic: str) -> str:
    line = LINE_OF.get(topic, topic)
    known = describe.sheet(say, flat) | {
        "address": flat.address or describe.place(flat),
        "url": flat.url or "",
        "photo_url": flat.photo_url or "",
        "status": say("flat.let" if flat.let_until else f"flat.{flat.status}"),
    }
    if topic.startswith(MENTIONS):
        label = topic.removeprefix(MENTIONS)
        value = _quoted(say, passages_on(flat, label))
    elif topic == Feature.NO_FEE:
        label = say("flat.label_agency_fee")
        value = say("flat.none") if topic in flat.features else _quoted(say, passages_on(flat, topic))
    elif line in known:
        label, value = say(f"flat.label_{line}"), known[line]
        value = value or (_quoted(say, passages_on(flat, line)) if line in IN_PROSE else "")
    else:
        label, value = describe.topic(say, topic), _has(say, flat, topic)
    return say("common.labelled", label=label[:1].upper() + label[1:], value=value or say("flat.not_said"))


def _has(say: Wording, flat: Listing, feature: str) -> str:
    """Listings record what a flat has, so one that leaves a feature out has not said no. Its text may have."""
    named = [pet for pet in OTHER_PET if pet in flat.features]
    if feature in (Feature.PETS, *OTHER_PET) and named and feature not in named:
        answer = say("flat.only_says", what=describe.features(say, named))
    elif feature in flat.features or (feature in OTHER_PET and Feature.PETS in flat.features):
        answer = say("flat.yes")
    else:
        return _quoted(say, passages_on(flat, feature))
    denials = passages_on(flat, feature, denying=True)
    return say("flat.but_says", answer=answer, text=_quoted(say, denials)) if denials else answer


def _quoted(say: Wording, passages: list[str]) -> str:
    text = " ".join(passages)
    return say("common.quoted", text=clip(text, MAX_QUOTE)) if text else ""


def _whole_sheet(say: Wording, flat: Listing) -> Reply:
    lines = describe.sheet(say, flat).items()
    return Reply.of(
        Item(title=describe.name(flat), url=flat.url, photo_url=flat.photo_url, note=describe.reference(say, flat)),
        facts(*((say(f"flat.label_{label}"), clip(value, 400)) for label, value in lines)),
        clip(describe.description(flat), MAX_DESCRIPTION),
    )


def _side_by_side(say: Wording, flats: list[Listing], shown: tuple[str, ...]) -> Reply:
    """A column for each flat, with the same lines in the same order."""
    flats = flats[:MAX_COMPARED]
    common = set.intersection(*(set(flat.features) for flat in flats))
    # What sets a flat apart comes first, since a long list is cut.
    apart_first = ({"features": tuple(sorted(flat.features, key=common.__contains__))} for flat in flats)
    sheets = [describe.sheet(say, flat.model_copy(update=new)) for flat, new in zip(flats, apart_first, strict=True)]
    labels = [label for label in sheets[0] if any(sheet[label] for sheet in sheets)]

    def column(sheet: dict[str, str]) -> str:
        cells = ((say(f"flat.label_{label}"), clip(sheet[label], MAX_CELL) or "—") for label in labels)
        return "\n".join(say("common.labelled", label=label, value=value) for label, value in cells)

    columns = (Fact(label=_title(flat, shown), value=column(sheet)) for flat, sheet in zip(flats, sheets, strict=True))
    book = (
        choice(say("common.labelled", label=say("flat.book"), value=_title(f, shown)), Verb.BOOK, f.id) for f in flats
    )
    return Reply.of(say("flat.compared"), facts(*columns), buttons(*book))


def _booking_buttons(say: Wording, flat: Listing) -> Choices | None:
    return buttons(
        choice(say("flat.book"), Verb.BOOK, flat.id, "primary"), choice(say("flat.rent_it"), Verb.RENT, flat.id)
    )
