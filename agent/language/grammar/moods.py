"""Whether a clause wishes for something, asks about something, or only gives background.

Only a wish changes the criteria. Many wishes are worded as questions, so the table tells the two apart.
"""

from collections.abc import Callable
from typing import Literal

from agent.language.grammar.remarks import is_a_remark
from agent.language.grammar.runs import Run
from agent.language.grammar.tokens import PETS, Kind
from agent.language.reading import Intent

Mood = Literal["wish", "question", "aside"]

_KINDS_OF_HOME = ("renovated", "elevator")
_ONLY_OF_A_SEARCH = (Kind.AMOUNT, Kind.LAYOUT, Kind.COMPARATIVE, Kind.SORT, Kind.RENTAL_TYPE, Kind.LINE)


def _continues_aside(run: Run) -> bool:
    return Kind.ASIDE in run.earlier and any("from" in token.links for token in run.tokens if token.kind is Kind.AMOUNT)


def _asks_to_be_told(run: Run) -> bool:
    return run.says(Kind.INTENT, Intent.ASK_ABOUT_FLAT) and not run.has(Kind.HOME, Kind.PLACE, Kind.AMOUNT, Kind.SEEK)


def _takes_it_or_leaves_it(run: Run) -> bool:
    return run.has(Kind.WAIVE, Kind.ALSO) and run.ending.value != "question" and not run.says(Kind.ASK, "opening")


def _opens_with_does(run: Run) -> bool:
    """Whatever follows "does" or "is it" is asked of a flat, unless it is any flat."""
    opening = [token.text for token in run.tokens[:2]]
    opens_with_does = opening[0] == "does" and not run.tokens[0].links - {"and", "so"} and run.context.shown
    is_inverted = opening in (["is", "it"], ["does", "it"]) or bool(opens_with_does)
    return is_inverted and not run.has(Kind.PLACE, Kind.SEEK, Kind.INTENT, Kind.CHANGE)


def _asks_to_have(run: Run) -> bool:
    """As in "can it have a lift?" and "can I get a balcony?". But "can I bring a dog?" asks about a flat."""
    first, *rest = run.tokens
    if first.kind in (Kind.WANT, Kind.MUST):
        return first.text.endswith(("have", "add"))
    is_a_thing = bool(rest) and rest[0].kind is Kind.FEATURE and rest[0].value not in PETS
    return first.text in ("can", "could") and is_a_thing and rest[0].links == {"subject"} and run.subject is None


def _asks_what_about_a_flat(run: Run) -> bool:
    last = run.tokens[-1]
    is_one = last.kind is Kind.FLAT or last.points_firmly
    return run.tokens[0].text.endswith("about") and is_one and bool(last.links & {"at", "in", "for"})


def _is_about_a_place(run: Run) -> bool:
    opening = [token.kind for token in run.tokens[:2]]
    if opening == [Kind.PLACE, Kind.COMPARATIVE]:  # 门头沟会更便宜吧？
        return "nominal" not in run.ending.links and not run.has(Kind.HOME, Kind.AMOUNT)
    return opening == [Kind.VERB, Kind.PLACE] and run.tokens[0].text in ("is", "are") and not run.tokens[1].links


def _raises_a_feature(run: Run) -> bool:
    is_bare = run.kinds == {Kind.INSTEAD, Kind.FEATURE} and not any(token.links - {"the"} for token in run.tokens)
    return is_bare and bool(run.context.shown)


def _goes_on_asking(run: Run) -> bool:
    is_bare = len(run.tokens) == 1 and run.has(Kind.FEATURE, Kind.KEYWORD) and run.ending.links == {"topic"}
    return is_bare and run.context.focus is not None and len(run.context.shown) > 1


def _proposes_a_change(run: Run) -> bool:
    is_of_a_flat = run.has(Kind.FLAT) or any(
        token.points_firmly and (token is run.tokens[0] or token.links) for token in run.tokens
    )
    is_a_change = run.has(Kind.INSTEAD, Kind.CHANGE, Kind.WAIVE) or run.tokens[0].text == "without"
    return is_a_change and not (is_of_a_flat or run.says(Kind.ASK, "opening"))


