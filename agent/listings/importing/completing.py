"""Turning what a row says into a listing's fields: units, what follows from the rest, privacy, and column widths."""

from collections import Counter
from functools import lru_cache

from sqlalchemy import Text

from agent.listings.fair_text import chooses_tenants
from agent.listings.importing.columns.measures import Facts
from agent.listings.importing.drafts import Draft
from agent.listings.importing.hiding import hide_contacts, is_public
from agent.listings.importing.identity import identity_of
from agent.listings.importing.options import ImportOptions
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.stored import FIELDS
from agent.listings.importing.values import places
from agent.listings.importing.values.homes import SQUARE_METRES
from agent.listings.importing.values.money import scaled
from agent.listings.importing.values.privacy import mask
from agent.listings.importing.values.summaries import parse_title
from agent.listings.listing import Feature
from agent.listings.tables import listing_contacts, listings

_COLUMNS = (*listings.c, *listing_contacts.c)
_WIDTHS: dict[str, int] = {column.name: width for column in _COLUMNS if (width := getattr(column.type, "length", 0))}
_TEXTS = tuple(column.name for column in _COLUMNS if isinstance(column.type, Text))
_TEXT_BYTES = 65_535  # MySQL's TEXT.
# No whole flat has so little room for each bedroom, so the size and the rent are those of one room in it.
_LEAST_M2_A_BEDROOM = 11
_LINES_NAMED = 5
_FEATURE_RANKS = {feature.value: rank for rank, feature in enumerate(Feature)}
_KEPT = frozenset((*FIELDS, "price", "rent_period"))

_parse_title = lru_cache(maxsize=8192)(parse_title)


class Completer:
    def __init__(self, options: ImportOptions, *, is_own_format: bool) -> None:
        self._options = options
        self._is_own_format = is_own_format
        self._shortened: Counter[str] = Counter()
        self._masked = 0
        self._unfair: list[int] = []

    def complete(self, draft: Draft) -> None:
        """Everything but the rent, whose period and currency may depend on the other rows."""
        facts = draft.facts
        _convert_size(facts)
        draft.identity = identity_of(facts)
        self._guess(draft)
        _name_unit(draft)
        if "features" in facts:
            facts["features"] = _tidy_features(facts["features"], keep_order=self._is_own_format)
        self._masked += hide_contacts(facts)
        texts = (facts.get("title"), facts.get("description"), *facts.get("features", ()))
        if any(text and chooses_tenants(text) for text in texts):
            self._unfair.append(draft.line)
        self._shorten(facts)
        self._state_price(facts)
        draft.facts = {name: value for name, value in facts.items() if name in _KEPT}

    def notes(self) -> list[Remark]:
        notes = [remark("shortened", field=name, count=count) for name, count in self._shortened.items()]
        notes += [remark("masked", count=self._masked)] * bool(self._masked)
        lines = ", ".join(map(str, self._unfair[:_LINES_NAMED]))
        return notes + [remark("unfair", count=len(self._unfair), lines=lines)] * bool(self._unfair)

    def _guess(self, draft: Draft) -> None:
        facts = draft.facts
        if self._options.city and not facts.get("city"):
            facts["city"] = self._options.city
        from_title = _parse_title(mask(facts["title"])) if facts.get("title") else {}
        guesses = draft.guesses | from_title
        if "bedrooms" in facts and guesses.get("bedrooms"):
            del guesses["bedrooms"]  # The office's own column has the last word, though it is often blank for a studio.
        bedrooms, size = (facts.get(name) or guesses.get(name) or 0 for name in ("bedrooms", "size_m2"))
        if bedrooms >= 2 and 5 <= size < bedrooms * _LEAST_M2_A_BEDROOM:
            guesses.setdefault("rental_type", "shared")
        draft.guessed = tuple(name for name in guesses if name not in facts and name in _KEPT)
        # A blank in an export is taken at its word.
        blanks = draft.guessed if self._is_own_format else [name for name in guesses if facts.get(name) in (None, ())]
        facts.update({name: guesses[name] for name in blanks})
        draft.guesses = {}

    def _state_price(self, facts: Facts) -> None:
        """Gather what the row's own cells and headings say of its rent, and what its place suggests."""
        if "price" not in facts:
            return
        amount, signs, period = facts["price"]
        stated = facts.pop("currency", None) or facts.get("period_currency") or ()
        currencies = signs if len(signs) == 1 else stated or signs
        local = _currency_of_place(facts.get("city"), facts.get("state"), facts.get("country"))
        facts["price"] = (scaled(amount, facts.get("rent_scale", 1)), currencies, local)
        facts["rent_period"] = period or facts.get("rent_period") or facts["column_period"]

    def _shorten(self, facts: Facts) -> None:
        for name, value in facts.items():
            if isinstance(value, str) and name != "id":
                fitted = fitting_text(name, value)
                if len(fitted) < len(value):
                    facts[name] = fitted
                    self._shortened[name] += 1
            elif name in ("features", "metro_lines") and len(",".join(value)) + 2 > _WIDTHS[name]:
                facts[name] = _fitting_tags(value, _WIDTHS[name])
                self._shortened[name] += 1


_currency_of_place = lru_cache(maxsize=8192)(places.currency_of_place)


def fitting_text(name: str, text: str) -> str:
    fitted = text[: _WIDTHS.get(name)]
    if name in _TEXTS and len(text) > _TEXT_BYTES // 4:
        fitted = text.encode()[:_TEXT_BYTES].decode(errors="ignore")
    return fitted.rstrip() if len(fitted) < len(text) else text


def fitting_features(tags: tuple[str, ...]) -> tuple[str, ...]:
    return _fitting_tags(_tidy_features(tags, keep_order=False), _WIDTHS["features"])


def _convert_size(facts: Facts) -> None:
    if "size" in facts:
        value, unit = facts["size"]
        unit = unit or facts.get("size_unit") or facts["column_size_unit"]
        facts["size_m2"] = round(value * SQUARE_METRES[unit], 2) or None


def _name_unit(draft: Draft) -> None:
    """A listing has no field for a unit's number, so it ends the address, and the title where there is none."""
    facts = draft.facts
    if unit := facts.get("unit"):
        building = facts.get("compound") or facts.get("address") or facts.get("title") or ""
        if not building:  # A bare "4B" will do for a new listing, but replaces no name that is stored.
            draft.guessed += ("title", "address")
        facts["title"] = facts.get("title") or f"{building} {unit}".strip()
        facts["address"] = f"{facts.get('address') or building} {unit}".strip()


@lru_cache(maxsize=8192)
def _tidy_features(tags: tuple[str, ...], *, keep_order: bool) -> tuple[str, ...]:
    implied = (Feature.PETS.value,) if Feature.CATS in tags or Feature.DOGS in tags else ()
    tidy = dict.fromkeys(tag for tag in (*tags, *implied) if is_public(tag))
    # Sorted, so that moving a column changes no listing.
    return tuple(tidy if keep_order else sorted(tidy, key=_searchable_first))


def _searchable_first(tag: str) -> tuple[int, str]:
    return _FEATURE_RANKS.get(tag, len(_FEATURE_RANKS)), tag


def _fitting_tags(tags: tuple[str, ...], width: int) -> tuple[str, ...]:
    """As many as fit, with those that renters can search for first."""
    kept: list[str] = []
    used = 1
    for tag in sorted(tags, key=_searchable_first):
        if used + len(tag) + 1 <= width:
            kept.append(tag)
            used += len(tag) + 1
    return tuple(kept)
