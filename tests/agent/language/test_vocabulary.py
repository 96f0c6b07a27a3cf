"""The data files agree with each other and with the code, and no mix of their words breaks the grammar."""

from collections import defaultdict
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from agent.language.grammar.lexicon import common_lexicon, entries
from agent.language.grammar.tokens import Kind
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.language.grammar.words import key_of
from agent.language.prompts import FEATURES, NUMBER_KEYS
from agent.language.reading import Awaiting, Intent
from agent.listings.listing import Feature, Listing
from tests.agent.language.renter import PLACES, Renter

ENTRIES = list(entries())
BY_MEANING = defaultdict(list)
for phrase, meaning in ENTRIES:
    BY_MEANING[meaning].append(phrase)

NUMBERS = [
    "0",
    "1",
    "one",
    "3",
    "31",
    "99",
    "1500",
    "2027",
    "2nd",
    "第九",
    "两",
    "三四千",
    "1.5k",
    "2/1",
    "13月",
    "25:61",
]
PIECES = st.sampled_from([phrases[0] for phrases in BY_MEANING.values()]) | st.sampled_from(
    [*NUMBERS, "999999999万", *(place.name for place in PLACES), *",.?-+#", "zzz"]
)


def values_of(*kinds):
    return {meaning.value for meaning in BY_MEANING if meaning.kind in kinds}


def test_brackets_stand_for_each_of_their_choices():
    assert phrases_in("(a|) (lift|ramp),\nstep(|s)") == ["a lift", "a ramp", "lift", "ramp", "step", "steps"]


def test_no_phrase_has_two_meanings():
    meanings = defaultdict(set)
    for phrase, meaning in ENTRIES:
        meanings[phrase].add(meaning)
    assert [phrase for phrase, found in meanings.items() if len(found) > 1] == []


def test_a_negation_is_never_filler():
    negations = {"no", "not", "never", "without", "dont", "cant", "不", "没", "别", "无", "非"}
    fillers = {phrase for phrase, meaning in ENTRIES if meaning.kind is Kind.FILLER and negations & set(phrase.split())}
    not_negations = {
        "特 别",
        "分 别",
        "别 人",
        "无 论",
        "非 常",
        "不 少",
        "不 仅",
        "不 但",
        "不 好 意 思",
        "不 变",
        "别 的 条 件",
    }
    assert fillers <= not_negations


def test_every_label_is_one_that_the_code_knows():
    assert values_of(Kind.FEATURE, Kind.HINT, Kind.LACK) <= set(Feature)
    assert values_of(Kind.INTENT) <= set(Intent)
    assert set(phrases_in(read_table("drawbacks")["keywords"])) <= values_of(Kind.KEYWORD)
    not_columns = {"contact", "pets", "anywhere", "rent_min", "range", "terms", "renovated"}
    assert values_of(Kind.FIELD) <= {*Listing.model_fields, *not_columns}


def test_a_typo_is_only_corrected_to_a_known_word():
    words = (word for file in ("en/spelling", "zh/spelling") for word in phrases_in(read_table(file)["corrected"]))
    assert [word for word in words if key_of(word) not in common_lexicon()] == []


def test_whatever_a_model_may_claim_has_cues_to_check_it_by():
    assert {*FEATURES, *(key.partition("_")[0] for key in NUMBER_KEYS)} <= read_table("cues").keys()


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(PIECES, max_size=9).map(" ".join) | st.text(), st.sampled_from([None, *get_args(Awaiting)]))
def test_any_text_is_read_into_consistent_criteria(text, awaiting):
    renter = Renter("Austin 2 bed 1000-2000 near the metro")
    reading = renter.say(text, awaiting=awaiting)
    assert all(span in text for span in reading.unread)
    for name in ("rent", "bedrooms", "size", "floor"):
        low, high = getattr(renter.criteria, f"{name}_min"), getattr(renter.criteria, f"{name}_max")
        assert low is None or high is None or low <= high


def test_the_end_of_a_very_long_message_is_reported_as_unread():
    renter = Renter()
    assert renter.say("Denver" + " please" * 400 + " with a gym").unread
    assert renter.criteria.stated() == {"city": "Denver"}
