"""The parts of a message that went into no conclusion. A message is read whole only if it has none."""

from collections.abc import Iterator, Sequence

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.message import Message
from agent.language.grammar.tokens import CONDITIONS, Kind, Token
from agent.language.grammar.words import is_chinese
from agent.language.reading import Intent

BOOKINGS = (Intent.VIEWING, Intent.MOVE_VIEWING, Intent.LEASE, Intent.END_LEASE, Intent.CANCEL)

_MEANINGLESS_ALONE = (Kind.UNKNOWN, Kind.MONTH_PART, Kind.FAR)
_NEGATABLE = (Kind.PLACE, Kind.AMOUNT, Kind.FEATURE, Kind.COMPARATIVE, Kind.BOUND, Kind.RENTAL_TYPE, Kind.METRO)
_CHANGING = (Kind.WAIVE, Kind.UNDO, Kind.ECHO, Kind.DITTO, Kind.ONLY, Kind.ALSO)
_LONGEST_ASIDE = 2  # In kinds of condition. A longer one has probably run on into a wish.


def loose_tokens(message: Message, intent: Intent, draft: Draft) -> list[Token]:
    if intent is Intent.UNKNOWN and not message.of(Kind.PHONE, Kind.NOTE):
        return [token for clause in message.clauses for token in clause.tokens]
    loose = [token for token in draft.unused if not (intent is Intent.LEASE and token.kind is Kind.AMOUNT)]
    for clause in message.clauses:
        loose += _unattached(clause, message, intent)
    if not draft.operations and intent not in BOOKINGS:
        loose += _changes_not_made(message)
    return sorted(loose, key=lambda token: token.start)


def _unattached(clause: Clause, message: Message, intent: Intent) -> Iterator[Token]:
    yield from clause.of(*_MEANINGLESS_ALONE)
    if clause.mood == "aside" and intent in BOOKINGS:  # The number may have been the hour.
        yield from (token for token in clause.of(Kind.AMOUNT) if token.value.unit is None)
    if clause.mood == "aside" and len(clause.kinds.intersection(CONDITIONS)) > _LONGEST_ASIDE:
        yield from clause.of(*CONDITIONS)
    yield from (token for token in clause.of(Kind.FLAT) if token.stance == "waived")  # No flat can be dropped.
    if clause.mood != "wish":
        return
    if message.has(Kind.ASIDE):  # "My stipend is 1800, so under that"
        yield from clause.of(Kind.BOUND, Kind.BOUND_AFTER)
    # Beside a condition, a negation or a bound that found nothing to attach to may have been meant for it.
    if clause.has(*_NEGATABLE):
        yield from (token for token in clause.of(Kind.NOT, Kind.WAIVE) if token.value != "answer")
    bounds = clause.of(Kind.BOUND, Kind.BOUND_AFTER, Kind.BOUND_EITHER)
    yield from (bound for bound in bounds if any(_would_change(bound, amount) for amount in clause.of(Kind.AMOUNT)))


def _would_change(bound: Token, amount: Token) -> bool:
    """A stray "under" does no harm beside a sum, which is a maximum anyway."""
    if amount.value.bound is None:
        return bound.value in ("min", "above", "about")
    return bound.value in ("max", "below") and amount.value.bound in ("min", "above") and amount.stance == "wanted"


def _changes_not_made(message: Message) -> Iterator[Token]:
    """Something is dropped by "get rid of it", but the grammar can't tell what. A lone "never mind" drops nothing."""
    if message.context.awaiting not in (None, "city") or not message.context.criteria.stated():
        return
    is_one_word = sum(len(clause.tokens) for clause in message.clauses) == 1
    yield from (token for token in message.of(*_CHANGING) if not (is_one_word and token.kind is Kind.WAIVE))
    # After a question about a condition, "I won't look at it otherwise" may be a wish for it.
    asked = next((at for at, one in enumerate(message.clauses) if one.mood != "wish" and one.has(*CONDITIONS)), None)
    for clause in message.clauses[asked + 1 :] if asked is not None else ():
        if clause.mood == "wish" and clause.has(Kind.NOT, Kind.WANT, Kind.MUST) and not clause.has(Kind.FIELD):
            yield from clause.tokens


def unread_spans(text: str, clauses: Sequence[Clause], loose: Sequence[Token]) -> list[str]:
    """One span a clause, from its first loose token to its last."""
    starts = {token.start for token in loose}
    runs = ([token for token in clause.tokens if token.start in starts] for clause in clauses)
    return list(dict.fromkeys(_span(text, clause, run) for clause, run in zip(clauses, runs, strict=True) if run))


def _span(text: str, clause: Clause, run: list[Token]) -> str:
    """A Chinese word may begin or end with a character that is a filler, so a span takes in those beside it."""
    start, end = run[0].start, run[-1].end
    earliest = max((token.end for token in clause.tokens if token.end <= start), default=0)
    latest = min((token.start for token in clause.tokens if token.start >= end), default=len(text))
    while start > earliest and is_chinese(text[start - 1]):
        start -= 1
    while end < latest and is_chinese(text[end]):
        end += 1
    return text[start:end]
