"""The rules for words that refuse, drop or cancel something. `scope.py` then finds what each applies to."""

from agent.language.grammar.lexicon import Meaning
from agent.language.grammar.rules.engine import Rule, becomes, keeps, swapped
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import Context, Intent

_CONDITION = "FEATURE|METRO|ORIENTATION|FLOOR_LEVEL|KEYWORD|RENTAL_TYPE|FIELD"
_NO = "WAIVE|NOT:answer|没|没有"
_HAS_NO = "subject+dont|subject+do_not|没有|没"
_WEEDING = "去掉|删掉|去除|筛掉|过滤掉|排除"  # Said of the flats without a feature, these insist on it.


def _trailing_waiver(_context: Context, waiver: Token) -> Meaning | None:
    return None if waiver.is_spaced else Meaning(Kind.WAIVE, "after")


def _interjection(_context: Context, no: Token) -> Meaning | None:
    """两房吧 不 三房 corrects itself."""
    return Meaning(Kind.INSTEAD) if no.stands_alone else None


def _trailing_no(context: Context, no: Token) -> Meaning | None:
    """车位先不要了 drops the parking, where 先不要了 alone declines."""
    return None if no.text.isascii() else _trailing_waiver(context, no)


def _cancel_out(_context: Context, first: Token, second: Token) -> Meaning | None:
    """不能没电梯 insists on a lift, but 没小孩没宠物 is only a list."""
    return None if first.text == second.text else Meaning(Kind.MUST)


def _weeded_out(_context: Context, _no: Token, feature: Token, verb: Token) -> Meaning | None:
    return Meaning(feature.kind, feature.value) if "nominal" in verb.links else None


def _limit_of(_context: Context, limit: Token, field: Token) -> Meaning | None:
    """A limit is of the rent, unless it is said to be of something else: 面积上限."""
    name = {"rent": "rent", "size_m2": "size", "bedrooms": "bedrooms"}.get(field.value)
    return Meaning(Kind.FIELD, limit.value.replace("rent", name)) if name else None


def _both_features(context: Context, _both: Token) -> Meaning | None:
    return Meaning(Kind.FIELD, "features") if len(context.criteria.features) == 2 else None


# Which way a negation faces, and the pairs that cancel out.
_NEGATIONS = (
    Rule(f"{_CONDITION}|UNKNOWN|PLACE < NOT:either > WANT|MUST", becomes(Kind.NOT, "after")),  # 合租不要 要电梯
    Rule(f"{_CONDITION}|PLACE < WAIVE:either > WANT|MUST", becomes(Kind.WAIVE, "after")),
    Rule(f"{_CONDITION} < 无所谓|随意|随便|没要求 > {_CONDITION}", _trailing_waiver),
    Rule("FEATURE|RENTAL_TYPE < 换成|改成|换为|改为 > FEATURE|AMOUNT:bedrooms", becomes(Kind.WAIVE, "after")),
    Rule(f"{_CONDITION}|cap < off|can_go > BREAK|ALSO", becomes(Kind.WAIVE, "after")),
    Rule("AMOUNT|PLACE|RENTAL_TYPE < 不|不是 > AMOUNT|PLACE|RENTAL_TYPE", _interjection),
    Rule("AMOUNT < nvm|nevermind|never_mind > AMOUNT", becomes(Kind.INSTEAD)),
    Rule("nvm|nevermind|never_mind > WANT", becomes(Kind.INSTEAD)),
    Rule("RENTAL_TYPE|FEATURE < WAIVE:after", lambda _, far: Meaning(Kind.FILLER) if far.text[0] == "远" else None),
    Rule("COMPARATIVE < nominal+NOT:either", becomes(Kind.NOT, "after")),  # 太小的不要
    Rule("FEATURE < SOFT WAIVE:after", becomes(Kind.SOFT, "after")),  # 独卫最好 没有也行
    Rule("PLACE PLACE < 随便|无所谓", becomes(Kind.ALSO, "all")),
    Rule("NOT:plain|NOT:either WANT", lambda _, no, want: None if want.is_spaced else Meaning(no.kind, no.value)),
    Rule("NOT:plain optional|negotiable|drop|remove|lose|give_up", becomes(Kind.MUST)),
    Rule("WAIVE ASK:open|ASK:opening", becomes(Kind.WAIVE, "before")),  # "Don't care how many bathrooms"
    Rule(f"NOT FEATURE {_WEEDING}", _weeded_out),
    Rule(f"{_WEEDING} > RENTAL_TYPE nominal+BREAK", becomes(Kind.NOT, "either")),
    Rule("除了|except|other_than|apart_from > FEATURE|HINT|FIELD", becomes(Kind.UNKNOWN)),  # It stays.
    Rule(f"i_said > {_CONDITION} BREAK:pause INSTEAD", becomes(Kind.WAIVE, "before")),
    Rule(f"remove_all|drop_all|clear_all|forget_all > {_CONDITION}|UNKNOWN", becomes(Kind.WAIVE, "before")),
    Rule(f"NOT:plain|NOT:either|{_WEEDING} without|没有|没|不带 > FEATURE|METRO|KEYWORD", _cancel_out),
    Rule("NOT:plain|NOT:either HOME|SEEK without|no > FEATURE|METRO", becomes(Kind.MUST)),
    Rule(f"CANCEL:any|swap|replace|trade|minus > {_CONDITION}", becomes(Kind.WAIVE, "before")),
    Rule(f"{_CONDITION}|AMOUNT:bathrooms|AMOUNT:m2|BOUND < CANCEL:any > BREAK", becomes(Kind.WAIVE, "after")),
    Rule(f"{_CONDITION}|PLACE|AMOUNT < INTENT:no", _trailing_no),
    Rule("WAIVE FEATURE but < not > the+FEATURE", becomes(Kind.MUST)),  # "Skip the garage but not the dog"
    Rule(f"{_HAS_NO}|no_longer_have|lost NEED > BREAK", lambda _, _no, need: Meaning(Kind.LAPSED, need.value)),
    Rule(f"{_HAS_NO} NEED", becomes(Kind.INTENT, Intent.NO)),
    Rule("NOT PLACE 以外|之外", keeps(1)),
    Rule("BREAK < 没事", becomes(Kind.FILLER)),
    Rule("undo > FEATURE|METRO", becomes(Kind.WAIVE, "before")),
    Rule("FEATURE|PLACE < no > BREAK", becomes(Kind.NOT, "after")),  # "Laundry yes, parking no"
    # Said with or without the "no", it insists on the feature.
    Rule("NOT FEATURE is_a_dealbreaker|is_a_deal_breaker", keeps(1)),
    Rule("FEATURE is_a_dealbreaker|is_a_deal_breaker", keeps(0)),
)


