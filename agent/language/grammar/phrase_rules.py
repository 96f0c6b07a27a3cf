"""All the rules that join tokens, in the order that they apply, and those for words whose neighbours decide them."""

from agent.language.grammar.calendar_rules import CALENDAR_RULES
from agent.language.grammar.flat_rules import FLAT_RULES, LATE_FLAT_RULES
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.negation_rules import NEGATION_RULES
from agent.language.grammar.place_rules import PLACE_RULES
from agent.language.grammar.quantity_rules import BOUND_RULES, UNIT_RULES, between
from agent.language.grammar.rewriting import Rule, becomes, keeps
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context


def _closes_question(_context: Context, negation: Token) -> Meaning | None:
    return None if negation.links or negation.is_spaced else Meaning(Kind.ASK, "closed")


# Words that found no number, and words that mean something else beside another.
_LEFTOVERS = (
    Rule("房", lambda _, word: Meaning(Kind.HOME) if word.kind is Kind.UNIT else None),
    Rule("UNIT:bedrooms|UNIT:bathrooms|UNIT:floor", lambda _, unit: Meaning(Kind.FIELD, unit.value)),
    Rule("UNIT:m2|UNIT:sqft", becomes(Kind.FIELD, "size_m2")),
    Rule("add > FEATURE|KEYWORD", becomes(Kind.MUST)),
    Rule("AMOUNT:bare < will do", becomes(Kind.INSTEAD)),
    Rule("CHANGE:up < room", becomes(Kind.FIELD, "bedrooms")),
    Rule("do|does|would WANT|MUST", keeps(1)),  # "But do need a lift" asks nothing.
    Rule("ORIENTATION < north|east|south|west", lambda _, side: Meaning(Kind.ORIENTATION, side.text)),
)

# Words that point back at what was said.
_EARLIER = "old|earlier|last|the_last|ASIDE:earlier|刚才|原先|老"
_FIRST = "first|一开始|最开始|最初"
_BACK = (
    Rule(f"{_EARLIER}|{_FIRST}|UNDO < number|amount|figure|价", becomes(Kind.FIELD, "rent")),
    Rule(f"{_EARLIER}|{_FIRST}|UNDO < 那个区|那个地方", becomes(Kind.FIELD, "district")),
    Rule(f"{_EARLIER} > FIELD", becomes(Kind.UNDO, "last")),
    Rule(f"{_FIRST} > FIELD", becomes(Kind.UNDO, "first")),
    Rule("one_that|ones_that|those_that|any_that VERB > BREAK", becomes(Kind.ECHO)),  # "Find me one that does"
    Rule("one|ones|SEEK|HOME > subject+BREAK", becomes(Kind.ECHO)),
    Rule("subject+has one > BREAK", becomes(Kind.ECHO)),
    Rule("subject+one > BREAK", lambda _, one: None if "the" in one.links else Meaning(Kind.ECHO)),  # "I have one"
    Rule("need|do_need < one|it > BREAK|so+SEEK|so+ECHO", becomes(Kind.ECHO)),
)

# Questions that are marked only at their end.
_ASKABLE = "FEATURE|HINT|METRO|KEYWORD|ORIENTATION|INTENT|COMPARATIVE"
_QUESTIONS = (
    Rule(f"{_ASKABLE} < 不|没|没有 > BREAK|GAP", _closes_question),
    Rule("BREAK:pause right|correct > BREAK:question", becomes(Kind.ASK, "closed")),
    Rule("copula+RENTAL_TYPE|copula+FIELD|copula+ORIENTATION < 还是", becomes(Kind.ASK, "open")),
    Rule("and+about > FEATURE", becomes(Kind.ASK, "opening")),
    Rule("or_not > BREAK:question", becomes(Kind.ASK, "closed")),
)

