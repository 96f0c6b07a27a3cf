"""The rules that join place names, and tell a place that is sought from one that is only mentioned."""

from dataclasses import replace

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.mentions import is_city
from agent.language.grammar.rules.engine import Rule, becomes, keeps
from agent.language.grammar.tokens import Kind, Name, Token
from agent.language.reading import Context

_JOINING = frozenset({"and", "or", "to"})


def _in_state(_context: Context, city: Token, *rest: Token) -> Meaning | None:
    state: Name = rest[-1].value
    if not state.state or rest[-1].links - {"in"} or not (city.value.places or city.value.elsewhere):
        return None
    return Meaning(Kind.PLACE, replace(city.value, state=state.state, doubtful=False, with_state=True))


def _narrower_place(_context: Context, wide: Token, narrow: Token) -> Meaning | None:
    """朝阳望京 means 望京, not the whole of 朝阳."""
    kinds = [{place.kind for place in token.value.places} for token in (wide, narrow)]
    if narrow.links & _JOINING or "district" not in kinds[0] or not kinds[1] or kinds[1] & {"city", "district"}:
        return None
    return Meaning(Kind.PLACE, replace(narrow.value, doubtful=False))


def _workplace(_context: Context, *tokens: Token) -> Meaning | None:
    if tokens[-1].kind is Kind.WORK and (tokens[-1].text.isascii() or tokens[-1].is_spaced):
        return None  # Only Chinese puts the place first.
    return Meaning(Kind.WORKPLACE, next(token.value for token in tokens if token.kind is Kind.PLACE))


def _where_someone_is(context: Context, place: Token) -> Meaning | None:
    """As in 她在国贸我在望京."""
    return None if place.text.isascii() or is_city(place.value) else _workplace(context, place)


PLACE_RULES = (
    Rule("PLACE PLACE", _in_state),
    Rule("PLACE BREAK:pause PLACE", _in_state),
    Rule("PLACE PLACE", _narrower_place),
    Rule("change|replace|swap|switch > AREA to+AREA|with+AREA|for+AREA", becomes(Kind.WAIVE, "before")),
    Rule("PLACE street|st|avenue|road", lambda _, name, _way: Meaning(Kind.UNKNOWN) if name.value.elsewhere else None),
    Rule("PLACE 人", becomes(Kind.UNKNOWN)),  # 上海人 says where someone is from.
    Rule("in+PLACE WORK", _workplace),
    Rule("WORK in+PLACE|at+PLACE", _workplace),
    Rule("commute|commuting to+PLACE", _workplace),
    Rule("PLACE WORK", _workplace),
    Rule("in+PLACE > in+PLACE", _where_someone_is),
    Rule("WORKPLACE BREAK:pause < in+PLACE > BREAK", _workplace),  # 他在西二旗上班，我在中关村
    Rule("WORKPLACE < in+PLACE > BREAK", _workplace),
    Rule("其次 > PLACE", becomes(Kind.ALSO, "too")),
    Rule("PLACE VERB COMPARATIVE:cheaper", keeps(0)),
    Rule("PLACE|RENTAL_TYPE|AMOUNT < 是不是|会不会 COMPARATIVE|SORT", becomes(Kind.ASK, "open")),
)
