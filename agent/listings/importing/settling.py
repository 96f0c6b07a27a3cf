"""What one row can't tell and the whole file can: the period and currency of a bare rent, and a missing city."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from agent.listings.importing.drafts import Draft
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.values import places
from agent.listings.importing.values.money import PER_MONTH
from agent.listings.importing.vocabulary import load

_MOST = 0.8
_ODD_FACTOR = 30
_LEAST_RENT = 20


def settle(drafts: Sequence[Draft], options: ImportOptions, *, is_own_format: bool) -> list[Remark]:
    """Give each draft its monthly `rent` and its currency, and say what had to be inferred."""
    notes = [] if is_own_format else _settle_city(drafts)
    notes += _settle_currencies(drafts, options, is_own_format=is_own_format)
    period = options.rent_period or ("month" if is_own_format else _usual_period(drafts, notes))
    converted: Counter[str] = Counter()
    for draft in drafts:
        own = draft.facts.pop("rent_period") or period
        draft.facts["rent"] = max(round(draft.facts.pop("price")[0] * PER_MONTH[own], 2), 0.01)
        converted[own] += 1
    notes += [remark(f"per_{name}", count=count) for name, count in converted.items() if name != "month"]
    return notes + _odd_rents(drafts)


def _odd_rents(drafts: Sequence[Draft]) -> list[Remark]:
    """A placeholder of $1, or 1.2 for 1.2万, would lead every search by price, and a list of sales is no rents."""
    rents: defaultdict[str | None, list[float]] = defaultdict(list)
    for draft in drafts:
        rents[draft.facts.get("currency")].append(draft.facts["rent"])
    typical = {currency: median(amounts) for currency, amounts in rents.items()}
    odd = [
        draft
        for draft in drafts
        if draft.facts["rent"] < max(typical[draft.facts.get("currency")] / _ODD_FACTOR, _LEAST_RENT)
    ]
    notes = [remark("low_rents", count=len(odd), line=odd[0].line, value=f"{odd[0].facts['rent']:g}")] if odd else []
    dearest = load("places")["dearest_rents"]
    too_dear = (rent for currency, rent in typical.items() if rent > dearest.get(currency, rent))
    return notes + [remark("high_rents", value=f"{rent:,.0f}") for rent in too_dear]


def _settle_city(drafts: Sequence[Draft]) -> list[Remark]:
    if any(draft.facts.get("city") for draft in drafts):
        return []
    districts = Counter(draft.facts.get("district") or "" for draft in drafts)
    cities: Counter[str] = Counter()
    for district, count in districts.items():
        cities[places.city_of_district(district) or ""] += count
    # Many cities have a 朝阳 or a 鼓楼, so it takes several districts to tell.
    for city, count in cities.most_common(1):
        if city and count >= _MOST * len(drafts) and len(districts) >= 3:
            for draft in drafts:
                draft.guessed += () if "city" in draft.facts else ("city",)
                draft.facts["city"] = city
                draft.facts["price"] = (*draft.facts["price"][:2], places.currency_of_city(city))
            return [remark("city_from_districts", city=city)]
    return []


def _settle_currencies(drafts: Sequence[Draft], options: ImportOptions, *, is_own_format: bool) -> list[Remark]:
    """The file, then the option, then the place. Either of the last two may say whose $ a file means."""
    prices = Counter(draft.facts["price"][1:] for draft in drafts)
    placed: Counter[str] = Counter()
    for (stated, local), count in prices.items():
        placed[stated[0] if len(stated) == 1 else local or next(iter(stated), "")] += count
    del placed[""]
    # A small town among well-known cities of one country is in that country.
    usual = next((code for code, count in placed.most_common(1) if count >= _MOST * placed.total()), None)
    assumed: Counter[str] = Counter()
    for draft in drafts:
        _, stated, local = draft.facts["price"]
        if len(stated) == 1 or (options.currency and (not stated or options.currency in stated)):
            draft.facts["currency"] = stated[0] if len(stated) == 1 else options.currency
        elif code := next((code for code in (local, usual, *stated) if code and (not stated or code in stated)), None):
            is_guess = is_own_format or not local or "city" in draft.guessed
            (draft.guesses if is_guess else draft.facts)["currency"] = code
            assumed[code] += not (stated and code == local)
    return [remark("currency_assumed", currency=code, count=count) for code, count in assumed.items() if count]


def _usual_period(drafts: Sequence[Draft], notes: list[Remark]) -> str:
    bare = [draft for draft in drafts if not draft.facts["rent_period"]]
    if not bare:
        return "month"
    [(period, count)] = Counter(draft.facts["rent_period"] for draft in drafts).most_common(1)
    if not period or count <= len(drafts) / 2:
        period = _customary_period(bare)
    if period != "month":
        notes.append(remark("period_assumed", count=len(bare), period=period))
    return str(period)


def _customary_period(drafts: Sequence[Draft]) -> str:
    currencies = Counter(draft.facts.get("currency") or draft.guesses.get("currency") for draft in drafts)
    custom = load("places")["customs"].get(currencies.most_common(1)[0][0])
    typical = median(draft.facts["price"][0] for draft in drafts)
    applies = custom and custom.get("above", 0) < typical < custom.get("below", float("inf"))
    return str(custom["period"]) if applies else "month"
