"""The rules that give a particle a meaning beside its neighbours. The last drops those that found none."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes, keeps
from agent.language.grammar.rules.ranges import between
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context

_CHOICE = "PLACE|UNIT:bedrooms|AMOUNT:bedrooms|RENTAL_TYPE|ORIENTATION|FLOOR_LEVEL"


def _whole_flat(_context: Context, word: Token) -> Meaning | None:
    """By itself, 整 is short for 整租. In 三千整 it only rounds the sum."""
    return Meaning(Kind.RENTAL_TYPE, "whole") if word.stands_alone else None


# A 也 adds the choice before it, as in 海淀也帮我搜搜, and an "also" the one after it.
_ADDITIONS = (
    Rule("也 > NOT|WAIVE|COMPARATIVE|ASK|FAR", becomes(Kind.FILLER)),
    Rule("PLACE < 这些|这几个|那些", becomes(Kind.FILLER)),
    Rule("PLACE PLACE < POINTER:both", becomes(Kind.FILLER)),
    Rule("这个|那个 > PLACE", becomes(Kind.FILLER)),
    Rule(f"{_CHOICE} < 也", becomes(Kind.ALSO, "too")),
    Rule("nominal+也", becomes(Kind.ALSO, "too")),
    Rule("也 > BREAK|SEE|SEEK|WANT:rent|INTENT:yes|ALSO", becomes(Kind.ALSO, "too")),
    Rule("PLACE|FEATURE < 也 > copula+BREAK", becomes(Kind.DITTO)),
    Rule(f"{_CHOICE} < also|一起 > BREAK", becomes(Kind.ALSO, "too")),
    Rule("also > AMOUNT UNIT:bedrooms", becomes(Kind.ALSO, "too")),
    Rule("also > PLACE", becomes(Kind.ALSO, "too")),
)

# The whole of a district takes the place of its parts.
_WHOLES = (
    Rule("整个 PLACE ALSO", keeps(1)),
    Rule("PLACE 全区|别处|别的|其他的|别的地方|其他地方|其他片区|其他小区 ALSO", keeps(0)),
    Rule("ALSO|CHANGE 整个 > PLACE", becomes(Kind.INSTEAD)),
    Rule("整个 > PLACE", becomes(Kind.INSTEAD)),
)

PARTICLE_RULES = (
    *_ADDITIONS,
    *_WHOLES,
    Rule("METRO 距离|distance", keeps(0)),
    Rule("距离|distance > WAIVE|CANCEL|UNDO|INSTEAD", becomes(Kind.FIELD, "metro_m")),
    Rule("地方 > WAIVE|UNDO|INSTEAD", becomes(Kind.FIELD, "district")),
    Rule("up > SUM|by+SUM|another", becomes(Kind.CHANGE, "up")),
    Rule("down > SUM|by+SUM|another", becomes(Kind.CHANGE, "down")),
    Rule("go_back > BREAK", lambda _, back: None if back.links else Meaning(Kind.UNDO, "last")),
    Rule("FIELD < back", becomes(Kind.UNDO, "last")),  # "Put the price back"
    Rule("no < limit > BREAK|INSTEAD", becomes(Kind.FIELD, "rent_max")),
    Rule("top > AMOUNT:bare", becomes(Kind.SEEK)),
    Rule("just > the+FEATURE", becomes(Kind.ONLY)),
    Rule("PLACE|METRO < 方便 ASK:closed", becomes(Kind.ASK, "open")),
    Rule("whole > AMOUNT UNIT:bedrooms", becomes(Kind.RENTAL_TYPE, "whole")),
    Rule("整 > AMOUNT|PLACE|BREAK|GAP", _whole_flat),
    Rule("SUM < 是吧|对吧", becomes(Kind.ASK, "open")),
    Rule("有几个|有几条|有几家 > METRO|KEYWORD|LINE", becomes(Kind.ASK, "open")),
    Rule("FIELD:rent 才", keeps(0)),
    Rule("才 > AMOUNT", becomes(Kind.ASIDE, "past")),  # 这间才9平米
    Rule("PLACE < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("SUM and+SUM 之间", between),
    Rule("马上|立即|立刻 > MOVE_IN", becomes(Kind.DAYS_AHEAD, 0)),
    Rule("MOVE_IN < immediately|right_away", becomes(Kind.DAYS_AHEAD, 0)),
    Rule("周末 > SEE|INTENT:viewing", becomes(Kind.WEEK, 0)),
    Rule("KEYWORD|FIELD < 怎么样|咋样", lambda _, how: None if how.links else Meaning(Kind.ASK, "open")),
    Rule("just outside", becomes(Kind.FILLER)),
    Rule("outside > AREA|downtown", lambda _, outside: None if "or" in outside.links else Meaning(Kind.NOT, "plain")),
    Rule("不如 > ORDINAL|FLAT", becomes(Kind.INSTEAD, "better")),
    Rule("PARTICLE", becomes(Kind.FILLER)),
)
