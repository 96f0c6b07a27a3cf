"""All the rules that join tokens, in the order that they apply, and those for words whose neighbours decide them."""

from agent.language.grammar.calendar_rules import CALENDAR_RULES
from agent.language.grammar.flat_rules import FLAT_RULES, LATE_FLAT_RULES
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.negation_rules import NEGATION_RULES
from agent.language.grammar.place_rules import PLACE_RULES
from agent.language.grammar.quantity_rules import BOUND_RULES, UNIT_RULES, between
from agent.language.grammar.rewriting import Rule, becomes, keeps
from agent.language.grammar.tokens import Kind

# Words that found no number, and words that mean something else beside another.
_LEFTOVERS = (
    Rule("UNIT:bedrooms|UNIT:bathrooms|UNIT:floor", lambda _, unit: Meaning(Kind.FIELD, unit.value)),
    Rule("UNIT:m2|UNIT:sqft", becomes(Kind.FIELD, "size_m2")),
    Rule("add > FEATURE|KEYWORD", becomes(Kind.MUST)),
    Rule("AMOUNT:bare < will do", becomes(Kind.INSTEAD)),
    Rule("CHANGE:up < room", becomes(Kind.FIELD, "bedrooms")),
    Rule("do|does WANT|MUST", keeps(1)),  # "But do need a lift" asks nothing.
    Rule("ORIENTATION < north|east|south|west", lambda _, side: Meaning(Kind.ORIENTATION, side.text)),
)

# Questions that are marked only at their end.
_QUESTIONS = (
    Rule("FEATURE|HINT|METRO|KEYWORD|ORIENTATION|INTENT|COMPARATIVE < 不|没 > BREAK", becomes(Kind.ASK, "closed")),
    Rule("BREAK:pause right|correct > BREAK:question", becomes(Kind.ASK, "closed")),
    Rule("copula+RENTAL_TYPE|copula+FIELD|copula+ORIENTATION < 还是", becomes(Kind.ASK, "open")),
    Rule("or_not > BREAK:question", becomes(Kind.ASK, "closed")),
)

# What looks like a condition and is none.
_IN_PASSING = (
    Rule("extra > BREAK:question|for+FEATURE|for+HINT", becomes(Kind.FIELD, "fees")),
    Rule("RESET else", becomes(Kind.UNKNOWN)),  # "Remove everything else" keeps something.
    Rule("METRO SORT:metro_asc", keeps(1)),
    Rule("share > FIELD|INTENT", becomes(Kind.FILLER)),
    Rule("roommate > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Roommate bailed"
    Rule("RENTAL_TYPE:shared RENTAL_TYPE:shared", keeps(0)),
    Rule("COMPARATIVE:cheaper VERB INTENT:yes > BREAK|ALSO", keeps(2)),  # "Cheaper is fine" asks for no cut.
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
    Rule("PLACE 也 > copula+BREAK", becomes(Kind.UNKNOWN)),  # 金山也是 repeats whatever was said of the last place.
    Rule("VERB FEATURE < usually", becomes(Kind.ASK, "open")),
    Rule("PLACE < 这些|这几个|那些", becomes(Kind.FILLER)),
    Rule(f"{_CHOICE} < 也", becomes(Kind.ALSO, "too")),
    Rule("也 > BREAK|SEE|SEEK|WANT:rent|INTENT:yes|ALSO", becomes(Kind.ALSO, "too")),
    Rule("也 CHANGE:up > BREAK|SEE|SEEK", becomes(Kind.ALSO, "too")),
    Rule("also > PLACE|AMOUNT:bedrooms", becomes(Kind.ALSO, "too")),
    Rule("also > AMOUNT UNIT:bedrooms", becomes(Kind.ALSO, "too")),
    Rule("整个 PLACE ALSO", keeps(1)),  # The whole district takes the place of its parts.
    Rule("PLACE 全区|别处|别的|其他的 ALSO", keeps(0)),
    Rule("ALSO|CHANGE 整个 > PLACE", becomes(Kind.INSTEAD)),
    Rule("PLACE < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("PLACE KEYWORD < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("SUM and+SUM 之间", between),
    Rule("PARTICLE", becomes(Kind.FILLER)),
)

RULES = (
    *(*_PARTICLES, *UNIT_RULES, *FLAT_RULES, *BOUND_RULES, *CALENDAR_RULES, *PLACE_RULES),
    *(*LATE_FLAT_RULES, *_LEFTOVERS, *_QUESTIONS, *_IN_PASSING, *NEGATION_RULES),
)
