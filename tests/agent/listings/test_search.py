from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent.listings.criteria import Criteria
from agent.listings.inventory import Inventory
from agent.listings.search import Search
from agent.listings.tradeoffs import trade_offs
from tests.flats import FLATS, austin, beijing, change, stock

TODAY = date(2027, 1, 4)


@pytest.fixture
def search_of(any_database):
    with any_database.read() as connection:

        def search_of(flats=FLATS):
            stock(any_database, flats)
            return Search(connection, Inventory(connection, 1), TODAY)

        yield search_of


def numbers(search, **criteria):
    return [int(match.listing.id[3:]) for match in search.find(Criteria(count=10, **criteria)).page]


def test_each_condition_keeps_the_flats_that_meet_it_and_unknown_values_fail(search_of):
    search = search_of()
    for criteria, expected in [
        ({"rent_min": 3600, "rent_max": 5000}, [2, 3, 4, 6]),
        ({"bedrooms_max": 1}, [6]),
        ({"areas": ("海淀", "望京")}, [2, 3]),
        ({"not_areas": ("望京", "海淀区")}, [1, 4, 5, 6]),
        ({"orientation": ("south", "west")}, [1, 3, 5]),
        ({"not_orientation": ("north",)}, [2, 3, 5]),
        ({"metro_max_m": 800}, [1]),
        ({"features": ("elevator", "balcony")}, [3]),
        ({"not_features": ("elevator",)}, [2, 4, 5, 6]),
    ]:
        assert numbers(search, city="北京", **criteria) == expected, criteria


def test_pets_cover_cats_unless_the_listing_names_only_dogs(search_of):
    search = search_of()
    assert numbers(search, city="Austin", features=("cats",)) == [1, 3]
    assert numbers(search, city="Austin", features=("dogs",)) == [3]


def test_condition_that_the_city_has_no_data_for_filters_nothing(search_of):
    search, criteria = search_of(), Criteria(city="Austin", orientation=("south",), features=("gym", "parking"))
    assert [match.listing.id for match in search.find(criteria).page] == ["AU-2"]
    assert [condition.values for condition in search.unusable(criteria)] == [("south",), ("gym",)]


def test_wishes_rank_and_do_not_filter(search_of):
    wishes = {"features": ("pets", "balcony"), "soft": ("pets", "balcony"), "keywords": ("QUIET",)}
    assert numbers(search_of(), city="Austin", **wishes) == [3, 1, 2, 4, 5, 6, 7, 8, 9]


def test_whole_flats_come_before_rooms(search_of):
    assert numbers(search_of([austin(1, 600, rental_type="shared"), austin(2, 1500)]), bedrooms_min=2) == [2, 1]


def test_sort_puts_unknown_values_last(search_of):
    assert numbers(search_of(), city="北京", sort="metro_asc")[:3] == [1, 2, 3]


def test_wildcards_and_quotes_in_a_wish_are_text(search_of):
    search = search_of([austin(1, 1000), austin(2, 1000, description="100% quiet")])
    assert numbers(search, keywords=("%",)) == [2, 1]
    assert numbers(search, areas=("x' OR '1'='1",)) == []


def test_flat_is_on_offer_again_on_the_day_its_lease_ends(search_of, any_database):
    search = search_of([austin(1, 1000), austin(2, 1000), austin(3, 1000, status="let")])
    change(any_database, "AU-1", let_until=TODAY)
    change(any_database, "AU-2", let_until=date(2027, 1, 5))
    assert numbers(search) == [1]


def test_spellings_of_one_place_are_one_place(search_of):
    search = search_of([beijing(1, 3000), beijing(2, 3000, city="北京市", district="朝阳区")])
    assert numbers(search, city="北京", areas=("朝阳",)) == [1, 2]


def test_budget_is_raised_by_the_least_round_amount_that_finds_a_flat(search_of):
    offers = trade_offs(search_of(), Criteria(city="北京", rent_max=5020, orientation=("west",)))
    assert [(offer.extra_rent, offer.count) for offer in offers] == [(300, 1), (0, 5)]


CRITERIA = st.builds(
    Criteria,
    city=st.just("北京"),
    rent_min=st.none() | st.integers(2000, 4000),
    rent_max=st.none() | st.integers(1000, 6000),
    bedrooms_min=st.none() | st.integers(0, 3),
    orientation=st.sampled_from([(), ("south",), ("northwest",)]),
    metro_max_m=st.none() | st.integers(100, 2000),
    features=st.sampled_from([(), ("elevator",), ("balcony", "dogs")]),
)


def fits(flat, criteria):
    return (
        flat.city == criteria.city
        and flat.status == "available"
        and (criteria.rent_min or 0) <= flat.rent <= (criteria.rent_max or flat.rent)
        and flat.bedrooms >= (criteria.bedrooms_min or 0)
        and (not criteria.orientation or bool(set(criteria.orientation) & set(flat.orientation)))
        and (criteria.metro_max_m is None or (flat.metro_m is not None and flat.metro_m <= criteria.metro_max_m))
        and set(criteria.features) <= set(flat.features)
    )


def test_counts_are_true_and_no_search_is_a_dead_end(search_of):
    search = search_of()

    @settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(CRITERIA)
    def check(criteria):
        expected = [flat.id for flat in FLATS if fits(flat, criteria)]
        results = search.find(criteria)
        assert (results.total, [match.listing.id for match in results.page]) == (len(expected), expected[:5])
        if not expected:
            offers = trade_offs(search, criteria)
            assert offers
            assert all(0 < offer.count == sum(fits(flat, offer.criteria) for flat in FLATS) for offer in offers)

    check()
