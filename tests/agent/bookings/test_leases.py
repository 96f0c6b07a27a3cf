import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from agent.storage.database import Database
from tests.flats import AUSTIN_SEARCH, LEASE, VIEWING, austin, change, stock


def leased(agency):
    agency.click("approve", agency.ask_for(LEASE))


def on_offer(agency):
    return "AU-1" in agency.say(AUSTIN_SEARCH, "ZED").matches


def test_lease_is_written_at_the_rent_on_the_card_and_the_flat_leaves_the_search_until_it_ends(any_agency):
    leased(any_agency)
    [lease] = any_agency.rows("bookings")
    assert (lease["kind"], lease["starts"], lease["ends"], lease["rent"]) == ("lease", "2027-03-01", "2028-03-01", 1500)
    assert not on_offer(any_agency)
    any_agency.wait(days=421)
    assert not on_offer(any_agency)
    any_agency.wait(days=1)
    assert on_offer(any_agency)


def test_lease_can_be_asked_for_with_buttons_alone(agency):
    seen = agency.say(AUSTIN_SEARCH)
    for button in ("details", "rent", "Mon 1 Feb 2027", "6 months"):
        seen = agency.press(seen, button)
    assert "Mon 1 Feb 2027 to Sat 31 Jul 2027" in seen.text
    assert "confirm" in seen.verbs


@pytest.mark.parametrize(
    ("words", "dates"),
    [
        ("I'd like to rent the first one from September 1 to February 15", ("2027-09-01", "2028-02-16")),
        ("我要租第一套，3月1日到8月31日", ("2027-03-01", "2027-09-01")),
    ],
)
def test_lease_can_be_given_by_its_first_and_last_day(agency, words, dates):
    agency.click("approve", agency.ask_for(words))
    assert [(lease["starts"], lease["ends"]) for lease in agency.rows("bookings")] == [dates]


def test_lease_in_chinese_asks_only_for_the_term(agency):
    agency.say("北京两居")
    assert "租几个月" in agency.say("我要租第一套，3月1日入住").text
    assert "2027年3月1日 周一 至 2028年2月29日" in agency.say("一年").text


@pytest.mark.parametrize(
    ("request_text", "why"),
    [
        ("I'll take the first one from 2026-03-01 for 12 months", "has passed"),
        ("I'll take Fir Court from 2027-03-01 for 12 months", "isn't free until Tue 1 Jun 2027"),
        ("I'll take the first one from 2027-03-01 for 15 years", "1 to 120 months"),
        ("I'll take the first one from 2099-03-01 for 12 months", "10 years ahead"),
    ],
)
def test_impossible_lease_is_refused_with_the_reason(agency, request_text, why):
    agency.say(f"{AUSTIN_SEARCH}, show me 10")
    refusal = agency.say(request_text)
    assert why in refusal.text
    assert "confirm" not in refusal.verbs


def test_approval_closes_overlapping_leases_and_viewings_and_offers_similar_flats(agency):
    ours, overlapping = (
        agency.ask_for(LEASE),
        agency.ask_for("I'll take the first one from 2028-02-29 for 3 months", "BO"),
    )
    after, viewing = (
        agency.ask_for("I'll take the first one from 2028-03-01 for 3 months", "CY"),
        agency.ask_for(VIEWING, "DI"),
    )
    agency.click("approve", ours)
    assert [agency.status(request) for request in (overlapping, after, viewing)] == ["failed", "pending", "failed"]
    for renter in ("BO", "DI"):
        assert "Birch Court" in agency.news(renter).text
    agency.click("approve", after)
    assert agency.status(after) == "approved"


def test_tenants_own_viewing_survives_their_lease(agency):
    viewing = agency.ask_for(VIEWING)
    leased(agency)
    agency.click("approve", viewing)
    assert agency.status(viewing) == "approved"


def test_flat_that_is_never_free_is_said_to_be_gone(agency):
    change(agency.database, "AU-1", available_from=date.max)
    assert "no longer on offer" in agency.press(agency.press(agency.say(AUSTIN_SEARCH), "details"), "rent").text


def test_renter_who_was_to_see_the_flat_hears_that_it_is_let(agency):
    agency.click("approve", agency.ask_for(VIEWING, "BO"))
    leased(agency)
    assert "has just been let" in agency.news("BO").text


def test_lease_that_has_not_begun_is_cancelled_by_a_card(agency):
    leased(agency)
    request = agency.ask_for("I want to end my lease", search=None)
    assert not on_offer(agency)
    agency.click("approve", request)
    assert [booking["status"] for booking in agency.rows("bookings")] == ["cancelled"]
    assert on_offer(agency)


def test_running_lease_is_shortened_by_a_card(agency):
    leased(agency)
    agency.wait(days=100)
    assert "which day" in agency.say("I want to end my lease").text
    agency.click("approve", agency.ask_for("2027-05-01", search=None))
    assert [(booking["status"], booking["ends"]) for booking in agency.rows("bookings")] == [
        ("confirmed", "2027-05-01")
    ]
    assert not on_offer(agency)
    agency.wait(days=17)
    assert on_offer(agency)


def test_approvals_racing_in_separate_processes_let_each_flat_once(any_database, any_url, open_agency):
    """Each thread has its own connections and workers, so only the database stands between them."""
    stock(any_database, [austin(number, 1000) for number in range(10, 20)])
    databases = [Database(any_url) for _ in range(3)]
    agencies = [open_agency(database) for database in databases]
    agency, start = agencies[0], threading.Barrier(len(agencies))

    def approve(own, request):
        start.wait()
        own.click("approve", request)

    with ThreadPoolExecutor(len(agencies)) as pool:
        for _ in range(10):
            rivals = [
                agency.ask_for(f"I'll take the first one from 2027-0{n + 3}-01 for 6 months", f"R{n}") for n in range(3)
            ]
            list(pool.map(approve, agencies, rivals))
            agency.work()
            assert sorted(map(agency.status, rivals)) == ["approved", "failed", "failed"]
    assert sorted(booking["listing_id"] for booking in agency.rows("bookings")) == [f"AU-{n}" for n in range(10, 20)]
    for database in databases:
        database.close()


@pytest.mark.parametrize(("start", "first_is"), [("2027-04-01", "withdrawn"), ("2028-03-01", "pending")])
def test_new_dates_take_the_place_of_a_pending_lease_that_they_overlap(agency, start, first_is):
    first = agency.ask_for(LEASE)
    second = agency.ask_for(f"I'll take the first one from {start} for 12 months", search=None)
    assert (agency.status(first), agency.status(second)) == (first_is, "pending")
    assert ("the request to move in on Mon 1 Mar 2027" in agency.cards[second].text) == (first_is == "withdrawn")


def test_same_lease_twice_makes_one_card(agency):
    first = agency.ask_for(LEASE)
    agency.ask_for(LEASE)
    assert list(agency.cards) == [first]


def test_second_day_to_move_out_takes_the_place_of_the_first(agency):
    leased(agency)
    agency.wait(days=100)
    asked = []
    for day in ("2027-05-01", "2027-06-01"):
        agency.say("I want to end my lease")
        asked.append(agency.ask_for(day, search=None))
    assert list(map(agency.status, asked)) == ["withdrawn", "pending"]


def test_card_to_end_a_lease_allows_for_another_lease(agency):
    leased(agency)
    assert "unless another lease keeps it out" in agency.cards[agency.ask_for("end my lease", search=None)].text
