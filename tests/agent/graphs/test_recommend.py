from pathlib import Path

import pytest
from sqlalchemy import text

from agent.service.errand import Direct
from agent.storage.database import Database
from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, VIEWING, austin, beijing, change, stock


def test_reply_says_what_was_understood_how_many_match_and_shows_five(agency):
    found = agency.say(AUSTIN_SEARCH)
    assert found.text.startswith("7 flats match\nAustin · 2 bed · up to $1,800 a month")
    assert found.matches == ["AU-1", "AU-2", "AU-3", "AU-4", "AU-5"]
    assert "$1,500 a month · deposit $500 · fees $40 a month for water" in found.text
    assert "$300 under budget" in found.text


def test_follow_up_changes_one_condition_and_keeps_the_rest(agency):
    agency.say(BEIJING_SEARCH)
    assert agency.say("要朝南的").matches == ["BJ-1", "BJ-3"]
    assert agency.say("预算改成4000以内").matches == ["BJ-1"]


def test_undo_takes_back_the_last_change_or_the_part_of_it_that_is_named(agency):
    first = agency.say(BEIJING_SEARCH).criteria
    agency.say("Austin, with parking")
    assert agency.say("undo that").criteria == first
    agency.say("预算改成4000以内，要朝南的")
    assert agency.say("预算改回去").criteria == first | {"orientation": ["south"]}


def test_undo_does_not_bring_back_what_the_renter_had_forgotten(agency):
    agency.say(AUSTIN_SEARCH)
    agency.say("start over")
    agency.say("forget my preferences")
    assert agency.say("undo").criteria == {}


def test_city_is_asked_for_only_when_there_is_a_choice(agency):
    question = agency.say("2 bedroom under 1800")
    assert (question.matches, question.labels) == ([], ["Austin, TX", "北京"])
    assert agency.press(question, "Austin").text.startswith("7 flats match")
    assert agency.say("海淀的两居", user="BO").matches == ["BJ-2"]


def test_office_with_one_city_never_asks_for_it(database, open_agency):
    stock(database, [austin(1, 1000)])
    assert open_agency(database).say("2 bedroom under 1800").matches == ["AU-1"]


def test_office_with_no_listings_says_so(database, open_agency):
    assert "no listings" in open_agency(database).say("2 bedroom under 1800").text


def test_city_with_no_listings_gets_a_plain_answer_and_no_flats_from_elsewhere(agency):
    agency.say(AUSTIN_SEARCH)
    answer = agency.say("what about Denver")
    assert "no listings in Denver" in answer.text
    assert answer.matches == []


def test_name_in_several_states_is_asked_about(agency):
    stock(agency.database, [austin(10, 700, state="MN")])
    question = agency.say(AUSTIN_SEARCH)
    assert question.labels == ["Austin, TX", "Austin, MN"]
    assert agency.press(question, "MN").matches == ["AU-10"]


def test_city_with_listings_only_in_another_state_is_named_with_its_state_and_offered_first(agency):
    answer = agency.say("2 bed in Austin, Minnesota")
    assert ("no listings in Austin, MN" in answer.text, answer.labels[0]) == (True, "Austin, TX")


def test_listings_that_give_no_state_are_found_with_the_rest_of_their_city(agency):
    stock(agency.database, [austin(10, 700, state=None)])
    for user, city in (("AL", "Austin"), ("BO", "Austin, TX")):
        assert agency.say(f"2 bed in {city} under 1000", user=user).matches == ["AU-10"]


def test_district_that_a_stray_listing_gives_as_its_city_is_still_the_district(agency):
    stock(agency.database, [austin(10, 700, city="Hyde Park", state="NY", district=None)])
    assert agency.say("2 bed in Hyde Park").criteria["city"] == "Austin"
    assert agency.say("2 bed in Hyde Park, NY", user="BO").matches == ["AU-10"]


def test_noted_needs_are_among_what_the_renter_can_see(agency):
    agency.say(f"{AUSTIN_SEARCH}, I have a housing voucher")
    assert "Needs: a housing voucher" in agency.say("what do you remember about me?").text


def test_more_turns_the_page_and_positions_count_in_it(agency):
    found = agency.say(AUSTIN_SEARCH)
    assert agency.say("show me more").matches == ["AU-6", "AU-7"]
    assert "seen all 7" in agency.say("show me more").text
    assert "AU-6" in agency.say(VIEWING).text
    agency.say(BEIJING_SEARCH)
    assert agency.press(found, "More flats").matches == ["AU-6", "AU-7"]


@pytest.mark.parametrize(("search", "label"), [(AUSTIN_SEARCH, "Cheaper"), (BEIJING_SEARCH, "便宜")])
def test_cheaper_button_lowers_the_budget(agency, search, label):
    found = agency.say(search)
    assert agency.press(found, label).criteria["rent_max"] < found.criteria["rent_max"]