def _asks_which_flats(run: Run) -> bool:
    """A search answers 房山最便宜的两居是哪套, but not "which area is cheapest?"."""
    is_of_flats = run.tokens[-1].text.replace(" ", "") in ("哪套", "哪一套", "哪些")
    has_budget = any(token.kind is Kind.AMOUNT and token.value.bound == "max" for token in run.tokens)
    is_for_a_budget = has_budget and any(token.text in ("什 么", "哪 儿", "哪 里") for token in run.tokens)
    is_a_search = is_for_a_budget or _asks_where_to_find(run) or (is_of_flats and run.has(Kind.PLACE, Kind.AMOUNT))
    return is_a_search and not run.has(Kind.FLAT, Kind.POINTER, Kind.UNKNOWN)


def _asks_where_to_find(run: Run) -> bool:
    """As in 北京哪里能整租到一居."""
    asks_where = any(token.text in ("哪 儿", "哪 里", "哪 个", "哪 边") for token in run.tokens)
    is_to_rank = run.has(Kind.SORT, Kind.COMPARATIVE, Kind.FIELD, Kind.INTENT, Kind.KEYWORD)
    return asks_where and run.has(Kind.PLACE) and run.has(Kind.AMOUNT) and not is_to_rank


def _asks_what_a_sum_is_like(run: Run) -> bool:
    opening = [token.kind for token in run.tokens[:2]]
    names_a_place = any(token.kind is Kind.PLACE and "in" in token.links for token in run.tokens)
    if any(token.kind is Kind.AMOUNT and token.value.is_sum and {"in", "the"} <= token.links for token in run.tokens):
        return opening[0] is Kind.VERB and not run.has(Kind.HOME, Kind.PLACE)  # "Is heat included in the 1,275?"
    return (
        opening == [Kind.VERB, Kind.AMOUNT]
        and run.tokens[0].text == "is"
        and run.tokens[1].value.unit != "bedrooms"
        and not names_a_place
    )


def _haggles(run: Run) -> bool:
    has_term = any(token.kind is Kind.AMOUNT and token.value.unit in ("months", "years") for token in run.tokens)
    return has_term and run.has(Kind.COMPARATIVE, Kind.CHANGE)


def _is_about_one_flat(run: Run) -> bool:
    """The "it" of "is it a furnished flat?" is often mistyped or left out."""
    lacks_its_it = run.tokens[0].text == "is" and run.has(Kind.FEATURE) and bool(run.context.shown)
    return run.subject is not None and (run.subject.kind is not Kind.HOME or lacks_its_it)


def _asks_if_it_is(run: Run) -> bool:
    return "copula" in run.tokens[0].links and run.says(Kind.ASK, "closed") and not run.has(Kind.HOME, Kind.PLACE)


def _asks_for_others(run: Run) -> bool:
    return run.says(Kind.INTENT, Intent.MORE) or bool(run.subject and "any" in run.subject.links)


def _asks_for_a_home(run: Run) -> bool:
    if run.subject is run.tokens[0] and run.has(Kind.FEATURE, Kind.FIELD):
        return False  # 房子有电梯吗 means the flat on show.
    may_mean_one_shown = run.says(Kind.ASK, "opening") and run.context.shown and not run.has(Kind.PLACE)
    return run.subject is not None and "in" not in run.subject.links and not may_mean_one_shown


def _asks_what_a_place_has(run: Run) -> bool:
    is_of_its_comforts = (run.says(Kind.ASK, "closed") or run.has(Kind.NOT)) and run.has(Kind.METRO, Kind.FEATURE)
    is_of_a_compound = any(token.is_a_compound for token in run.tokens) and run.has(Kind.UNKNOWN, Kind.DAY)
    return is_of_a_compound or (run.has(Kind.PLACE) and (run.has(Kind.KEYWORD, Kind.FIELD) or is_of_its_comforts))


