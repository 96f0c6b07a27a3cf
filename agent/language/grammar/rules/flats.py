"""The rules that join tokens into references to the flats on show."""

from agent.language.grammar.choices import rivals
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.calendar import time_from_now
from agent.language.grammar.rules.comparisons import COMPARISON_RULES
from agent.language.grammar.rules.descriptions import DESCRIPTION_RULES
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.tokens import Amount, Fitting, Kind, Token
from agent.language.reading import Context
from agent.listings.orders import leading

_OF_ONE_FLAT = "INTENT:viewing|INTENT:lease|INTENT:ask_about_flat|SEE|does|what_about|how_about"


def _positions(_context: Context, *tokens: Token) -> Meaning | None:
    positions = []
    for token in tokens:
        if token.kind is Kind.ORDINAL:
            positions.append(token.value)
        elif token.kind is Kind.FLAT:
            positions += token.value
        elif token.kind is Kind.AMOUNT and token.value.unit in (None, "position") and not token.value.is_sum:
            positions += [int(number) for number in (token.value.number, token.value.upto) if number is not None]
    return Meaning(Kind.FLAT, tuple(positions)) if positions else None


def _position_in_answer(context: Context, number: Token) -> Meaning | None:
    return _positions(context, number) if context.awaiting == "flat" else None


def _position_on_show(context: Context, *numbers: Token) -> Meaning | None:
    return _positions(context, *numbers) if numbers[-1].value.number <= len(context.shown) else None


def _lone_ordinal(context: Context, ordinal: Token) -> Meaning | None:
    is_position = "the" in ordinal.links or ordinal.text.startswith("第") or context.awaiting == "flat"
    return _positions(context, ordinal) if is_position else None


def _two_in_words(context: Context, first: Token, second: Token) -> Meaning | None:
    """As in "the first or the third", where "the 1st or the 3rd" may be days."""
    are_days = first.text[0].isdigit() or context.awaiting == "viewing_time" or second.value > len(context.shown)
    return None if are_days else _positions(context, first, second)


def _compared(context: Context, _compare: Token, first: Token, *second: Token) -> Meaning | None:
    """Two flats are a comparison in themselves, so the word for it can go."""
    positions = _positions(context, first, *second)
    return positions if positions and len(positions.value) > 1 else None


def _flat_at(context: Context, place: Token, pointer: Token) -> Meaning | None:
    """望京那套 is the flat shown there. If there is none, it still asks about a flat and is no wish."""
    if context.awaiting == "city":  # "The Texas one"
        return Meaning(Kind.PLACE, place.value)
    if (
        pointer.links - {"nominal", "the"}
        or pointer.is_spaced
        or (pointer.kind is Kind.POINTER and pointer.text.isascii())
    ):
        return None
    names = {found.name for found in place.value.places}
    for flat in (*filter(None, [context.focus]), *context.shown):
        if names & {flat.compound, flat.neighbourhood, flat.station, flat.district, flat.city}:
            return Meaning(Kind.FLAT, (flat.id,))
    return Meaning(Kind.POINTER, "strong")


def _first_in_order(context: Context, order: Token, _one: Token) -> Meaning | None:
    """The flat on show that "the cheapest one" means."""
    flats = leading(
        rivals(order, context) or context.shown,
        {"cheaper": "rent_asc", "bigger": "size_desc"}.get(order.value, order.value),
    )
    return Meaning(Kind.FLAT, (flats[0].id,)) if flats else None


FLAT_RULES = (
    Rule("ORDINAL one_in < AMOUNT:days|AMOUNT:weeks", time_from_now),
    Rule("ORDINAL one|UNIT:flats|UNIT:things|HOME", lambda context, ordinal, _: _positions(context, ordinal)),
    Rule(
        "ORDINAL one_in|one_near|one_with|one_that|one_under", lambda context, ordinal, _: _positions(context, ordinal)
    ),
    Rule("AMOUNT:position", _positions),
    Rule(
        "UNIT|FIELD|FEATURE|INTENT:ask_about_flat < on+AMOUNT:bare > BREAK", _position_on_show
    ),  # "What's the deposit on 2"
    Rule("do|does|are|SEE < AMOUNT:bare and+AMOUNT:bare", _position_on_show),  # "Do 4 and 5 take cats?"
    Rule("AMOUNT:bare and+AMOUNT:bare > WHICH|INTENT:compare", _position_on_show),
    Rule("INTENT:compare AMOUNT:bare BREAK:pause AMOUNT:bare", _compared),
    Rule("INTENT:compare AMOUNT:bare AMOUNT:bare", _compared),
    Rule("INTENT:compare AMOUNT:bare", _compared),
    Rule("INTENT:compare < ORDINAL and+ORDINAL|with+ORDINAL|to+ORDINAL", _positions),
    Rule("ORDINAL and+ORDINAL|or+ORDINAL > BREAK|WHICH|INTENT:compare|ASK", _two_in_words),
    Rule("FLAT and+AMOUNT|or+AMOUNT|and+ORDINAL|or+ORDINAL", _positions),
    Rule("ORDINAL and+FLAT|or+FLAT", _positions),
    Rule("PLACE POINTER", _flat_at),
    Rule("the+PLACE one", _flat_at),
    Rule("the+one_in PLACE", swapped(_flat_at)),
    Rule("SORT|COMPARATIVE:cheaper|COMPARATIVE:bigger POINTER:strong", _first_in_order),
    Rule("the+COMPARATIVE:cheaper|the+COMPARATIVE:bigger of+two|of+POINTER:both", _first_in_order),
    Rule("FLAT 不如 FLAT", keeps(2)),
    Rule("UNKNOWN:page FLAT", becomes(Kind.FLAT, Fitting())),  # Positions count only in the list on show.
    Rule(f"{_OF_ONE_FLAT} < the+SORT|the+COMPARATIVE:cheaper|the+COMPARATIVE:bigger one|HOME", _first_in_order),
    Rule("FLAT POINTER:strong", keeps(0)),
    *DESCRIPTION_RULES,
    *COMPARISON_RULES,
    Rule("INSTEAD < one > BREAK", becomes(Kind.AMOUNT, Amount(1, unit="bedrooms"))),
    Rule("AMOUNT:bare", lambda _, one: Meaning(Kind.HOME) if one.text == "one" and "at" not in one.links else None),
)

# Numbers that were no amount, day or time.
LATE_FLAT_RULES = (
    Rule("AMOUNT:bare > BREAK|INTENT|DAY|TIME", _position_in_answer),
    Rule("ORDINAL", _lone_ordinal),
)
