"""The rules for words that point back at what was said: "the old budget", "one that does"."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes
from agent.language.grammar.tokens import Kind

_EARLIER = "old|previous|earlier|last|the_last|ASIDE:earlier|刚才|原先|老"
_FIRST = "first|一开始|最开始|最初"

REFERENCE_RULES = (
    Rule(f"{_EARLIER}|{_FIRST}|UNDO < number|amount|figure|价", becomes(Kind.FIELD, "rent")),
    Rule(f"{_EARLIER}|{_FIRST}|UNDO < 那个区|那个地方", becomes(Kind.FIELD, "district")),
    Rule("old|previous|earlier|last|the_last|老 > FIELD", becomes(Kind.UNDO, "last")),
    Rule("ASIDE:earlier|刚才|原先 > nominal+FIELD|那个区|那个地方|价|预算", becomes(Kind.UNDO, "last")),
    Rule(f"{_FIRST} > FIELD", becomes(Kind.UNDO, "first")),
    Rule("FEATURE|METRO POINTER < 当我没说", becomes(Kind.WAIVE, "after")),
    Rule("one_that|ones_that|those_that|any_that VERB > BREAK", becomes(Kind.ECHO)),  # "Find me one that does"
    Rule("one|ones|SEEK|HOME > subject+BREAK", becomes(Kind.ECHO)),
    Rule(
        "ECHO > FEATURE:cats|FEATURE:dogs|HINT", lambda _, echo: Meaning(Kind.FILLER) if echo.text[0] == "我" else None
    ),
    Rule("need < one > BREAK", becomes(Kind.ECHO)),
    Rule("subject+has one > BREAK", becomes(Kind.ECHO)),
    Rule(
        "subject+one > BREAK", lambda _, one: None if "the" in one.links else Meaning(Kind.ECHO, "owned")
    ),  # "I have one"
)
