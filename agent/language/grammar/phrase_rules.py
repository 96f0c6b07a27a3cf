"""The rules that join tokens into amounts, places and references to flats. Their order matters."""

from dataclasses import replace
from operator import attrgetter

from agent.language.grammar.calendar_rules import CALENDAR_RULES
from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.quantity_rules import BOUND_RULES, UNIT_RULES, between
from agent.language.grammar.rewriting import Rule, becomes, keeps, swapped
from agent.language.grammar.tokens import Amount, Kind, Name, Token
from agent.language.reading import Context

_JOINING = frozenset({"and", "or", "to"})


def _positions(_context: Context, *tokens: Token) -> Meaning | None:
    positions = []
    for token in tokens:
        if token.kind is Kind.ORDINAL:
            positions.append(token.value)
        elif token.kind is Kind.FLAT:
            positions += token.value
        elif token.kind is Kind.AMOUNT and token.value.unit in (None, "position") and not token.value.is_sum:
            positions += [int(number) for number in (token.value.number, token.value.upto) if number is not None]
    return Meaning(Kind.FLAT, tuple(positions)) if positions else None


def _position_in_answer(context: Context, number: Token) -> Meaning | None:
    return _positions(context, number) if context.awaiting == "flat" else None


def _lone_ordinal(context: Context, ordinal: Token) -> Meaning | None:
    is_position = "the" in ordinal.links or ordinal.text.startswith("第") or context.awaiting == "flat"
    return _positions(context, ordinal) if is_position else None


def _compared(context: Context, _compare: Token, first: Token, *second: Token) -> Meaning | None:
    """Two flats are a comparison in themselves, so the word for it can go."""
    positions = _positions(context, first, *second)
    return positions if positions and len(positions.value) > 1 else None


def _flat_at(context: Context, place: Token, pointer: Token) -> Meaning | None:
    """望京那套 is the flat shown there. If there is none, it still asks about a flat and is no wish."""
    if pointer.links - {"nominal"} or pointer.is_spaced or (pointer.kind is Kind.POINTER and pointer.text.isascii()):
        return None
    names = {found.name for found in place.value.places}
    for flat in (*filter(None, [context.focus]), *context.shown):
        if names & {flat.compound, flat.neighbourhood, flat.station, flat.district, flat.city}:
            return Meaning(Kind.FLAT, (flat.id,))
    return Meaning(Kind.POINTER, "strong")


def _first_in_order(context: Context, order: Token, _one: Token) -> Meaning | None:
    """The flat on show that "the cheapest one" means."""
    measure, _, direction = order.value.partition("_")
    field = {"rent": "rent", "size": "size_m2", "metro": "metro_m"}[measure]
    flats = sorted((flat for flat in context.shown if getattr(flat, field) is not None), key=attrgetter(field))
    return Meaning(Kind.FLAT, (flats[0 if direction == "asc" else -1].id,)) if flats else None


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


def _limit_of(_context: Context, limit: Token, field: Token) -> Meaning | None:
    """A limit is of the rent, unless it is said to be of something else: 面积上限."""
    name = {"rent": "rent", "size_m2": "size", "bedrooms": "bedrooms"}.get(field.value)
    return Meaning(Kind.FIELD, limit.value.replace("rent", name)) if name else None


def _both_features(context: Context, _both: Token) -> Meaning | None:
    return Meaning(Kind.FIELD, "features") if len(context.criteria.features) == 2 else None


def _flat_priced(context: Context, _one: Token, price: Token) -> Meaning | None:
    """There is a flat in "the one for 995", and no budget."""
    ids = tuple(flat.id for flat in context.shown if flat.rent == price.value.number)
    return Meaning(Kind.FLAT, ids[:1]) if ids else Meaning(Kind.POINTER, "strong")


def _trailing_waiver(_context: Context, waiver: Token) -> Meaning | None:
    return None if waiver.is_spaced else Meaning(Kind.WAIVE, "after")


def _cancel_out(_context: Context, first: Token, second: Token) -> Meaning | None:
    """不能没电梯 insists on a lift, but 没小孩没宠物 is only a list."""
    return None if first.text == second.text else Meaning(Kind.MUST)


_CONDITION = "FEATURE|METRO|ORIENTATION|FLOOR_LEVEL|KEYWORD|RENTAL_TYPE|FIELD"

_FLATS = (
    Rule("ORDINAL one|UNIT:flats|UNIT:things|HOME", lambda context, ordinal, _: _positions(context, ordinal)),
    Rule("ORDINAL onein|onenear|onewith|onethat|oneunder", lambda context, ordinal, _: _positions(context, ordinal)),
    Rule("AMOUNT:position", _positions),
    Rule("INTENT:compare AMOUNT:bare AMOUNT:bare", _compared),
    Rule("INTENT:compare AMOUNT:bare", _compared),
    Rule("FLAT and+AMOUNT|or+AMOUNT|and+ORDINAL|or+ORDINAL", _positions),
    Rule("ORDINAL and+FLAT|or+FLAT", _positions),
    Rule("PLACE POINTER", _flat_at),
    Rule("the+PLACE one", _flat_at),
    Rule("SORT POINTER:strong", _first_in_order),
    Rule("INTENT:viewing|INTENT:lease|INTENT:ask_about_flat|SEE < the+SORT one|HOME", _first_in_order),
    Rule("FLAT POINTER:strong", keeps(0)),
    Rule("the+one for+SUM|at+SUM", _flat_priced),
    Rule("INSTEAD < one > BREAK", becomes(Kind.AMOUNT, Amount(1, unit="bedrooms"))),
    Rule("AMOUNT:bare", lambda _, one: Meaning(Kind.HOME) if one.text == "one" and "at" not in one.links else None),
)