# What looks like a condition and is none.
_IN_PASSING = (
    Rule("extra > BREAK:question|for+FEATURE|for+HINT", becomes(Kind.FIELD, "fees")),
    Rule("RESET else", becomes(Kind.UNKNOWN)),  # "Remove everything else" keeps something.
    Rule("METRO SORT:metro_asc", keeps(1)),
    Rule("AMOUNT < 算 > BREAK", becomes(Kind.FILLER)),  # 按3600算
    Rule("share > FIELD|INTENT", becomes(Kind.FILLER)),
    Rule("roommate > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Roommate bailed"
    Rule("RENTAL_TYPE:shared RENTAL_TYPE:shared", keeps(0)),
    Rule("COMPARATIVE < VERB fine|ok|okay > BREAK|ALSO", becomes(Kind.WAIVE, "after")),  # It asks for no cut.
    Rule("ASIDE:hearsay > NOT", becomes(Kind.FILLER)),  # "Dad says don't go over 900" is a wish after all.
    Rule("too > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Dallas is too hot" does not add Dallas too.
    Rule("my+RENTAL_TYPE:shared|my+AMOUNT:bedrooms", becomes(Kind.UNKNOWN)),  # It is of the home that they are leaving.
    Rule("HOME < a_room", becomes(Kind.UNKNOWN)),  # "A flat with a room for my son" is no flatshare.
    Rule("in+PLACE < paying", becomes(Kind.ASIDE, "past")),
)


# A 也 adds the choice before it, as in 海淀也帮我搜搜, and an "also" the one after it.
_CHOICE = "PLACE|UNIT:bedrooms|AMOUNT:bedrooms|RENTAL_TYPE|ORIENTATION|FLOOR_LEVEL"
_PARTICLES = (
    Rule("也 > NOT|WAIVE|COMPARATIVE|ASK|FAR", becomes(Kind.FILLER)),
    Rule("VERB FEATURE < usually", becomes(Kind.ASK, "open")),
    Rule("PLACE < 这些|这几个|那些", becomes(Kind.FILLER)),
    Rule("这个|那个 > PLACE", becomes(Kind.FILLER)),
    Rule("METRO 距离|distance", keeps(0)),
    Rule("距离|distance > WAIVE|CANCEL|UNDO|INSTEAD", becomes(Kind.FIELD, "metro_m")),
    Rule("地方 > WAIVE|UNDO|INSTEAD", becomes(Kind.FIELD, "district")),
    Rule("up > SUM|by+SUM|another", becomes(Kind.CHANGE, "up")),
    Rule("down > SUM|by+SUM|another", becomes(Kind.CHANGE, "down")),
    Rule("top > AMOUNT:bare", becomes(Kind.SEEK)),
    Rule(f"{_CHOICE} < 也", becomes(Kind.ALSO, "too")),
    Rule("nominal+也", becomes(Kind.ALSO, "too")),
    Rule("也 > BREAK|SEE|SEEK|WANT:rent|INTENT:yes|ALSO", becomes(Kind.ALSO, "too")),
    Rule("PLACE|FEATURE < 也 > copula+BREAK", becomes(Kind.DITTO)),
    Rule("也 CHANGE:up > BREAK|SEE|SEEK", becomes(Kind.ALSO, "too")),
    Rule(f"{_CHOICE} < also|一起 > BREAK", becomes(Kind.ALSO, "too")),
    Rule("just > the+FEATURE", becomes(Kind.ONLY)),
    Rule("also > PLACE|AMOUNT:bedrooms", becomes(Kind.ALSO, "too")),
    Rule("also > AMOUNT UNIT:bedrooms", becomes(Kind.ALSO, "too")),
    Rule("整个 PLACE ALSO", keeps(1)),  # The whole district takes the place of its parts.
    Rule("PLACE 全区|别处|别的|其他的|别的地方|其他地方|其他片区 ALSO", keeps(0)),
    Rule("ALSO|CHANGE 整个 > PLACE", becomes(Kind.INSTEAD)),
    Rule("PLACE < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("PLACE KEYWORD < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("SUM and+SUM 之间", between),
    Rule("PARTICLE", becomes(Kind.FILLER)),
)

RULES = (
    *(*_PARTICLES, *_BACK, *UNIT_RULES, *FLAT_RULES, *BOUND_RULES, *CALENDAR_RULES, *PLACE_RULES),
    *(*LATE_FLAT_RULES, *_LEFTOVERS, *_QUESTIONS, *_IN_PASSING, *NEGATION_RULES),
)