# What is dropped: one end of a range, or two features at once.
_DROPPED = (
    Rule(f"{_NO} < BOUND:max|BOUND_EITHER:max", becomes(Kind.FIELD, "rent_max")),  # "Remove the cap"
    Rule("BOUND:max > WAIVE", becomes(Kind.FIELD, "rent_max")),
    Rule(
        f"{_NO} < BOUND:min|BOUND_EITHER:min > BREAK|INSTEAD|FIELD:rent",
        becomes(Kind.FIELD, "rent_min"),
    ),
    Rule("BOUND:min > WAIVE", becomes(Kind.FIELD, "rent_min")),
    Rule("WAIVE|NOT < upper_limit|upper_end|top_limit|ceiling", becomes(Kind.FIELD, "rent_max")),
    Rule("FIELD:rent_min|FIELD:rent_max FIELD", _limit_of),
    Rule("FIELD FIELD:rent_min|FIELD:rent_max", swapped(_limit_of)),
    Rule("WAIVE < POINTER:both", _both_features),
    Rule("POINTER:both > WAIVE", _both_features),
    Rule("POINTER:both", becomes(Kind.POINTER, "several")),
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


_ALERTS = "my_alerts|我的提醒|我的订阅"
_CANCELLATIONS = (
    Rule(f"CANCEL|WAIVE|NOT {_ALERTS}", becomes(Kind.INTENT, Intent.UNWATCH)),
    Rule(f"{_ALERTS} CANCEL|WAIVE|off", becomes(Kind.INTENT, Intent.UNWATCH)),
    Rule("NOT:plain notify_me|alert_me > BREAK", becomes(Kind.INTENT, Intent.UNWATCH)),
    Rule("PLACE|AMOUNT|RENTAL_TYPE|FEATURE < 不用找了|不用再找了", becomes(Kind.WAIVE, "after")),
    Rule("can < stop > BREAK", becomes(Kind.INTENT, Intent.UNWATCH)),
    # One of several is stopped by its own button.
    Rule("stop|CANCEL|WAIVE AMOUNT|PLACE alert|alerts", becomes(Kind.INTENT, Intent.SHOW_PREFERENCES)),
    Rule("CANCEL:any INTENT:viewing", becomes(Kind.CANCEL, "viewing")),
    Rule("CANCEL|INTENT:move_viewing|INTENT:my_bookings INTENT:viewing|INTENT:my_bookings", keeps(0)),
)

NEGATION_RULES = (*_NEGATIONS, *_DROPPED, *_DISTANCES, *_CANCELLATIONS)
