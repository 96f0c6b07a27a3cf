"""What a list says of why each flat fits."""

from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, beijing, change, stock


def reasons(seen):
    return {part.match: part.note for part in seen.reply.parts if getattr(part, "match", None)}


def test_a_text_that_denies_a_keyword_does_not_grant_it(any_agency):
    change(any_agency.database, "AU-1", description="Not quiet, on a busy road.")
    change(any_agency.database, "BJ-1", description="临街，不安静。")
    found = any_agency.say(f"{AUSTIN_SEARCH}, quiet")
    assert [flat for flat, why in reasons(found).items() if "✓" in why] == ["AU-2"]
    assert "✓" not in any_agency.say(f"{BEIJING_SEARCH}，要安静", "BO").text


def test_a_flat_whose_text_has_an_unwanted_word_comes_last_and_says_so(agency):
    change(agency.database, "BJ-1", description="地下室，有窗。")
    change(agency.database, "BJ-2", description="非地下室。")
    found = agency.say(f"{BEIJING_SEARCH}，不要地下室")
    assert found.matches == ["BJ-2", "BJ-3", "BJ-4", "BJ-1"]
    assert [flat for flat, why in reasons(found).items() if "提到“地下室”" in why] == ["BJ-1"]


def test_only_a_flat_that_is_known_to_lead_the_others_is_said_to(agency):
    why = reasons(agency.say(BEIJING_SEARCH))
    assert [flat for flat in why if "这几套里" in why[flat]] == ["BJ-1"]
    assert "最便宜" in why["BJ-1"]
    assert "地铁最近" not in why["BJ-1"]  # Two of the others give no distance.


def test_no_flat_is_said_to_meet_a_condition_that_could_not_be_checked(agency):
    text = agency.say("2 bedroom in Austin with a garden").text
    assert "meets every condition" not in text
    assert "meets the conditions that I could check" in text


def test_a_wheelchair_puts_step_free_flats_first_and_hides_none(agency):
    change(agency.database, "AU-5", features=("step_free",))
    found = agency.say(f"{AUSTIN_SEARCH}, I use a wheelchair")
    assert found.text.startswith("7 flats")
    assert found.matches[0] == "AU-5"
    assert "step-free access (not listed)" in reasons(found)["AU-1"]


def test_a_list_that_has_only_rooms_says_so(agency):
    stock(agency.database, [beijing(20, 1500, rental_type="shared")])
    assert "单间" in agency.say("北京 两居 2000").text
    assert "单间" not in agency.say("北京 两居 3000").text


def test_paying_more_is_offered_last_when_it_would_double_the_budget(agency):
    stock(agency.database, [beijing(20, 2000, orientation=("east",))])
    assert [label[:3] for label in agency.say("北京 两居 朝西 2600以内").labels[:2]] == ["不限朝", "预算加"]
    assert [label[:3] for label in agency.say("北京 两居 朝西 5000以内").labels[:2]] == ["预算加", "不限朝"]
