import json

import pytest

from agent.language.chat_model import ChatModel
from agent.language.grammar.reader import GrammarReader
from agent.language.model_reader import ModelReader
from agent.language.reading import Intent
from agent.listings.criteria import Criteria
from tests.agent.language.renter import PLACES, Renter, bedrooms
from tests.scripted_model import Fail, Say


@pytest.fixture
def renter(server):
    return Renter(reader=ModelReader(GrammarReader(PLACES), ChatModel(server.settings())))


def answer(*claims, intent="search"):
    operations = [dict(zip(("quote", "verb", "key", "value"), claim, strict=True)) for claim in claims]
    return Say({"intent": intent, "operations": operations})


def test_no_call_is_made_when_the_grammar_reads_everything(server, renter):
    assert renter.say("2 bed in Denver under 1800").model_calls == 0
    assert server.requests == []


@pytest.mark.parametrize(
    ("text", "claim", "added"),
    [
        ("I need to stash a motorbike", ("stash a motorbike", "add", "features", "parking"), {"features": ["parking"]}),
        ("我膝盖疼", ("膝盖疼", "add", "features", "elevator"), {"features": ["elevator"], "soft": ["elevator"]}),
        ("I need a pottery kiln", ("a Pottery Kiln", "add", "keywords", "kiln"), {"keywords": ["kiln"]}),
        ("I crave total privacy", ("total privacy", "set", "rental_type", "whole"), {"rental_type": "whole"}),
        ("the hydepark side", ("hydepark", "add", "areas", "Hyde Park"), {"areas": ["Hyde Park"]}),
    ],
)
def test_the_model_adds_what_the_grammar_left(server, renter, text, claim, added):
    server.script(answer(claim))
    reading = renter.say(f"Austin, {text}")
    assert renter.criteria.stated() == {"city": "Austin", **added}
    assert (reading.intent, reading.model_calls) == (Intent.SEARCH, 1)


def test_a_number_comes_from_the_quote_and_never_from_the_model(server, renter):
    server.script(answer(("my wallet screams past 1.4k", "set", "rent_max", "20000")))
    assert renter.say("my wallet screams past 1.4k").unread == ()
    assert renter.criteria.stated() == {"rent_max": 1400}


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("near the zoo", ("under 20000", "set", "rent_max", "20000")),
        ("near the zoo", ("near the zoo", "set", "rent_max", "20000")),
        ("near the zoo", ("near the zoo", "add", "features", "balcony")),
        ("near the zoo", ("near the zoo", "set", "city", "Austin")),
        ("near the zoo", ("near the zoo", "clear", "bedrooms_min", "")),
        ("near the zoo", ("near the zoo", "set", "status", "let")),
        ("near the zoo", ("", "add", "keywords", "zoo")),
        ("my flight 1450 lands late", ("flight 1450", "set", "rent_max", "1450")),
        ("does it fit a motorbike?", ("a motorbike", "add", "features", "parking")),
        ("I don't own a motorbike", ("a motorbike", "add", "features", "parking")),
        ("my landlord is a nightmare", ("a nightmare", "add", "keywords", "nightmare")),
        ("I want a christian vibe", ("christian vibe", "add", "keywords", "christian")),
    ],
)
def test_a_claim_that_the_words_do_not_bear_out_changes_nothing(server, renter, text, claim):
    server.script(answer(claim))
    reading = renter.say(f"2 bed in Denver, {text}")
    assert renter.criteria.stated() == {"city": "Denver", **bedrooms(2)}
    assert reading.unread


def test_what_the_grammar_read_holds_whatever_the_model_says(server, renter):
    text = "Denver under 1800, though my wallet weeps at 1500"
    server.script(answer((text, "set", "rent_min", "1800"), (text, "set", "rent_max", "1500"), intent="thanks"))
    assert renter.say(text).intent is Intent.SEARCH
    assert renter.criteria.stated() == {"city": "Denver", "rent_max": 1800}


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("my wallet won't stretch past that", ("clear", "rent_max", "")),
        ("再多我就掏不起了", ("clear", "rent_max", "")),
        ("I won't leave my motorbike on the street", ("remove", "features", "parking")),
        ("my motorbike is green", ("add", "features", "parking")),
        ("there's 9000 sitting in the bank vault", ("set", "rent_max", "9000")),
        ("my lodger snores", ("set", "rental_type", "shared")),
    ],
)
def test_the_model_cannot_loosen_what_the_renter_stated_earlier(server, renter, text, claim):
    renter.say("whole flat in Denver under 1800 with parking")
    stated = renter.criteria
    server.script(answer((text, *claim)))
    assert renter.say(text).model_calls == 1
    assert renter.criteria == stated


def test_the_model_may_drop_a_condition_that_the_renter_waves_away(server, renter):
    renter.say("Denver with parking")
    server.script(answer(("forget the motorbike", "remove", "features", "parking")))
    renter.say("forget the motorbike")
    assert renter.criteria.features == ()


def test_small_talk_is_not_reported_as_unread(server, renter):
    server.script(answer(intent="thanks"))
    reading = renter.say("dreadful weather")
    assert (reading.intent, reading.unread) == (Intent.THANKS, ())


@pytest.mark.parametrize("text", ["2 bed with a kiln", "does it have a kiln?"])
def test_a_wish_or_question_that_the_model_misses_stays_unread(server, renter, text):
    server.script(answer())
    assert renter.say(text).unread == ("kiln",)


@pytest.mark.parametrize("intent", ["yes", "cancel", "delete_my_data", "nonsense"])
def test_a_models_guess_never_confirms_cancels_or_deletes(server, renter, intent):
    server.script(answer(intent=intent))
    assert renter.say("hunky-dory", awaiting="confirmation").intent is Intent.UNKNOWN


def test_a_malformed_answer_gets_one_repair(server, renter):
    server.script(Say({"wishes": []}), answer(("a kiln", "add", "keywords", "kiln")))
    assert renter.say("I need a kiln").model_calls == 2
    assert renter.criteria.keywords == ("kiln",)
    assert "operations: Field required" in server.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("reply", "calls"), [(Say("I love flats!"), 2), (Say(""), 2), (Say('{"a":' * 5000), 2), (Fail(503), 1)]
)
def test_the_stated_conditions_hold_when_the_model_fails(server, renter, reply, calls):
    server.otherwise = reply
    reading = renter.say("2 bed in Denver with a kiln")
    assert (reading.model_calls, reading.unread) == (calls, ("kiln",))
    assert renter.criteria.stated() == {"city": "Denver", **bedrooms(2)}


@pytest.mark.parametrize("filling", ['窑"\\', "kiln ", "🏺\x01"])
def test_a_request_stays_under_8000_characters_however_long_the_conversation(server, renter, filling):
    long = filling * 5000
    renter.criteria = Criteria(keywords=(long,))
    server.otherwise = Say(long)
    renter.say(f"zzz {long}", recent=(long,) * 30, summary=long)
    assert len(server.requests) == 2
    assert all(len(json.dumps(request)) < 8000 for request in server.requests)
    assert "json" in server.requests[0]["messages"][0]["content"]
