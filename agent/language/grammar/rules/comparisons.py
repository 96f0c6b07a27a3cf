"""The rules for a flat on show that is a yardstick: "cheaper than the fourth one", 比第一套大一点."""

from math import ceil, floor

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes
from agent.language.grammar.tokens import Amount, Kind, Token
from agent.language.reading import Context, Intent
from agent.listings.listing import Listing


def _yardstick(context: Context, words: tuple[Token, ...]) -> Listing | None:
    named = next(word.value for word in words if word.kind is Kind.FLAT)
    return next((flat for at, flat in enumerate(context.shown, 1) if named in ((at,), (flat.id,))), None)


def _cheaper(context: Context, *words: Token) -> Meaning | None:
    flat = _yardstick(context, words)
    return Meaning(Kind.AMOUNT, Amount(ceil(flat.rent) - 1, unit="money", bound="max")) if flat else None


def _bigger(context: Context, *words: Token) -> Meaning | None:
    size = (flat := _yardstick(context, words)) and flat.size_m2
    return Meaning(Kind.AMOUNT, Amount(floor(size) + 1, unit="m2", bound="min")) if size else None


COMPARISON_RULES = (
    Rule("FLAT < cheaper_than|bigger_than|larger_than|smaller_than|比 > FLAT", becomes(Kind.INTENT, Intent.COMPARE)),
    Rule("cheaper_than FLAT", _cheaper),
    Rule("比 FLAT 便宜|COMPARATIVE:cheaper", _cheaper),
    Rule("bigger_than|larger_than FLAT", _bigger),
    Rule("比 FLAT COMPARATIVE:bigger", _bigger),
)
