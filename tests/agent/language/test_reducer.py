from agent.language.reading import Operation
from agent.language.reducer import apply_operations
from agent.listings.criteria import Criteria

PORTLAND = Criteria(city="Portland", state="OR", areas=("Pearl",), not_areas=("Lents",), rent_max=2000, soft=("areas",))


def test_a_new_city_clears_what_belonged_to_the_old_one():
    assert apply_operations(PORTLAND, [Operation("set", "city", "Denver")]) == Criteria(city="Denver", rent_max=2000)


def test_the_same_city_clears_nothing():
    assert apply_operations(PORTLAND, [Operation("set", "city", "Portland")]) == PORTLAND


def test_of_two_bounds_that_cross_the_newer_stays():
    between = Criteria(rent_min=1000, rent_max=2000)
    assert apply_operations(between, [Operation("set", "rent_min", 2500)]) == Criteria(rent_min=2500)
    assert apply_operations(between, [Operation("set", "rent_max", 800)]) == Criteria(rent_max=800)


def test_nothing_is_both_wanted_and_refused():
    after = apply_operations(PORTLAND, [Operation("add", "areas", "Lents"), Operation("add", "not_areas", "Pearl")])
    assert (after.areas, after.not_areas) == (("Lents",), ("Pearl",))


def test_a_dropped_condition_is_no_longer_soft():
    wish = Criteria(features=("gym",), soft=("gym",))
    assert apply_operations(wish, [Operation("remove", "features", "gym")]) == Criteria()


def test_adding_twice_adds_once():
    assert apply_operations(Criteria(), [Operation("add", "features", "gym")] * 2).features == ("gym",)


def test_clear_with_no_key_starts_over():
    assert apply_operations(PORTLAND, [Operation("clear"), Operation("set", "count", 3)]) == Criteria(count=3)
