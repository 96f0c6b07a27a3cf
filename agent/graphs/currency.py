"""A budget is a bare number, compared with rents as they stand. So it must not stray into another currency."""

from agent.graphs.state import State, Turn, Update
from agent.language.reading import Operation
from agent.language.reducer import apply_operations
from agent.listings.criteria import Criteria
from agent.replies import Text, note

_BUDGET = ("rent_min", "rent_max")


def drop_foreign_budget(state: State, turn: Turn) -> Update:
    if not _has_changed_currency(state, turn):
        return {}
    criteria = apply_operations(state.memory.criteria, [Operation("clear", key) for key in _BUDGET])
    return {"memory": state.memory.but(criteria=criteria), "dropped_budget": True}


def currency_remark(state: State, turn: Turn) -> Text | None:
    named, criteria = state.reading.currencies, state.memory.criteria
    is_placed = (named or state.dropped_budget) and len(turn.inventory.cities_meant(criteria)) == 1
    currency = turn.search.currency(criteria) if is_placed else None
    if currency is None or currency in named:
        return None
    return note(
        state.say("search.budget_dropped" if state.dropped_budget else "search.other_currency", currency=currency)
    )


def _has_changed_currency(state: State, turn: Turn) -> bool:
    """Whether a budget stands that was given for a city whose rents are in another currency than this one's."""
    earlier, criteria = state.carried or state.before, state.memory.criteria
    is_restated = any(operation.key in _BUDGET for operation in state.reading.operations)
    if earlier.city in (None, criteria.city) or is_restated or not (criteria.city and any(_budget(earlier))):
        return False
    currencies = {turn.search.currency(earlier), turn.search.currency(criteria)}
    return _budget(earlier) == _budget(criteria) and len(currencies - {None}) > 1


def _budget(criteria: Criteria) -> list[float | None]:
    return [getattr(criteria, key) for key in _BUDGET]