_PLACES = (
    Rule("PLACE PLACE", _in_state),
    Rule("PLACE BREAK:pause PLACE", _in_state),
    Rule("PLACE PLACE", _narrower_place),
    Rule("PLACE 人", becomes(Kind.UNKNOWN)),  # 上海人 says where someone is from.
    Rule("in+PLACE WORK", _workplace),
    Rule("WORK in+PLACE|at+PLACE", _workplace),
    Rule("PLACE WORK", _workplace),
    Rule("PLACE KEYWORD WORK", _workplace),
    Rule("WORKPLACE BREAK:pause < in+PLACE > BREAK", _workplace),  # 他在西二旗上班，我在中关村
    Rule("WORKPLACE < in+PLACE > BREAK", _workplace),
    Rule("PLACE VERB COMPARATIVE:cheaper", keeps(0)),
    Rule("这个|那个 > PLACE", becomes(Kind.FILLER)),
    Rule("PLACE < 是不是|会不会 COMPARATIVE", becomes(Kind.ASK, "open")),
)

# Words that found no number, and words that mean something else beside another.
_LEFTOVERS = (
    Rule("AMOUNT:bare > BREAK|INTENT|DAY|TIME", _position_in_answer),
    Rule("ORDINAL", _lone_ordinal),
    Rule("UNIT:bedrooms|UNIT:bathrooms|UNIT:floor", lambda _, unit: Meaning(Kind.FIELD, unit.value)),
    Rule("UNIT:m2|UNIT:sqft", becomes(Kind.FIELD, "size_m2")),
    Rule("add > FEATURE|KEYWORD", becomes(Kind.MUST)),
    Rule("AMOUNT:bare < will do", becomes(Kind.INSTEAD)),
    Rule("CHANGE:up < room", becomes(Kind.FIELD, "bedrooms")),
    Rule("do|does WANT", keeps(1)),  # "But do need a lift" asks nothing.
    Rule("ORIENTATION < north|east|south|west", lambda _, side: Meaning(Kind.ORIENTATION, side.text)),
)

# Questions that are marked only at their end.
_QUESTIONS = (
    Rule("FEATURE|HINT|METRO|KEYWORD|ORIENTATION|INTENT < 不|没 > BREAK", becomes(Kind.ASK, "closed")),
    Rule("BREAK:pause right|correct > BREAK:question", becomes(Kind.ASK, "closed")),
    Rule("copula+RENTAL_TYPE|copula+FIELD|copula+ORIENTATION < 还是", becomes(Kind.ASK, "open")),
    Rule("ornot > BREAK:question", becomes(Kind.ASK, "closed")),
)