def test_trade_off_buttons_find_what_they_promise(agency):
    none = agency.say("2 bedroom in Beijing facing west under 5000")
    assert none.matches == []
    assert none.labels[:2] == ["¥300 more: 1 flat", "Any orientation: 4 flats"]
    assert agency.press(none, "¥300 more").matches == ["BJ-5"]
    assert len(agency.press(none, "Any orientation").matches) == 4


def test_first_one_counts_in_the_last_list_that_had_matches(agency):
    agency.say(AUSTIN_SEARCH)
    assert agency.say("under 300").matches == []
    assert "AU-1" in agency.say(VIEWING).text


def test_reply_says_what_it_could_not_filter_by_and_what_it_did_not_understand(agency):
    found = agency.say(f"{AUSTIN_SEARCH}, south facing, zxqv blorft")
    assert found.criteria["orientation"] == ["south"]
    assert len(found.matches) == 5
    assert "couldn't filter by it: faces south" in found.text
    assert "zxqv blorft" in found.text


def test_budget_does_not_follow_the_renter_into_another_currency(agency):
    agency.say(BEIJING_SEARCH)
    moved = agency.say("what about Austin")
    assert "Rents here are in USD, so I've left out your budget" in moved.text
    assert moved.criteria == {"city": "Austin", "bedrooms_min": 2, "bedrooms_max": 2}


@pytest.mark.parametrize(
    ("search", "is_pointed_out"),
    [
        ("Austin under 1500 euros", True),
        ("Austin 预算一万人民币", True),
        ("北京 1000美金", True),
        ("Austin $1500", False),
    ],
)
def test_budget_in_a_currency_that_the_rents_are_not_in_is_pointed_out(agency, search, is_pointed_out):
    text = agency.say(search).text
    assert ("USD" in text or "CNY" in text) is is_pointed_out


def test_question_about_a_flat_is_answered_from_its_row_and_changes_nothing(agency):
    criteria = agency.say(AUSTIN_SEARCH).criteria
    for question, answer in [
        ("are cats allowed in the first one?", "Cats allowed: yes"),
        ("does it allow dogs?", "the listing says only “cats allowed”"),
        ("what's the deposit?", "Deposit: $500"),
        ("does the second one have a balcony?", "Balcony: the listing doesn't say"),
    ]:
        reply = agency.say(question)
        assert answer in reply.text
        assert (reply.criteria, reply.matches) == (criteria, [])


def test_flats_are_compared_line_by_line(agency):
    agency.say(AUSTIN_SEARCH)
    compared = agency.say("compare the first and the third").text
    assert compared.index("1. Alder") < compared.index("Deposit: $500") < compared.index("3. Cedar")
    assert "Deposit: —" in compared.partition("3. Cedar")[2]


def test_position_past_the_end_is_asked_about(agency):
    agency.say(AUSTIN_SEARCH)
    assert "no number 7" in agency.say("tell me about the seventh one").text


def test_protected_wish_is_declined_kindly_while_the_rest_is_searched(agency):
    found = agency.say(f"{AUSTIN_SEARCH}, no muslim neighbours")
    assert found.text.startswith("Every home here is open to everyone")
    assert (len(found.matches), "keywords" in found.criteria) == (5, False)


def test_service_animal_filters_nothing_and_is_passed_to_staff(agency):
    assert len(agency.say(f"{AUSTIN_SEARCH}, I have a service dog").matches) == 5
    assert "Needs: a service animal" in agency.cards[agency.ask_for(search=None)].text


@pytest.mark.parametrize(
    ("message", "answer"), [("hello", "For example"), ("  ", "had none"), ("hm " * 9000, "only 2000")]
)
def test_message_that_is_no_search_gets_a_sensible_answer(agency, message, answer):
    assert answer in agency.say(message).text


def test_places_of_a_later_import_are_known(agency):
    agency.say(BEIJING_SEARCH)
    stock(agency.database, [beijing(10, 4000, neighbourhood="青柠湾")])
    assert agency.say("青柠湾").matches == ["BJ-10"]


def test_standing_needs_carry_over_weeks_later_and_the_rest_does_not(agency):
    agency.say("2 bedroom in Austin under $1,800 that allows pets, with a balcony")
    agency.wait(days=30)
    found = agency.say("any studios?")
    assert found.criteria == {
        "city": "Austin",
        "rent_max": 1800,
        "features": ["pets"],
        "bedrooms_min": 0,
        "bedrooms_max": 0,
    }
    assert "Carried over from last time: Austin · up to $1,800 a month · pets allowed" in found.text


def test_preferences_can_be_seen_and_cleared(agency):
    agency.say(AUSTIN_SEARCH)
    shown = agency.say("what do you remember about me?")
    assert "Austin · up to $1,800" in shown.text
    agency.press(shown, "forget")
    agency.wait(days=30)
    assert agency.say("any studios?").criteria == {"bedrooms_min": 0, "bedrooms_max": 0}


