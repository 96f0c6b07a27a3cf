import pytest

from tests.flats import AUSTIN_SEARCH, LEASE, austin, stock


def watch(agency, search=AUSTIN_SEARCH):
    agency.say(search, "BO")
    agency.say("tell me when there is one", "BO")


def test_flat_that_is_let_and_then_freed_is_news(any_agency):
    watch(any_agency)
    any_agency.click("approve", any_agency.ask_for(LEASE))
    any_agency.click("approve", any_agency.ask_for("end my lease", search=None))
    assert ["Alder Court" in alert.text for alert in any_agency.inbox["BO"]] == [True]


def test_flat_whose_lease_runs_out_is_news_on_that_day(agency):
    agency.click("approve", agency.ask_for("I'll take the first one from 2027-01-05 for 1 month"))
    watch(agency)
    agency.wait(days=31)
    assert agency.inbox["BO"] == []
    agency.wait(days=1)
    assert "Alder Court" in agency.news("BO").text


def test_alert_is_in_the_order_of_its_search(any_agency):
    watch(any_agency, "3 bedroom in Austin, cheapest first")
    stock(any_agency.database, [austin(20 + n, 3000 - 100 * n, bedrooms=3) for n in range(7)])
    any_agency.work()
    shown = [choice.id for choice in any_agency.news("BO").reply.choices if choice.id.startswith("book")]
    assert shown == [f"book:AU-{number}" for number in (26, 25, 24, 23, 22)]


def test_one_change_brings_one_message_however_many_of_a_renters_searches_it_meets(any_agency):
    watch(any_agency, "3 bedroom in Austin under 900")
    watch(any_agency, "3 or 4 bedrooms in Austin under 950")
    stock(any_agency.database, [austin(20, 700, bedrooms=3), austin(21, 920, bedrooms=4)])
    any_agency.work()
    [news] = any_agency.inbox["BO"]
    assert news.text.startswith("2 new flats")
    assert sorted(news.verbs) == ["book", "book", "unwatch", "unwatch"]


@pytest.mark.parametrize("words", ["please don't message me anymore", "I found a place, you can stop", "别再给我发了"])
def test_an_alert_is_stopped_in_plain_words(agency, words):
    watch(agency)
    agency.say(words, "BO")
    stock(agency.database, [austin(20, 700)])
    agency.work()
    assert agency.inbox["BO"] == []


def test_naming_one_alert_stops_no_other(agency):
    watch(agency)
    watch(agency, "北京 两居")
    assert agency.say("stop the Austin alert", "BO").verbs.count("unwatch") == 2
