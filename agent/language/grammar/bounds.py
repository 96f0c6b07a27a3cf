"""How a measured amount sets, moves or drops a bound of the criteria."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.budgets import is_a_fee, is_the_budget
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.measures import COUNTED, bounds_of, is_plausible, keys_of
from agent.language.grammar.tokens import Amount, Bound, Kind, Stance, Token

_LONGEST_WALK = 20  # In minutes. Anything longer is a ride.
_SHORTEST_WALK_M = 100  # "70 metres" is more likely a size.
_NEGATED: dict[Bound | None, Bound] = {"above": "max", "min": "max", "below": "min", "max": "min"}


def read_measure(
    token: Token, name: str, amount: Amount, clause: Clause, clauses: Sequence[Clause], draft: Draft
) -> None:
    """The token has the amount as it was said, and `amount` is in the units of the criteria."""
    stance = _stance_to(token, name, amount, draft)
    if name == "rent" and (is_a_fee(token, clause) or _is_step_from_nothing(token, clause, draft)):
        draft.unused.append(token)
        return
    others = [other.value for one in clauses for other in one.of(Kind.AMOUNT) if other.stance == "wanted"]
    if stance == "refused" and any(other.number == token.value.number for other in others if other.is_sum):
        return  # 不是6000以内，是6000左右
    if stance == "refused" and amount.bound in _NEGATED:
        amount = replace(amount, bound=_NEGATED[amount.bound])
    elif stance != "wanted":
        _read_unwanted(token, name, amount, draft, is_replaced=_is_replaced(token, amount, clauses))
        return
    if name == "floor" and clause.concedes and amount == Amount(1, unit="floor") and draft.criteria.floor_min:
        draft.clear("floor_min")  # "The ground floor is fine"
        return
    amount = _after_change(token, name, amount, clause, draft)
    if name == "metro":
        is_meant = _is_to_the_metro(token.value, clause, clauses, draft)
    else:
        is_meant = name != "rent" or is_the_budget(replace(token, value=amount), clause, draft)
    if is_meant and is_plausible(name, amount):
        if name == "rent" and _gives_wish_and_limit(token, draft):
            draft.set("sort", draft.criteria.sort or "rent_asc")  # The flats within the wish then come first.
        _set_bounds(name, amount, draft, soft=token.soft, also=clause.widens)
    else:
        draft.unused.append(token)


def _gives_wish_and_limit(price: Token, draft: Draft) -> bool:
    """As in "ideally 1400, at most 1600", in either order."""
    was_a_wish = "rent_max" in draft.criteria.soft
    return draft.has_set("rent_max") and price.soft != was_a_wish


def _is_step_from_nothing(token: Token, clause: Clause, draft: Draft) -> bool:
    """With no budget standing, "up by 500" is up from something that the grammar doesn't know."""
    word = clause.beside(token, -1)
    is_step = word is not None and word.kind is Kind.CHANGE and not token.links - {"by"}
    return is_step and draft.criteria.rent_max is None and not (token.value.bound or token.value.upto)


def _stance_to(token: Token, name: str, amount: Amount, draft: Draft) -> Stance:
    """Only a bound that stands can be waved away. "Skip anything over 1500" sets one, as does "nvm, back to 1500"."""
    is_standing = amount.number in (getattr(draft.criteria, key) for key in keys_of(name))
    if token.stance == "waived" and amount.bound == "above" and not token.links:  # "I don't need more than 2"
        return "refused"
    if token.stance != "waived" or is_standing:
        return token.stance
    is_a_new_budget = name == "rent" and not amount.bound and not (token.links and draft.criteria.rent_max)
    if "to" in token.links or amount.upto or is_a_new_budget:
        return "wanted"
    return "refused" if amount.bound in _NEGATED and name not in COUNTED else "waived"


def _is_replaced(token: Token, amount: Amount, clauses: Sequence[Clause]) -> bool:
    """By another of its kind. In 两居也看，三居不要, the two bedrooms were only added."""
    replacing = (one for one in clauses if not (one.widens and one.tokens[-1].end <= token.start))
    others = (other.value for one in replacing for other in one.of(Kind.AMOUNT) if other.stance == "wanted")
    return any(other.unit in (amount.unit, None) and other.is_sum == amount.is_sum for other in others)


