"""Naming the flats on show, and asking about them."""

import pytest

from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, beijing, change, stock


@pytest.mark.parametrize(
    ("before", "question", "answer"),
    [
        ("is the first one furnished?", "which one is cheapest?", "5. Elm Court"),
        ("is the fifth one furnished?", "which is cheaper, the first or the second?", "2. Birch Court"),
        ("compare the first and third", "which is cheaper?", "1. Alder Court"),
    ],
)
def test_which_is_cheaper_is_answered_among_the_flats_meant_and_moves_no_budget(agency, before, question, answer):
    criteria = agency.say(AUSTIN_SEARCH).criteria
    agency.say(before)
    reply = agency.say(question)
    assert (reply.text.splitlines()[0], reply.criteria) == (answer, criteria)


def test_two_positions_are_compared_whichever_flat_was_in_focus(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say("are pets allowed in the second one?")
    text = agency.say("compare the first and third").text
    assert ["Alder" in text, "Birch" in text, "Cedar" in text] == [True, False, True]


def test_which_has_a_feature_is_asked_of_every_flat_on_show(agency):
    agency.say(BEIJING_SEARCH)
    agency.say("第二套多大")
    assert agency.say("哪个有电梯").text.count("有电梯：是") == 2


def test_a_question_that_only_the_text_can_answer_gets_its_sentence_or_a_plain_no(agency):
    change(agency.database, "AU-2", description="Free parking. A quiet top floor. Ask for Sam.")
    agency.say(AUSTIN_SEARCH)
    assert "Quiet: “A quiet top floor.”\n" in agency.say("is the second one quiet?").text
    assert "Park: the listing doesn't say" in agency.say("is it near a park?").text


@pytest.mark.parametrize("name", ["Lamar and Panther", "the Panther one"])
def test_a_flat_is_booked_by_a_part_of_its_title(agency, name):
    change(agency.database, "AU-3", title="Two BR Lamar and Panther")
    agency.say(AUSTIN_SEARCH)
    agency.say("how big is the first one?")
    assert "(AU-3)" in agency.say(f"book a viewing of {name} tomorrow at 3pm").text


def test_a_name_that_fits_no_flat_does_not_book_the_one_in_focus(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say("how big is the first one?")
    assert agency.say("book a viewing of Zanzibar Towers tomorrow at 3pm").text.startswith("Which flat do you mean?")
    draft = agency.say("the second one").text
    assert ["(AU-2)" in draft, "15:00" in draft] == [True, True]


@pytest.mark.parametrize("searches", [[], [BEIJING_SEARCH, "第一套多大"]])
def test_booking_a_compound_that_is_not_on_show_offers_its_flats_and_keeps_the_time(agency, searches):
    stock(agency.database, [beijing(number, 9000, compound="望湖雅居") for number in (11, 12)])
    standing = [agency.say(text).criteria for text in searches]
    offer = agency.say("预约望湖雅居明天下午三点看房")
    assert offer.matches == ["BJ-11", "BJ-12"]
    assert standing == [offer.criteria] * len(searches)
    draft = agency.say("第二套").text
    assert ["(BJ-12)" in draft, "15:00" in draft] == [True, True]


@pytest.mark.parametrize(
    ("description", "flat"),
    [("the one with pets and a balcony", "AU-3"), ("the 2 bed at 1400", "AU-2"), ("the 1200 one", "AU-5")],
)
def test_a_flat_is_booked_by_a_description_that_fits_it_alone(agency, description, flat):
    agency.say(AUSTIN_SEARCH)
    assert f"({flat})" in agency.say(f"book {description} tomorrow at 3pm").text


@pytest.mark.parametrize("description", ["the one with pets", "the one with the pool", "the two bedroom"])
def test_a_description_that_fits_several_flats_or_none_books_none(agency, description):
    agency.say(AUSTIN_SEARCH)
    agency.say("how big is the second one?")
    assert agency.say(f"book {description} tomorrow at 3pm").text.startswith("Which flat do you mean?")


@pytest.mark.parametrize("opening", ["the one with parking is nice but", "which is cheaper?"])
def test_a_flat_that_is_only_mentioned_is_not_the_one_booked(agency, opening):
    agency.say(AUSTIN_SEARCH)
    assert "(AU-3)" in agency.say(f"{opening} book the third one tomorrow at 3pm").text


@pytest.mark.parametrize(("question", "count"), [("do 1 and 3 allow pets?", 2), ("do any of these allow pets?", 5)])
def test_a_question_about_several_flats_is_answered_for_each(agency, question, count):
    criteria = agency.say(AUSTIN_SEARCH).criteria
    agency.say("how big is the second one?")
    answer = agency.say(question)
    assert (answer.text.count("Pets allowed:"), answer.criteria) == (count, criteria)


def test_cheaper_than_a_flat_on_show_leaves_that_flat_out(agency):
    agency.say(AUSTIN_SEARCH)
    assert agency.say("anything cheaper than the second one?").matches == ["AU-5", "AU-7"]


@pytest.mark.parametrize(
    ("row", "question", "answer"),
    [
        ({"description": "Sunny. No pets."}, "are cats allowed in the fifth one?", "Cats allowed: “No pets.”"),
        ({"description": "Sunny. Unfurnished."}, "is the fifth one furnished?", "Furnished: “Unfurnished.”"),
        ({"features": ("无电梯",)}, "第五套有电梯吗", "是否有电梯：“无电梯”"),
        ({"features": ("no_fee",)}, "第五套有中介费吗", "中介费：免收"),
        ({"description": "Minimum lease 6 months."}, "how long is the lease on the fifth one?", "“Minimum lease 6"),
        ({"features": ("pets", "dogs"), "description": "No dogs."}, "does the fifth one allow dogs?", "yes, but its"),
        ({"features": ("parking",), "description": "No gym. Free parking."}, "has the fifth one parking?", ": yes\n"),
        ({"features": ("pets", "cats"), "description": "Cats, no dogs."}, "does the fifth one take cats?", ": yes\n"),
        ({"deposit": "$300"}, "what does it cost to move in to the fifth one?", "Deposit: $300"),
    ],
)
def test_what_no_column_answers_is_quoted_from_the_listing(agency, row, question, answer):
    change(agency.database, "AU-5", **row)
    agency.say(AUSTIN_SEARCH)
    assert answer in agency.say(question).text


def test_flats_that_tie_are_both_the_answer(agency):
    change(agency.database, "AU-2", rent=1500)
    agency.say(AUSTIN_SEARCH)
    assert agency.say("which is cheaper, the first or the second?").text.count("$1,500") == 2


def test_an_id_names_its_flat_though_it_is_not_on_show(agency):
    stock(agency.database, [beijing(20, 3000).model_copy(update={"id": "5668272551"})])
    agency.say(AUSTIN_SEARCH)
    assert agency.say("tell me about au-8").text.startswith("Hazel Court")
    assert agency.say("tell me about 5668272551").text.startswith("青禾苑20号")
    assert agency.say("介绍一下BJ-7").text == "这套房已经不可租了。"
    assert "青禾苑7号" not in agency.say("compare BJ-7 and AU-1").text


@pytest.mark.parametrize("message", ["is AU-99 still available?", "book a viewing of AU-99 tomorrow at 3pm"])
def test_an_id_that_no_listing_has_is_not_taken_for_the_flat_in_focus(agency, message):
    agency.say(AUSTIN_SEARCH)
    agency.say("tell me about the first one")
    assert agency.say(message).text.startswith("I can't find that listing")


def test_words_that_choose_tenants_reach_no_renter(agency):
    text = "Ideal for a Christian couple, no children. Big yard. No Section 8."
    change(agency.database, "AU-1", title="Adults only", description=text, features=("限女生", "cellar"))
    seen = agency.say(AUSTIN_SEARCH).text + agency.say("tell me about the first one").text
    seen += agency.say("does it take section 8?").text
    assert [word for word in ("Adults", "Christian", "children", "No Section", "限女生") if word in seen] == []
    assert all(kept in seen for kept in ("1. 1 Alder St", "Big yard.", "cellar"))


@pytest.mark.parametrize(
    "before",
    [["compare 1 and 3"], ["compare 1 and 3", "which is bigger?"], ["how big is the first one?", "and the third one?"]],
)
@pytest.mark.parametrize("flat", ["the cheaper one", "the cheaper of the two"])
def test_the_cheaper_one_is_among_the_flats_being_compared(agency, before, flat):
    for message in (AUSTIN_SEARCH, *before):
        agency.say(message)
    assert "(AU-1)" in agency.say(f"book a viewing of {flat} tomorrow at 3pm").text


def test_these_two_are_the_last_two_asked_about(agency):
    for message in (BEIJING_SEARCH, "第二套多大", "第四套多大"):
        agency.say(message)
    text = agency.say("这两套对比一下").text
    assert [f"青禾苑{number}号" in text for number in (1, 2, 3, 4)] == [False, True, False, True]


@pytest.mark.parametrize("message", ["第一套不如第三套，明天下午3点看第三套", "第三套不错，明天下午3点看这套"])
def test_the_flat_that_is_preferred_is_the_one_booked(agency, message):
    agency.say(BEIJING_SEARCH)
    assert "BJ-3" in agency.say(message).text


def test_a_position_on_an_earlier_page_is_asked_about_and_not_guessed(agency):
    agency.say(BEIJING_SEARCH)
    assert agency.say("明天下午3点看上一页的第二套").text.startswith("您指的是哪一套")
