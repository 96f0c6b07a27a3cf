"""All the rules that join tokens, in the order that they apply, and those for words whose neighbours decide them."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.bounds import BEFORE_A_NUMBER, BOUND_RULES
from agent.language.grammar.rules.calendar import CALENDAR_RULES
from agent.language.grammar.rules.clock import CLOCK_RULES
from agent.language.grammar.rules.engine import Rule, becomes, keeps
from agent.language.grammar.rules.fields import FIELD_RULES
from agent.language.grammar.rules.flats import FLAT_RULES, LATE_FLAT_RULES
from agent.language.grammar.rules.negations import NEGATION_RULES
from agent.language.grammar.rules.particles import PARTICLE_RULES
from agent.language.grammar.rules.places import PLACE_RULES
from agent.language.grammar.rules.ranges import RANGE_RULES
from agent.language.grammar.rules.references import REFERENCE_RULES
from agent.language.grammar.rules.units import UNIT_RULES
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context, Intent


def _closes_question(_context: Context, negation: Token) -> Meaning | None:
    return None if negation.links or negation.is_spaced else Meaning(Kind.ASK, "closed")


def _price_of_a_feature(_context: Context, _feature: Token, _verb: Token, price: Token) -> Meaning | None:
    """There is no wish in "parking is 100 extra"."""
    return None if price.value.bound in ("max", "below") else Meaning(Kind.ASIDE, "money")


def _exclaimed(context: Context, price: Token) -> Meaning | None:
    """After a list, "2100??" is no budget."""
    return Meaning(Kind.COMPARATIVE, "too_bad") if context.shown and not price.value.bound else None


def _flat_described(_context: Context, pointer: Token, kind: Token) -> Meaning | None:
    """那套三居 is one flat, and no wish for three bedrooms."""
    return Meaning(Kind.POINTER, "strong") if pointer.end == kind.start else None


def _any_more(context: Context, words: Token) -> Meaning | None:
    """Of a flat, 还有吗 asks whether it is still to let."""
    return Meaning(Kind.INTENT, Intent.MORE) if words.start == 0 and not context.focus else None


def _side(_context: Context, side: Token) -> Meaning:
    return Meaning(Kind.ORIENTATION, side.text)


_ADVICE = "NOT|subject+VERB|subject+MUST|subject+WANT"
_LACKS = "doesnt|does_not|didnt|没|没有|不带"

# Words that found no number, and words that mean something else beside another.
_LEFTOVERS = (
    Rule("房", lambda _, word: Meaning(Kind.HOME) if word.kind is Kind.UNIT else None),
    Rule("nominal+房间", becomes(Kind.HOME)),
    Rule("UNIT:bedrooms|UNIT:bathrooms|UNIT:floor", lambda _, unit: Meaning(Kind.FIELD, unit.value)),
    Rule(
        "FIELD:bedrooms < 朝阳",
        lambda _, side: None if side.links or side.is_spaced else Meaning(Kind.ORIENTATION, "south"),
    ),
    Rule("UNIT:m2|UNIT:sqft", becomes(Kind.FIELD, "size_m2")),
    Rule("room > PLACE", lambda _, room: Meaning(Kind.RENTAL_TYPE, "shared") if room.start == 0 else None),
    Rule("stop > BREAK", lambda _, stop: Meaning(Kind.INTENT, Intent.UNWATCH) if stop.start == 0 else None),
    Rule("还有吗|还有么", _any_more),
    Rule("地铁 线路 > WAIVE", keeps(1)),
    Rule("WAIVE < 地铁 线路", keeps(1)),
    Rule("UNIT:line", becomes(Kind.FIELD, "metro_lines")),
    Rule("add > FEATURE|KEYWORD", becomes(Kind.MUST)),
    Rule("do|does|would WANT|MUST", keeps(1)),  # "But do need a lift" asks nothing.
    Rule("ORIENTATION < north|east|south|west", _side),
    Rule("north|east|south|west > or+ORIENTATION|and+ORIENTATION", _side),
    Rule("FEATURE < would great|good|awesome|perfect > BREAK", becomes(Kind.SOFT, "after")),
)

# Questions that are marked only at their end.
_ASKABLE = "FEATURE|HINT|METRO|KEYWORD|ORIENTATION|INTENT|COMPARATIVE"
_QUESTIONS = (
    Rule(f"{_ASKABLE}|AMOUNT:bedrooms < 不|没|没有 > BREAK|GAP", _closes_question),
    Rule("CHANGE AMOUNT < 不 > BREAK", _closes_question),
    Rule("BREAK:pause right|correct > BREAK:question", becomes(Kind.ASK, "closed")),
    Rule(
        "copula+RENTAL_TYPE|copula+FEATURE|copula+FIELD|copula+ORIENTATION|copula+UNKNOWN < 还是",
        becomes(Kind.ASK, "open"),
    ),
    Rule("and+哪些 > AMOUNT:bedrooms|RENTAL_TYPE BREAK", becomes(Kind.SEEK)),  # 大兴还有哪些两居
    Rule("FLAT|POINTER FEATURE|FIELD < copula+还是", becomes(Kind.ASK, "open")),
    Rule("do_it > FEATURE", becomes(Kind.POINTER, "asked")),
    Rule("有什么|有啥|有哪些 > KEYWORD|METRO BREAK|UNKNOWN", becomes(Kind.ASK, "open")),
    Rule("or_not > BREAK:question", becomes(Kind.ASK, "closed")),
)

# What looks like a condition and is none.
_IN_PASSING = (
    Rule(f"POINTER|FLAT < {_LACKS} > FEATURE|METRO", becomes(Kind.ASIDE, "past")),  # "That one doesn't have a lift"
    Rule("SUM|AMOUNT:sqft|AMOUNT:m2 > BREAK:question ?|!", _exclaimed),
    Rule("FEATURE is|costs|cost SUM", _price_of_a_feature),
    Rule("POINTER:strong AMOUNT:bedrooms|RENTAL_TYPE > BREAK|WANT|FIELD|FEATURE|INTENT|UNKNOWN", _flat_described),
    Rule("extra > BREAK:question|for+FEATURE|for+HINT", becomes(Kind.FIELD, "fees")),
    Rule("INSTEAD AMOUNT|PLACE|RENTAL_TYPE < 算了", becomes(Kind.FILLER)),  # 要不一房算了 settles for it.
    Rule("RESET else", becomes(Kind.UNKNOWN)),  # "Remove everything else" keeps something.
    Rule("METRO SORT:metro_asc", keeps(1)),
    Rule("AMOUNT < 算 > BREAK", becomes(Kind.FILLER)),  # 按3600算
    Rule("share > FIELD|INTENT", becomes(Kind.FILLER)),
    Rule("roommate > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Roommate bailed"
    Rule("RENTAL_TYPE:shared RENTAL_TYPE:shared", keeps(0)),
    Rule("COMPARATIVE < VERB fine|ok|okay > BREAK|ALSO", becomes(Kind.WAIVE, "after")),  # It asks for no cut.
    Rule(f"ASIDE:hearsay > {_ADVICE}", becomes(Kind.FILLER)),  # "Dad says don't go over 900" is a wish after all.
    Rule("too > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Dallas is too hot" does not add Dallas too.
    Rule("my+RENTAL_TYPE:shared|my+AMOUNT:bedrooms", becomes(Kind.UNKNOWN)),  # It is of the home that they are leaving.
    Rule("HOME < a_room", becomes(Kind.UNKNOWN)),  # "A flat with a room for my son" is no flatshare.
)


RULES = (
    *(*PARTICLE_RULES, *REFERENCE_RULES, *BEFORE_A_NUMBER, *UNIT_RULES, *RANGE_RULES, *FLAT_RULES, *BOUND_RULES),
    *(*FIELD_RULES, *CALENDAR_RULES, *CLOCK_RULES, *PLACE_RULES, *LATE_FLAT_RULES, *_LEFTOVERS, *_QUESTIONS),
    *(*_IN_PASSING, *NEGATION_RULES),
)
