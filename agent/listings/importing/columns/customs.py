"""How things are written where a file is from."""

from collections.abc import Sequence

from agent.listings.importing.columns.column import Column, having
from agent.listings.importing.options import DateOrder, ImportOptions
from agent.listings.importing.values import money, places
from agent.listings.importing.vocabulary import lexicon


def date_order(columns: Sequence[Column], options: ImportOptions) -> DateOrder | None:
    """Month first in the US, and day first wherever else a file is from. Canada and China write both."""
    currencies = set(_currencies(columns, options))
    if currencies == {"USD"}:
        return "mdy"
    return "dmy" if currencies and not currencies & {"USD", "CAD", "CNY", "PHP"} else None


def counts_living_room(columns: Sequence[Column], options: ImportOptions) -> bool:
    """Whether "3 rooms" has two bedrooms, as in Berlin, and not three, as in Madrid."""
    custom = lexicon("places.living_room_counted")
    names = (
        cell for role in ("city", "state", "country") for column in having(columns, role) for cell in column.sample
    )
    currencies = [code for code in _currencies(columns, options) if code != "EUR"]  # The euro's countries differ.
    signs = sum(name in custom for name in (*names, options.city or "", *currencies))
    return signs > len(currencies) / 2


def _currencies(columns: Sequence[Column], options: ImportOptions) -> list[str]:
    """One for each sampled cell that points to a currency."""
    cities = [cell for column in having(columns, "city") for cell in column.sample]
    prices = (*having(columns, "rent"), *having(columns, "currency"))
    signs = (money.currencies_in(cell) for column in prices for cell in (column.name, *column.sample))
    found = [places.currency_of_city(city) for city in (*cities, options.city or "")]
    found += [codes[0] for codes in signs if codes and not (codes[0] == "USD" and codes[1:])]
    return [code for code in (*found, options.currency) if code]
