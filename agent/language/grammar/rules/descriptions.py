"""The rules for a flat that is named by what it is like: "the one with the balcony", 89平那个.

The words that describe it are then no wish. If no flat on show fits them, it is still some flat that is spoken of.
"""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.measures import is_of_flat
from agent.language.grammar.rules.engine import Rule, keeps, swapped
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context
from agent.listings.listing import Listing

_TRAIT = "SUM|AMOUNT:m2|AMOUNT:sqft|AMOUNT:bedrooms|AMOUNT:bathrooms|FEATURE"
_DEFINITE = "|".join(f"the+{label}" for label in _TRAIT.split("|"))
_WITH = "|".join(f"with+{label}" for label in _TRAIT.split("|"))
_ONE = "one|one_near|one_with|one_in|one_that"
_THAT_FLAT = "那套|那间|那个|这套|这间"


def _fits(flat: Listing, trait: Token) -> bool:
    return is_of_flat(trait.value, flat) if trait.kind is Kind.AMOUNT else trait.value in flat.features


def _flat_with(context: Context, _one: Token, trait: Token) -> Meaning:
    ids = tuple(flat.id for flat in context.shown if _fits(flat, trait))
    return Meaning(Kind.FLAT, ids[:1]) if ids else Meaning(Kind.POINTER, "strong")


def _flat_on_show_with(context: Context, one: Token, trait: Token) -> Meaning | None:
    """Before any list, "the one with a lift" can only be a wish."""
    return _flat_with(context, one, trait) if context.shown and not (one.is_spaced or trait.is_spaced) else None


def _flat_of_that_size(context: Context, rooms: Token) -> Meaning | None:
    return _flat_on_show_with(context, rooms, rooms)


DESCRIPTION_RULES = (
    Rule(f"the+SUM {_ONE}|ones", swapped(_flat_with)),
    Rule("the+one for+SUM|at+SUM", _flat_with),
    Rule(f"{_DEFINITE}|AMOUNT:sqft {_ONE}", swapped(_flat_on_show_with)),
    Rule(f"the+one_with {_TRAIT}|KEYWORD", _flat_on_show_with),
    Rule(f"the+one {_WITH}", _flat_on_show_with),
    Rule("the+AMOUNT:bedrooms > at+SUM|for+SUM|has", _flat_of_that_size),  # "The 2 bed at 1150"
    Rule(f"SUM {_THAT_FLAT}", swapped(_flat_with)),
    Rule(f"AMOUNT:m2 {_THAT_FLAT}", swapped(_flat_on_show_with)),
    Rule(
        f"{_THAT_FLAT}|这个 SUM|AMOUNT:m2 > nominal+ASK|nominal+FIELD|nominal+FEATURE|nominal+BREAK", _flat_on_show_with
    ),
    Rule("FLAT|POINTER:strong AMOUNT|FEATURE|LACK < 要|只要 SUM", keeps(1)),  # 第一套28平要4300: it costs that.
    Rule("FLAT|POINTER:strong < 要|只要 SUM", keeps(1)),
)
