from agent.graphs.memory import Memory
from agent.listings.criteria import Criteria


def test_a_checkpoint_that_holds_one_former_search_can_still_be_undone():
    stored = {"criteria": {"city": "Austin", "rent_max": 1500}, "former": {"city": "Austin"}}
    assert Memory.model_validate(stored).past == (Criteria(city="Austin"),)


def test_what_was_started_over_does_not_come_back_weeks_later(agency):
    agency.say("2 bedroom in Austin under 1500 with parking")
    agency.say("forget everything")
    agency.wait(days=30)
    assert agency.say("a studio").criteria == {"bedrooms_min": 0, "bedrooms_max": 0}


def test_a_need_is_the_renters_own_and_lasts_until_they_say_so(agency):
    hostile = agency.say("Austin, no wheelchairs or service dogs in my building")
    assert (hostile.text.startswith("Every home here is open"), hostile.criteria) == (True, {"city": "Austin"})
    assert "Needs" not in agency.say("my preferences").text
    agency.say("I have a voucher")
    assert "Needs: a housing voucher" in agency.say("my preferences").text
    agency.say("I no longer have a voucher")
    assert "Needs" not in agency.say("my preferences").text
