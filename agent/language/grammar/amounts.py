"""What amounts do to the criteria."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.budgets import as_rent, is_a_fee, is_the_budget
from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.tokens import SMALLEST_RENT, Amount, Bound, Kind, Stance, Token
from agent.language.grammar.units import M2_IN_SQFT, MOST_ROOMS, implied_unit, people_in

_AROUND = 0.1  # "Around 3000" allows 3300.
_WALKING_M_PER_MINUTE = 80
_LONGEST_WALK = 20  # In minutes. Anything longer is a ride.
_MOST_RESULTS = 20
_LONGEST_TERM = 1000  # In years. Anything more is a year of the calendar.
_PER_MONTH = {"week": 52 / 12, "fortnight": 26 / 12, "day": 365 / 12, "year": 1 / 12}
_MEASURES: dict[str | None, tuple[str, float]] = {
    "money": ("rent", 1),
    "bedrooms": ("bedrooms", 1),
    "bathrooms": ("bathrooms", 1),
    "m2": ("size", 1),
    "sqft": ("size", M2_IN_SQFT),
    "floor": ("floor", 1),
    "metres": ("metro", 1),
    "km": ("metro", 1000),
    "miles": ("metro", 1609.344),
    "minutes": ("metro", _WALKING_M_PER_MINUTE),
}
DISTANCES = [unit for unit, (name, _) in _MEASURES.items() if name == "metro"]
DIRECTIONS = {"up": 1, "more": 1, "dearer": 1, "bigger": 1, "down": -1, "cheaper": -1, "too_dear": -1, "smaller": -1}
_COUNTED = ("bedrooms", "bathrooms", "floor")
_NEGATED: dict[Bound | None, Bound] = {"above": "max", "min": "max", "below": "min", "max": "min"}


def measure(amount: Amount) -> tuple[str, Amount] | None:
    """The measure that an amount is of, and the amount in the units of the criteria."""
    if not (known := _MEASURES.get("money" if amount.is_sum else amount.unit)):
        return None
    name, factor = known
    factor *= _PER_MONTH.get(amount.per or "month", 1)
    if factor == 1:
        return name, amount
    return name, replace(amount, number=round(amount.number * factor), upto=amount.upto and round(amount.upto * factor))


def read_amount(token: Token, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> None:
    amount: Amount = token.value
    if amount.unit is None and _counts_flats(token, clause):
        amount = replace(amount, unit="flats")
    elif amount.unit in (None, "things"):
        amount = replace(amount, unit=implied_unit(token, clause, clauses, draft.criteria))
    if amount.unit == "room_each":
        amount = _bedrooms_for_all(clauses)
    if amount.is_sum:
        amount = as_rent(amount, clause, clauses, draft.criteria)
    if amount.unit in ("flats", "things"):
        _read_count(amount, clause, draft)
    elif amount.unit == "percent":
        _read_percentage(token, clause, draft)
    elif measured := measure(amount):
        _read_measure(replace(token, value=amount), *measured, clause, clauses, draft)
    elif amount.unit in (None, "year_built") or (amount.unit == "years" and amount.number > _LONGEST_TERM):
        draft.unused.append(token)


def _read_measure(
    token: Token, name: str, amount: Amount, clause: Clause, clauses: Sequence[Clause], draft: Draft
) -> None:
    """The token has the amount as it was said, and `amount` is in the units of the criteria."""
    stance = _stance_to(token, name, amount, draft)
    if name == "rent" and is_a_fee(token, clause):
        draft.unused.append(token)
        return
    if stance == "refused" and amount.bound in _NEGATED:
        amount = replace(amount, bound=_NEGATED[amount.bound])
    elif stance != "wanted":
        others = (other.value for one in clauses for other in one.of(Kind.AMOUNT) if other.stance == "wanted")
        is_replaced = any(other.unit in (amount.unit, None) and other.is_sum == amount.is_sum for other in others)
        _read_unwanted(token, name, amount, draft, is_replaced=is_replaced)
        return
    amount = _after_change(token, name, amount, clause, draft)
    if is_plausible(name, amount) and _is_meant(
        token if name == "metro" else replace(token, value=amount), name, clause, clauses, draft
    ):
        _set_bounds(name, amount, draft, soft=token.soft, also=clause.widens)
    else:
        draft.unused.append(token)


def _stance_to(token: Token, name: str, amount: Amount, draft: Draft) -> Stance:
    """Only a bound that stands can be waved away. "Skip anything over 1500" sets one, as does "nvm, back to 1500"."""
    is_standing = amount.number in (getattr(draft.criteria, key) for key in keys_of(name))
    if token.stance != "waived" or is_standing:
        return token.stance
    if "to" in token.links or amount.upto or (name == "rent" and not (amount.bound or draft.criteria.rent_max)):
        return "wanted"
    return "refused" if amount.bound in _NEGATED and name not in _COUNTED else "waived"


def _bedrooms_for_all(clauses: Sequence[Clause]) -> Amount:
    """What "a bedroom each" comes to. It stays unread if the renter counts neither the people nor the rooms."""
    if any(token.value.unit == "bedrooms" for clause in clauses for token in clause.of(Kind.AMOUNT)):
        return Amount(1, unit="other")
    people = people_in(clauses)
    return Amount(people, unit="bedrooms") if people else Amount(1)


def _counts_flats(token: Token, clause: Clause) -> bool:
    """As in "the 3 cheapest" and "find me 10 flats"."""
    following = clause.beside(token, 1)
    is_plain = not (token.value.is_sum or token.value.bound or token.links - {"the"})
    return is_plain and following is not None and following.kind in (Kind.SORT, Kind.HOME) and not following.links


def _read_percentage(token: Token, clause: Clause, draft: Draft) -> None:
    sign = _direction(clause)
    if sign and draft.criteria.rent_max and not clause.has(Kind.UNKNOWN):
        draft.set("rent_max", round(draft.criteria.rent_max * (1 + sign * min(token.value.number, 99) / 100)))
    else:
        draft.unused.append(token)


def _read_count(amount: Amount, clause: Clause, draft: Draft) -> None:
    """找一套 is "find a flat", and no wish for a list of one."""
    if 1 < amount.number <= _MOST_RESULTS and (amount.unit != "things" or clause.has(Kind.SEEK, Kind.SORT)):
        draft.set("count", int(amount.upto or amount.number))


def _read_unwanted(token: Token, name: str, amount: Amount, draft: Draft, *, is_replaced: bool) -> None:
    lowest, highest = (getattr(draft.criteria, key, None) for key in (f"{name}_min", f"{name}_max"))
    is_the_least = (name, amount.number) in (("bedrooms", 0), ("floor", 1))  # "No studios", "not the ground floor"
    if is_the_least and (token.stance == "refused" or lowest != highest):
        if lowest is not None and lowest > amount.number:
            draft.set(f"{name}_min", lowest)
        else:
            _set_bounds(name, Amount(amount.upto or amount.number, bound="above"), draft, soft=token.soft)
    elif token.stance == "waived" and not is_replaced:
        draft.clear(*keys_of(name))
    elif not is_replaced:
        draft.unused.append(token)


def keys_of(name: str) -> tuple[str, ...]:
    special = {"bathrooms": ("bathrooms_min",), "metro": ("metro_max_m",)}
    return special.get(name, (f"{name}_min", f"{name}_max"))


def _after_change(token: Token, name: str, amount: Amount, clause: Clause, draft: Draft) -> Amount:
    """Work out "up by 500" from the standing bound, and leave "up to 2500" as it is."""
    sign = _direction(clause)
    standing = getattr(draft.criteria, "rent_max" if name == "rent" else keys_of(name)[0])
    if not sign or standing is None:
        return amount
    if amount.upto and "from" in token.links:
        return replace(amount, number=amount.upto, upto=None)
    if amount.upto and name == "rent" and amount.upto <= standing / 2:  # 多花三五百
        amount = replace(amount, number=amount.upto, upto=None)
    if name in _COUNTED:
        is_step = amount.number == 1 and not token.links - {"by"}
    else:
        is_step = "by" in token.links or amount.number <= (standing if sign > 0 else standing / 2)
    if "to" in token.links or amount.upto or amount.bound not in (None, "about") or not is_step:
        return amount
    step, lowest = sign * amount.number, draft.criteria.rent_min
    if name == "rent" and lowest and any(field.value == "range" for field in clause.of(Kind.FIELD)):
        return Amount(lowest + step, standing + step, unit=amount.unit)
    return Amount(standing + step, unit=amount.unit)


def _direction(clause: Clause) -> int:
    words = (word.value for word in clause.of(Kind.CHANGE, Kind.COMPARATIVE) if word.stance == "wanted")
    return next((DIRECTIONS[word] for word in words if word in DIRECTIONS), 0)


def is_plausible(name: str, amount: Amount) -> bool:
    if name == "bathrooms" and amount.bound in ("max", "below"):
        return False  # The criteria have no such condition.
    if name in ("bedrooms", "bathrooms"):
        return 0 <= amount.number <= MOST_ROOMS
    return (amount.upto or amount.number) >= (SMALLEST_RENT if name == "rent" else 0)


def _is_meant(token: Token, name: str, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> bool:
    if name == "metro":
        return _is_to_the_metro(token.value, clause, clauses, draft)
    return name != "rent" or is_the_budget(token, clause, draft)


def _is_to_the_metro(distance: Amount, clause: Clause, clauses: Sequence[Clause], draft: Draft) -> bool:
    if distance.unit == "minutes" and (distance.number > _LONGEST_WALK or clause.has(Kind.WORK)):
        return False
    if clause.has(Kind.METRO, Kind.LINE):
        return True
    is_the_subject = any(one.has(Kind.METRO) for one in clauses) or draft.criteria.metro_max_m is not None
    is_the_subject |= distance.unit == "metres" and not any(one.has(Kind.PLACE, Kind.KEYWORD) for one in clauses)
    at_station = any(place.kind == "station" for word in clause.of(Kind.PLACE) for place in word.value.places)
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
    if name == "rent" and (low, high) in ((old_high, None), (None, old_low)):  # The same sum, as the other end.
        draft.clear("rent_max" if high is None else "rent_min")
        if also:  # 低于一万的也行 only lifts the minimum.
            return
    for key, value in zip(keys_of(name), (low, high), strict=True):
        if soft and draft.has_set(key) and key not in draft.criteria.soft:
            continue  # "Under 1600, ideally 1400" keeps its limit.
        if value is not None:
            draft.set(key, int(value) if name == "floor" else value, soft=soft)
        elif old_low is not None and old_low == old_high and (amount.bound == "min" or not draft.has_set(key)):
            draft.clear(key)  # "At least 2" replaces "exactly 2".


def bounds_of(name: str, amount: Amount) -> tuple[float | None, float | None]:
    number, step = amount.number, 1 if name in _COUNTED else 0
    if amount.upto:
        return number, amount.upto
    if amount.bound in ("min", "above"):
        return number + (step if amount.bound == "above" else 0), None
    if amount.bound in ("max", "below"):
        return None, number - (step if amount.bound == "below" else 0)
    margin = round(number * _AROUND) if amount.bound == "about" else 0
    if name == "rent":
        return None, number + margin
    if name == "size":
        return number - margin, number + margin if margin else None
    return number, number