def _asks_whether_any(run: Run) -> bool:
    """With a closing 的, and no 是: 有阳台吗 and 是朝南的吗 ask about one flat."""
    last = run.tokens[-1] if run.tokens[-1].kind is Kind.ASK else run.ending
    has_copula = any("copula" in token.links or token.text.startswith("是") for token in run.tokens)
    features = (token for token in run.tokens if token.kind is Kind.FEATURE and token.value in _KINDS_OF_HOME)
    names_a_home = run.has(Kind.PLACE) and any(token.text.endswith("房") for token in features)  # 望京有精装房吗
    return ("nominal" in last.links or names_a_home) and not has_copula


def _has_no_flat_to_ask_about(run: Run) -> bool:
    return not (run.follows_a_flat or run.context.shown or run.context.criteria.stated())


# The first row that fits decides.
_MOODS: tuple[tuple[Mood, Callable[[Run], bool]], ...] = (
    ("aside", lambda run: run.has(Kind.ASIDE)),  # "I earn 5000"
    ("question", lambda run: run.has(Kind.WHICH)),
    ("wish", _asks_which_flats),
    ("question", lambda run: run.says(Kind.ASK, "open") or run.says(Kind.POINTER, "asked")),  # "How far is it?"
    ("question", lambda run: run.says(Kind.INTENT, Intent.COMPARE) and not run.has(Kind.PLACE, Kind.SEEK, Kind.WANT)),
    ("question", _asks_to_be_told),  # "Tell me about the parking"
    ("wish", lambda run: run.has(Kind.SEEK)),  # "Can you find one with a lift?"
    ("question", lambda run: _opens_with_does(run) and not _asks_for_others(run)),
    ("wish", _takes_it_or_leaves_it),  # 有没有电梯都行
    ("aside", _continues_aside),  # 房东涨价了，从三千到四千
    ("question", _asks_what_about_a_flat),  # "What about parking at that one"
    ("aside", is_a_remark),
    ("question", lambda run: run.has(Kind.PLACE) and run.says(Kind.FIELD, "address")),  # 平湖在哪
    ("wish", lambda run: run.has(Kind.ECHO)),
    ("wish", _asks_to_have),
    ("question", _goes_on_asking),  # 车位呢
    ("wish", lambda run: run.is_statement),
    ("question", _is_about_a_place),  # "Is Dallas cheaper?"
    ("question", _asks_what_a_sum_is_like),  # "Is 2500 normal?"
    ("question", _haggles),  # 签两年能便宜点吗
    ("question", _raises_a_feature),  # "What about pets?"
    ("wish", _proposes_a_change),  # "What if I make it 2000?"
    ("question", _is_about_one_flat),  # "Does it have 2 baths?"
    ("question", lambda run: run.says(Kind.ASK, "opening") and run.has(Kind.FIELD, Kind.WORK)),  # "What is the rent?"
    ("question", _asks_if_it_is),  # 是合租吗
    ("wish", _asks_for_others),  # "Do others have a gym?"
    ("wish", _asks_for_a_home),  # "Is there a flat with a gym?"
    ("wish", lambda run: run.has(*_ONLY_OF_A_SEARCH)),  # "Is there a 2 bed?"
    ("wish", lambda run: "with" in run.tokens[0].links),  # "With a balcony?"
    ("wish", _asks_whether_any),  # 有带阳台的吗
    ("question", _asks_what_a_place_has),  # 望京有公园吗
    ("wish", lambda run: run.has(Kind.PLACE)),  # "And in Dallas?"
    ("question", lambda run: run.says(Kind.FIELD, "fees")),  # "Is parking extra?"
    ("wish", _has_no_flat_to_ask_about),  # An opening "pets allowed?"
)


def mood_of(run: Run) -> Mood:
    return next((mood for mood, fits in _MOODS if fits(run)), "question")
