"""What a message asks of a flat."""

from collections.abc import Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.keywords import DENIED
from agent.language.grammar.tokens import Kind, Token
from agent.language.reading import MENTIONS, Context

LEASE_TERMS = f"{MENTIONS}lease"

_TOPIC_OF_KIND = {
    Kind.METRO: "metro_m",
    Kind.LINE: "metro_lines",
    Kind.ORIENTATION: "orientation",
    Kind.FLOOR_LEVEL: "floor",
    Kind.RENTAL_TYPE: "rental_type",
    Kind.MOVE_IN: "available_from",
}
_NAMING = (Kind.FIELD, Kind.FEATURE, Kind.HINT, Kind.LACK, Kind.NEED, Kind.KEYWORD)
_TOPIC_OF_LABEL = {
    "anywhere": None,
    "range": None,
    "service_animal": None,
    "accessibility": None,
    **dict.fromkeys(("terms", "月付", "季付"), "deposit"),
    "交通": "metro_m",
    "mobility": "step_free",
    "voucher": f"{MENTIONS}voucher",
}
_TOPIC_OF_UNIT = {"money": "rent", "m2": "size_m2", "sqft": "size_m2"} | {
    unit: unit for unit in ("bedrooms", "bathrooms", "floor")
}
AGENCY_FEE = ("中 介 费", "broker fee", "broker fees", "brokers fee", "agency fee", "agency fees")
_ALWAYS_ASKED = ("contact", "address", "photo_url", "url", "status", "pets")


def topics_of(clauses: Sequence[Clause], context: Context) -> tuple[str, ...]:
    asked = [token for clause in clauses for token in clause.tokens if _is_asked(token, clause, clauses, context)]
    topics = [topic for token in asked if (topic := _topic(token))]
    topics += [LEASE_TERMS for clause in clauses if clause.mood == "question" and _is_about_a_lease(clause)]
    kinds = {token.kind for token in asked}
    if not topics and Kind.FLAT in kinds and any(token.text == "when is" for token in asked):
        topics = ["available_from"]
    if "rent" in topics and Kind.MOVE_IN in kinds:  # "What does it cost to move in?"
        topics += ["deposit", "fees"]
    return tuple(dict.fromkeys(topics))


def _is_asked(token: Token, clause: Clause, clauses: Sequence[Clause], context: Context) -> bool:
    """There is no question mark in "send me the address", nor in 第三套多大."""
    if clause.mood == "question":
        return True
    if token.kind is not Kind.FIELD or token.stance != "wanted" or any(one.has(Kind.PHONE) for one in clauses):
        return False
    follows_up = context.shown and len(clauses) == len(clause.tokens) == 1 and not token.links
    return bool(follows_up) or token.value in _ALWAYS_ASKED or clause.has(Kind.FLAT, Kind.POINTER)


def _is_about_a_lease(question: Clause) -> bool:
    """As "how long is the lease?" is, and "how do I lease it?" is not."""
    word = next((word for word in question.of(Kind.WANT) if word.text == "lease"), None)
    following = word and question.beside(word, 1)
    is_a_verb = following and following.kind in (Kind.FLAT, Kind.POINTER) and not following.links - {"the"}
    opening = question.tokens[0].text
    asks_a_fact = opening in ("is", "does") or (question.has(Kind.ASK) and opening not in ("how do", "how can"))
    return bool(word and asks_a_fact and not is_a_verb)


def _topic(token: Token) -> str | None:
    if token.text in AGENCY_FEE:
        return "no_fee"
    if token.means(Kind.FIELD, "description"):
        return MENTIONS + (token.text if token.text.isascii() else token.text.replace(" ", ""))
    if token.kind in _NAMING:
        usual = f"{MENTIONS}{token.value.removeprefix(DENIED)}" if token.kind is Kind.KEYWORD else token.value
        return _TOPIC_OF_LABEL.get(token.value, usual)
    if token.kind is Kind.AMOUNT:
        return _TOPIC_OF_UNIT.get(token.value.unit)
    return _TOPIC_OF_KIND.get(token.kind)
