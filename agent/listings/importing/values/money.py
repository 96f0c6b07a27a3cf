"""Rents: how much, in what, and for how long."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from babel.core import get_global
from babel.numbers import get_territory_currencies

from agent.listings.importing.values.numbers import WITH, plain, quantities
from agent.listings.importing.vocabulary import lexicon, load, split, words

# In this order, so that a cell which names two periods gets the shorter.
PER_MONTH = {"day": 365 / 12, "week": 52 / 12, "fortnight": 26 / 12, "month": 1, "quarter": 1 / 3, "year": 1 / 12}
_CODE = re.compile(r"(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])")
# Currency codes that a rent is more likely to use as words.
_WORDS = {"ALL", "TOP", "CUP", "TRY", "BOB", "GEL", "MOP", "SOS", "PEN", "MAD"}
_MOST = 1e12
_CLAUSE_END = re.compile(r"[,;(|!]|(?<=\w{4})\.\s|\s[-–—]\s")
_SLASH = re.compile(r"(?<!\bp)/", re.IGNORECASE)  # That of p/w is part of a word.
_SIGN = re.compile(r"\b[A-Z]{1,2}\$")


class Money(NamedTuple):
    amount: float
    currencies: tuple[str, ...]  # Several for a sign such as $, likeliest first.
    period: str | None


def parse_money(text: str, decimal: str | None = None) -> Money | None:
    found = quantities(text, decimal)
    if not found:
        return None
    # In "2 bed $1,800" the rent is the number with the sign.
    signed = (one for one in found if currencies_in(one.before[-4:]) or currencies_in(_attached(one.after)))
    value, scale, before, after = next(signed, found[0])
    amount = value * scale
    if not 0 < amount < _MOST or lexicon("values.size_units").first(_attached(after)) in ("m2", "sqft"):
        return None
    # The w of 1.2w is 万, and no week.
    period = _period_after(after.lstrip(" wW" if scale > 1 else "")) or _period_before(before)
    return Money(amount, currencies_in(f"{before} {after}"), period)


def parse_period(text: str) -> str | None:
    named = lexicon("values.periods").find(WITH.sub(" with ", text))
    return next((period for period in PER_MONTH if period in named), None)


def scale_in(unit: str) -> int:
    """The multiplier in a heading or a unit, as in 万元/年. A lone w or l is more likely something else."""
    scales = lexicon("values.scales")
    return next((int(found) for word in words(unit) if word not in "wl" and (found := scales.get(word))), 1)


def scaled(amount: float, scale: int) -> float:
    """An amount that is already written out in full stays as it is."""
    return amount * scale if amount < scale else amount


def currencies_in(text: str) -> tuple[str, ...]:
    text = plain(text)
    for code in _CODE.findall(text):
        if code.upper() in currency_codes() and (code.upper() not in _WORDS or code == text.strip().upper()):
            return (code.upper(),)
    named = lexicon("values.currency_words").first(text)
    for sign, codes in load("values")["currency_signs"].items():
        if sign in text and named in (None, codes[:3]):
            return tuple(split(codes))
    return (named,) if named else ()


@cache
def currency_codes() -> frozenset[str]:
    return frozenset(code for land in get_global("territory_currencies") for code in get_territory_currencies(land))


def _period_after(text: str) -> str | None:
    """The period of "$450 a week" or "£450 with bills pw", but not that of "$1,900 first week free"."""
    passed: list[str] = []
    for clause in _CLAUSE_END.split(_SLASH.sub(" per ", WITH.sub(" with ", text))):
        tokens, start = words(clause), 0
        while start < len(tokens):
            period, end = lexicon("values.periods").at(tokens, start)
            if period in PER_MONTH:
                # The p of pw, pcm and p.a. is a "per" too.
                has_per = tokens[start].startswith("p") or (start > 0 and tokens[start - 1] in lexicon("values.per"))
                if has_per or (_only_links(passed) and not lexicon("values.periodic").at(tokens, end)[0]):
                    return period
            passed += tokens[start:end]
            start = end
    return None


def _period_before(text: str) -> str | None:
    """The period of "weekly rent: $450", but not that of "one year lease $1,800"."""
    tokens = words(_CLAUSE_END.split(_SIGN.sub("", text).rstrip("( -–—"))[-1])
    start = 0
    while start < len(tokens):
        period, start = lexicon("values.periods").at(tokens, start)
        if period in PER_MONTH and _only_links(tokens[start:]):
            return period
    return None


def _only_links(tokens: Sequence[str]) -> bool:
    """Whether the words between a figure and a period leave the two together."""
    for entry in ("currency_words", "scales", "per", "rent_links") if tokens else ():
        tokens = lexicon(f"values.{entry}").strip(" ".join(tokens))
    return all(token.upper() in currency_codes() for token in tokens)


def _attached(after: str) -> str:
    """What follows a number closely enough to be its unit. A sign at the very end is the next number's."""
    return re.split(r"[,(，|]|\s[$£]$", after)[0][:12]
