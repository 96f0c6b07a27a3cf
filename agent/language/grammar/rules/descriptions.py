"""The rules for flats that are named by what they are like: "the one with the balcony", 89平那个.

The words that describe them are then no wish. A description may fit one of the flats on show, several or none.
"""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.measures import is_of_flat
from agent.language.grammar.rules.engine import Rule, keeps, swapped
from agent.language.grammar.tokens import Fitting, Kind, Token
from agent.language.reading import Context
from agent.listings.listing import Listing

_TRAIT = "SUM|AMOUNT:m2|AMOUNT:sqft|AMOUNT:bedrooms|AMOUNT:bathrooms|FEATURE"
_ONE = "one|one_with|one_near|one_in|one_that"
_THAT_FLAT = "那套|那间|那个|这套|这间|那两套|这两套|那几套"
_BEFORE_A_FLAT = "INTENT:viewing|INTENT:lease|SEE|is|does"
_ABOUT_IT = "nominal+ASK|nominal+FIELD|nominal+FEATURE|nominal+BREAK"
_LONGEST_LINK = len(" with the ")  # Anything longer has a verb: "does the 2 bed one come with parking?"


def _after(*links: str) -> str:
    return "|".join(f"{link}+{label}" for link in links for label in _TRAIT.split("|"))


def _fits(flat: Listing, trait: Token) -> bool:
    return is_of_flat(trait.value, flat) if trait.kind is Kind.AMOUNT else trait.value in flat.features


def _fitting(context: Context, trait: Token) -> Fitting:
    return Fitting(flat.id for flat in context.shown if _fits(flat, trait))


def _flats_with(context: Context, one: Token, trait: Token) -> Meaning | None:
    """Before any list, "the one with a lift" can only be a wish."""
    is_a_price = trait.kind is Kind.AMOUNT and trait.value.is_sum
    is_meant = is_a_price or (context.shown and not (one.is_spaced or trait.is_spaced))
    return Meaning(Kind.FLAT, _fitting(context, trait)) if is_meant else None


def _flats_with_those_rooms(context: Context, rooms: Token) -> Meaning | None:
    """If there is none on show, "the studio" is what the renter is looking for."""
    return Meaning(Kind.FLAT, flats) if (flats := _fitting(context, rooms)) else None


def _narrowed(context: Context, flats: Token, trait: Token) -> Meaning | None:
    is_linked = trait.links & {"with", "and", "at", "for"} or flats.text.endswith("with")
    if not (isinstance(flats.value, Fitting) and is_linked) or trait.start - flats.end > _LONGEST_LINK:
        return None
    return Meaning(Kind.FLAT, Fitting(flat for flat in _fitting(context, trait) if flat in flats.value))


def _not_on_show(context: Context, *_words: Token) -> Meaning | None:
    return Meaning(Kind.FLAT, Fitting()) if context.shown else None


DESCRIPTION_RULES = (
    Rule(f"{_after('the')}|AMOUNT:sqft {_ONE}", swapped(_flats_with)),
    Rule("the+SUM ones", swapped(_flats_with)),
    Rule(f"the+one {_after('with')}|for+SUM|at+SUM", _flats_with),
    Rule(f"the+one_with {_TRAIT}|KEYWORD", _flats_with),
    Rule("the+one on+FLAT|at+FLAT|in+FLAT", keeps(1)),
    Rule("the+UNKNOWN UNKNOWN one", _not_on_show),
    Rule("the+AMOUNT:bedrooms > at+SUM|for+SUM|has", _flats_with_those_rooms),
    Rule(f"{_BEFORE_A_FLAT} < the+AMOUNT:bedrooms", _flats_with_those_rooms),
    Rule(f"FLAT {_TRAIT}", _narrowed),
    Rule(f"SUM|AMOUNT:m2 {_THAT_FLAT}", swapped(_flats_with)),
    Rule("FEATURE|AMOUNT:bedrooms nominal+那套|nominal+那间|nominal+那个", swapped(_flats_with)),
    Rule(f"{_THAT_FLAT}|这个 SUM|AMOUNT:m2 > {_ABOUT_IT}", _flats_with),
    Rule("FLAT|POINTER:strong AMOUNT|FEATURE|LACK < 要|只要 SUM", keeps(1)),  # 第一套28平要4300: it costs that.
    Rule("FLAT|POINTER:strong < 要|只要 SUM", keeps(1)),
)