def _read_unwanted(token: Token, name: str, amount: Amount, draft: Draft, *, is_replaced: bool) -> None:
    lowest, highest = (getattr(draft.criteria, key, None) for key in (f"{name}_min", f"{name}_max"))
    is_the_least = (name, amount.number) in (("bedrooms", 0), ("floor", 1))  # "No studios", "not the ground floor"
    if is_the_least and (token.stance == "refused" or lowest != highest):
        if lowest is not None and lowest > amount.number:
            draft.set(f"{name}_min", lowest)
        else:
            _set_bounds(name, Amount(amount.upto or amount.number, bound="above"), draft, soft=token.soft)
    elif name == "bedrooms" and not is_replaced and (rest := _bedrooms_without(amount.number, lowest, highest)):
        _set_bounds(name, Amount(*rest), draft, soft=False)
    elif token.stance == "waived" and not is_replaced:
        is_the_lower_end = amount.number == lowest != highest and not amount.upto
        draft.clear(*keys_of(name)[: 1 if is_the_lower_end else None])
    elif not is_replaced:
        draft.unused.append(token)


def _bedrooms_without(number: float, lowest: float | None, highest: float | None) -> tuple[float, float] | None:
    """What is left of a range without one of its ends, as in 三居的不用了."""
    if lowest is None or highest is None or lowest == highest:
        return None
    return {lowest: (lowest + 1, highest), highest: (lowest, highest - 1)}.get(number)


def _after_change(token: Token, name: str, amount: Amount, clause: Clause, draft: Draft) -> Amount:
    """Work out "up by 500" from the standing bound, and leave "up to 2500" as it is."""
    sign = clause.direction
    standing = getattr(draft.criteria, "rent_max" if name == "rent" else keys_of(name)[0])
    if not sign or standing is None:
        return amount
    if amount.upto and "from" in token.links:
        return replace(amount, number=amount.upto, upto=None)
    if amount.upto and name == "rent" and amount.upto <= standing / 2:  # 多花三五百
        amount = replace(amount, number=amount.upto, upto=None)
    if name in COUNTED:
        is_step = amount.number == 1 and not token.links - {"by", "and"}
    else:
        is_step = "by" in token.links or amount.number <= (standing if sign > 0 else standing / 2)
    if "to" in token.links or amount.upto or amount.bound not in (None, "about") or not is_step:
        return amount
    step, lowest = sign * amount.number, draft.criteria.rent_min
    moves_both = any(word.value == "range" or "all" in word.links for word in clause.of(Kind.FIELD, Kind.CHANGE))
    if name == "rent" and lowest and moves_both:
        return Amount(lowest + step, standing + step, unit=amount.unit)
    return Amount(standing + step, unit=amount.unit)


def _is_to_the_metro(distance: Amount, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> bool:
    if distance.unit == "minutes" and (distance.number > _LONGEST_WALK or clause.has(Kind.WORK)):
        return False
    if clause.has(Kind.METRO, Kind.LINE):
        return True
    is_the_subject = any(one.has(Kind.METRO) for one in clauses) or draft.criteria.metro_max_m is not None
    is_a_walk = distance.unit == "km" or (distance.unit == "metres" and distance.number >= _SHORTEST_WALK_M)
    is_the_subject |= is_a_walk and not any(one.has(Kind.PLACE, Kind.KEYWORD) for one in clauses)
    places = (place for one in clauses for word in one.of(Kind.PLACE) for place in word.value.places)
    may_be_a_ride = distance.unit == "minutes" and any("to" in word.links for word in clause.of(Kind.PLACE))
    at_station = any(place.kind == "station" for place in places) and not may_be_a_ride
    return (is_the_subject or at_station) and not clause.has(Kind.KEYWORD, Kind.WORK, Kind.WORKPLACE, Kind.UNKNOWN)


def _set_bounds(name: str, amount: Amount, draft: Draft, *, soft: bool, also: bool = False) -> None:
    low, high = bounds_of(name, amount)
    if name == "metro":
        draft.set("metro_max_m", round(amount.upto or amount.number), soft=soft)
        return
    if name == "bathrooms":
        draft.set("bathrooms_min", low, soft=soft)
        return
    old_low, old_high = (getattr(draft.criteria, key) for key in keys_of(name))
    if also and name == "bedrooms" and low is not None and high is not None and None not in (old_low, old_high):
        low, high = min(low, old_low), max(high, old_high)
    if name not in COUNTED and (low, high) in ((old_high, None), (None, old_low)):  # The same, as the other end.
        draft.clear(f"{name}_max" if high is None else f"{name}_min")
        if also:  # 低于一万的也行 only lifts the minimum.
            return
    for key, value in zip(keys_of(name), (low, high), strict=True):
        if soft and draft.has_set(key) and key not in draft.criteria.soft:
            continue  # "Under 1600, ideally 1400" keeps its limit.
        if value is not None:
            draft.set(key, int(value) if name == "floor" else value, soft=soft)
        elif old_low is not None and old_low == old_high and (amount.bound == "min" or not draft.has_set(key)):
            draft.clear(key)  # "At least 2" replaces "exactly 2".
