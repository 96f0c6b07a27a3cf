"""When nothing matches: the smallest changes that would find something, each with its true count."""

import math
from dataclasses import dataclass

from agent.listings.conditions import Condition, without
from agent.listings.criteria import Criteria
from agent.listings.search import Search

MAX_TRADE_OFFS = 5


@dataclass(frozen=True)
class TradeOff:
    criteria: Criteria
    count: int
    dropped: tuple[Condition, ...] = ()
    extra_rent: float = 0


def trade_offs(search: Search, criteria: Criteria) -> list[TradeOff]:
    """Changes of one condition. Failing those, the one search that keeps as many conditions as it can."""
    hard = [condition for condition in search.usable(criteria) if not condition.is_wish]
    offers = [offer for condition in hard if (offer := _loosen(search, criteria, condition)) and offer.count]
    if offers:
        return sorted(offers, key=lambda offer: (_rank(offer, criteria), -offer.count))[:MAX_TRADE_OFFS]
    return _keep_most(search, criteria, hard)


def _rank(offer: TradeOff, criteria: Criteria) -> int:
    """Paying more comes first, unless it would double the budget."""
    if not offer.extra_rent:
        return 1
    return 0 if offer.extra_rent < (criteria.rent_max or 0) else 2


def _loosen(search: Search, criteria: Criteria, condition: Condition) -> TradeOff | None:
    if condition.topic == "rent" and condition.high is not None:
        lowest = search.lowest_rent(criteria.model_copy(update={"rent_max": None}))
        if lowest is not None:
            extra = _round_up(lowest - condition.high, budget=condition.high)
            raised = criteria.model_copy(update={"rent_max": condition.high + extra})
            return TradeOff(raised, search.count(raised), extra_rent=extra)
        if condition.low is None:
            return None
    loosened = without(criteria, condition)
    return TradeOff(loosened, search.count(loosened), dropped=(condition,))


def _keep_most(search: Search, criteria: Criteria, hard: list[Condition]) -> list[TradeOff]:
    """Start from the city alone, and keep each condition in turn that still leaves a flat."""

    def dropping(conditions: list[Condition]) -> TradeOff:
        rest = criteria
        for condition in conditions:
            rest = without(rest, condition)
        return TradeOff(rest, search.count(rest), dropped=tuple(conditions))

    best = dropping(hard)
    for condition in hard:
        if (narrower := dropping([other for other in best.dropped if other != condition])).count:
            best = narrower
    return [best] if best.count else []


def _round_up(amount: float, *, budget: float) -> int:
    """To a step that people think in: 100 on a budget of thousands, 10 on one of hundreds."""
    step = int(10 ** max(0, math.floor(math.log10(max(budget, 1))) - 1))
    return math.ceil(amount / step) * step