def test_saved_search_sends_one_message_for_each_change_that_brings_a_match_until_it_is_stopped(agency):
    agency.press(agency.say("2 bedroom in Austin under $1,000"), "watch")
    stock(agency.database, [austin(10, 950), austin(11, 990), austin(12, 1010)])
    change(agency.database, "AU-1", deposit="$1")
    agency.work()
    [news] = agency.inbox["ANN"]
    assert "2 new flats" in news.text
    assert "AU-11" in agency.say("book a viewing of the second one tomorrow at 3pm").text
    agency.press(news, "unwatch")
    stock(agency.database, [austin(13, 900)])
    agency.work()
    assert agency.inbox["ANN"] == [news]


def test_turn_that_crashes_before_its_commit_counts_once_when_played_again(any_agency, monkeypatch):
    agency = any_agency
    for user in ("ANN", "BO"):
        agency.say(AUSTIN_SEARCH, user)
    with monkeypatch.context() as patch:
        patch.setattr(Direct, "reply", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            agency.say("cheaper")
    assert agency.say("cheaper").criteria == agency.say("cheaper", "BO").criteria


def test_two_hundred_turns_keep_one_checkpoint_a_true_summary_and_under_two_megabytes(agency):
    for turn in range(200):
        agency.say(f"2 bedroom in Austin under {1000 + turn}")
    memory = agency.service._conversations.memory("ANN")
    assert [exchange.text[-4:] for exchange in memory.recent] == [str(budget) for budget in range(1194, 1200)]
    assert memory.summary.startswith("194 earlier messages")
    assert "up to 1,193 a month" in memory.summary.split("; ")[1]
    assert sum(file.stat().st_size for file in Path(agency.database.url.database).parent.iterdir()) < 2_000_000


def test_mysql_keeps_only_the_last_checkpoint(mysql_url, open_agency):
    database = Database(mysql_url)
    stock(database)
    agency = open_agency(database)

    def stored():
        with database.read() as connection:
            tables = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
            return [connection.scalar(text(f"SELECT COUNT(*) FROM {table}")) for table in tables]

    agency.say(AUSTIN_SEARCH)
    after_one = stored()
    for _ in range(5):
        agency.say("cheaper")
    assert stored() == after_one
    database.close()


def test_a_long_message_is_read_at_its_end_too(agency):
    found = agency.say("What a week it has been. " * 300 + "Anyway I need a studio in Austin.")
    assert found.matches == ["AU-9"]


def test_a_message_that_is_not_understood_leads_back_to_the_search(agency):
    found = agency.say(AUSTIN_SEARCH)
    lost = agency.say("zxqv blorft")
    assert "language model" not in lost.text
    assert agency.press(lost, "Back to my search").matches == found.matches


def test_an_unknown_name_where_a_city_would_stand_gets_a_plain_answer(agency):
    assert agency.say("a flat in Gotham").text.startswith("We have no listings in Gotham.")


def test_a_state_offers_only_its_own_cities(agency):
    stock(agency.database, [austin(20, 900, city="Waco"), austin(21, 900, city="Reno", state="NV")])
    assert agency.say("anything in Texas").labels == ["Austin, TX", "Waco, TX"]


def test_a_shared_name_is_settled_by_its_state_in_any_words(agency):
    stock(
        agency.database, [austin(20 + n, 900, city="Washington", state=state) for n, state in enumerate(("DC", "UT"))]
    )
    assert agency.say("a flat in Washington DC").matches == ["AU-20"]
    agency.say("a flat in Washington", "BO")
    assert agency.say("the Utah one", "BO").matches == ["AU-21"]


def test_an_area_may_be_called_downtown_or_be_listed_only_by_its_sides(agency):
    change(agency.database, "AU-1", district="Downtown")
    stock(
        agency.database,
        [austin(20 + n, 900, neighbourhood=f"{side} Harlem") for n, side in enumerate(["East", "West"] * 2)],
    )
    assert agency.say("Austin, downtown").matches == ["AU-1"]
    assert agency.say("2 bed in Harlem").matches == ["AU-20", "AU-21", "AU-22", "AU-23"]


def test_the_top_floor_is_told_by_its_number_where_the_listing_gives_one(any_agency):
    floors = {20: (2, 2, "low"), 21: (20, 24, "high"), 22: (None, 6, "high"), 23: (None, 6, "middle")}
    flats = [beijing(n, 9000, floor=at, total_floors=of, floor_level=level) for n, (at, of, level) in floors.items()]
    stock(any_agency.database, flats)
    assert any_agency.say("北京 不要顶楼").matches == ["BJ-21", "BJ-23"]
    assert any_agency.say("北京 要顶楼", "BO").matches == ["BJ-20", "BJ-22"]


def test_ruling_out_a_line_keeps_the_flats_that_name_none(any_agency):
    change(any_agency.database, "BJ-1", metro_lines=("10",))
    assert any_agency.say(f"{BEIJING_SEARCH}，不要10号线").matches == ["BJ-2", "BJ-3", "BJ-4"]