# What looks like a condition and is none.
_IN_PASSING = (
    Rule("extra > BREAK:question|for+FEATURE|for+HINT", becomes(Kind.FIELD, "fees")),
    Rule("RESET else", becomes(Kind.UNKNOWN)),  # "Remove everything else" keeps something.
    Rule("METRO SORT:metro_asc", keeps(1)),
    Rule("share > FIELD|INTENT", becomes(Kind.FILLER)),
    Rule("roommate > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Roommate bailed"
    Rule("RENTAL_TYPE:shared RENTAL_TYPE:shared", keeps(0)),
    Rule("COMPARATIVE:cheaper VERB INTENT:yes > BREAK", keeps(2)),  # "Cheaper is fine" asks for no cut.
    Rule("ASIDE:hearsay > NOT", becomes(Kind.FILLER)),  # "Dad says don't go over 900" is a wish after all.
    Rule("too > UNKNOWN", becomes(Kind.UNKNOWN)),  # "Dallas is too hot" does not add Dallas too.
    Rule("my+RENTAL_TYPE:shared|my+AMOUNT:bedrooms", becomes(Kind.UNKNOWN)),  # It is of the home that they are leaving.
    Rule("HOME < aroom", becomes(Kind.UNKNOWN)),  # "A flat with a room for my son" is no flatshare.
    Rule("in+PLACE < paying", becomes(Kind.ASIDE, "past")),
)

# Which way a negation faces, and the pairs that cancel out.
_NEGATIONS = (
    Rule(f"{_CONDITION}|UNKNOWN|PLACE < NOT:either > WANT|MUST", becomes(Kind.NOT, "after")),  # 合租不要 要电梯
    Rule(f"{_CONDITION}|PLACE < WAIVE:either > WANT|MUST", becomes(Kind.WAIVE, "after")),
    Rule(f"{_CONDITION} < 无所谓|随意|随便|没要求 > {_CONDITION}", _trailing_waiver),
    Rule("FEATURE < 换成|改成|换为|改为 > FEATURE", becomes(Kind.WAIVE, "after")),
    Rule(f"{_CONDITION} < off|cango > BREAK", becomes(Kind.WAIVE, "after")),
    Rule("NOT:plain|NOT:either WANT", keeps(0)),
    Rule("NOT:either SEEK > NOT|FEATURE|PLACE|RENTAL_TYPE", keeps(0)),
    Rule("NOT:plain optional|negotiable|drop|remove|lose|giveup", becomes(Kind.MUST)),
    Rule("WAIVE ASK:open|ASK:opening", becomes(Kind.WAIVE, "before")),  # "Don't care how many bathrooms"
    Rule("NOT FEATURE nominal+去掉|nominal+删掉|nominal+去除", keeps(1)),  # It is the flats without it that go.
    Rule("除了|except|anythingbut|otherthan|apartfrom > FEATURE|HINT", becomes(Kind.UNKNOWN)),  # That one stays.
    Rule(f"isaid > {_CONDITION} BREAK:pause INSTEAD", becomes(Kind.WAIVE, "before")),
    Rule(f"removeall|dropall|clearall|forgetall > {_CONDITION}|UNKNOWN", becomes(Kind.WAIVE, "before")),
    Rule("NOT < SEEK SEEK|HOME > without", keeps(0)),
    Rule("NOT:plain|NOT:either without|没有|没 > FEATURE|METRO", _cancel_out),
    Rule("NOT:plain|NOT:either HOME|SEEK without|no > FEATURE|METRO", becomes(Kind.MUST)),
    Rule(f"CANCEL:any|swap|replace|trade > {_CONDITION}", becomes(Kind.WAIVE, "before")),
    Rule(f"{_CONDITION} < CANCEL:any > BREAK", becomes(Kind.WAIVE, "after")),
    Rule("WAIVE|NOT:answer < BOUND:max|BOUND_EITHER:max", becomes(Kind.FIELD, "rent_max")),  # "Remove the cap"
    Rule("BOUND:max > WAIVE", becomes(Kind.FIELD, "rent_max")),
    Rule("WAIVE|NOT:answer < BOUND:min|BOUND_EITHER:min > BREAK|INSTEAD|FIELD:rent", becomes(Kind.FIELD, "rent_min")),
    Rule("BOUND:min > WAIVE", becomes(Kind.FIELD, "rent_min")),
    Rule("WAIVE|NOT < upperlimit|upperend|toplimit|ceiling", becomes(Kind.FIELD, "rent_max")),
    Rule("FIELD:rent_min|FIELD:rent_max FIELD", _limit_of),
    Rule("FIELD FIELD:rent_min|FIELD:rent_max", swapped(_limit_of)),
    Rule("WAIVE < POINTER:both", _both_features),
    Rule("POINTER:both > WAIVE", _both_features),
    Rule("POINTER:both", becomes(Kind.POINTER, "strong")),
    Rule("FEATURE < no > BREAK", becomes(Kind.NOT, "after")),  # "Laundry yes, parking no"
    Rule("NOT FEATURE isadealbreaker", keeps(1)),  # Said with or without the "no", it insists on the feature.
    Rule("FEATURE isadealbreaker", keeps(0)),
)

# "Far" is a complaint about the metro, and a refusal of anything else.
_DISTANCES = (
    Rule("METRO NOT FAR", keeps(0)),
    Rule("NOT FAR", lambda _, _not, far: None if far.is_spaced else Meaning(Kind.FILLER)),
    Rule("METRO FAR", becomes(Kind.METRO, "far")),
    Rule("FAR METRO", becomes(Kind.METRO, "far")),
    Rule("FAR:too", becomes(Kind.NOT, "after")),
    Rule("FAR > PLACE|KEYWORD", becomes(Kind.NOT, "plain")),
)

_CANCELLATIONS = (
    Rule("CANCEL:any INTENT:viewing", becomes(Kind.CANCEL, "viewing")),
    Rule("CANCEL|INTENT:move_viewing|INTENT:my_bookings INTENT:viewing|INTENT:my_bookings", keeps(0)),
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
    Rule("ALSO 整个 > PLACE", becomes(Kind.INSTEAD)),
    Rule("PLACE < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("PLACE KEYWORD < 太", becomes(Kind.COMPARATIVE, "too_bad")),
    Rule("SUM and+SUM 之间", between),
    Rule("PARTICLE", becomes(Kind.FILLER)),
)

RULES = (
    *(*_PARTICLES, *UNIT_RULES, *_FLATS, *BOUND_RULES, *CALENDAR_RULES, *_PLACES),
    *(*_LEFTOVERS, *_QUESTIONS, *_IN_PASSING, *_NEGATIONS, *_DISTANCES, *_CANCELLATIONS),
)
