"""What a message asks the bot to do: the first row of a table that fits."""

from collections.abc import Callable

from agent.language.grammar.clauses import Clause
from agent.language.grammar.message import Message
from agent.language.grammar.tokens import Kind
from agent.language.grammar.topics import LEASE_TERMS
from agent.language.reading import Intent

_Test = Callable[[Message], object]


def _says(intent: Intent) -> tuple[Intent, _Test]:
    return intent, lambda message: message.says(intent)


def _demands(intent: Intent) -> tuple[Intent, _Test]:
    return intent, lambda message: message.says(intent) and _is_in_earnest(message)


def _is_in_earnest(message: Message) -> bool:
    """For what cannot be undone. "Can you cancel it?" asks for that, and "did you?" or "what if I do?" does not."""
    openings = [clause.tokens[0] for clause in _questions(message)]
    asks_a_fact = any(token.kind is Kind.VERB and token.text not in ("can", "could") for token in openings)
    takes_it_back = any(clause.has(Kind.NOT) and len(clause.tokens) == 1 for clause in message.clauses[1:])
    return not (message.is_hedged or message.has(Kind.ASK, Kind.ASIDE) or asks_a_fact or takes_it_back)


def _ends_lease(message: Message) -> bool:
    """One who is "giving notice and looking for a flat" is leaving some other landlord."""
    return message.says(Intent.END_LEASE) and _is_in_earnest(message) and not message.has(Kind.SEEK)


def _wonders_about_leaving(message: Message) -> bool:
    is_raised = message.says(Intent.END_LEASE) or message.says(Intent.DELETE_MY_DATA)
    return is_raised or bool(message.of(Kind.CANCEL) and _asks_openly(message))


def _points_firmly(message: Message) -> bool:
    return bool(message.of(Kind.FLAT, Kind.COMPOUND)) or any(token.points_firmly for token in message.of(Kind.POINTER))


def _points(message: Message) -> bool:
    return bool(message.of(Kind.FLAT, Kind.POINTER, Kind.COMPOUND))


def _names_a_moment(message: Message) -> bool:
    return bool((message.day and message.day.exact) or message.of(Kind.TIME) or _is_seen_some_day(message))


def _is_seen_some_day(message: Message) -> bool:
    return bool(message.is_day_unclear or message.day) and message.has(Kind.SEE) and _points(message)


def _asks_openly(message: Message) -> bool:
    return message.has(Kind.WHICH) or any(token.value in ("open", "opening") for token in message.of(Kind.ASK))


def _moves_viewing(message: Message) -> bool:
    """While a booking is being arranged, "move it to 4pm" only changes its time."""
    is_of_the_budget = any(token.value.is_sum for token in message.of(Kind.AMOUNT))  # "Push it to 3300"
    is_being_arranged = message.context.awaiting in ("viewing_time", "confirmation")
    return message.says(Intent.MOVE_VIEWING) and not (is_being_arranged or is_of_the_budget)


def _asks_to_visit(message: Message) -> bool:
    """A renter who asks both to see a flat and to take it sees it first. But "book a lease" is a lease."""
    viewings = [token for token in message.of(Kind.INTENT) if token.value == Intent.VIEWING]
    return any(token.text != "book" for token in viewings) or bool(viewings and not message.months)


def _takes_flat(message: Message) -> bool:
    gives_terms = message.months or message.period or (message.day and message.of(Kind.MOVE_IN))
    if _asks_to_visit(message) or (message.of(Kind.SEE) and _names_a_moment(message) and not message.months):
        return False
    if message.context.awaiting == "lease_terms" and (message.day or message.months):
        return True
    if message.context.awaiting == "confirmation" and message.months and not _questions(message):
        return True
    if (message.of(Kind.TIME) and not gives_terms) or _only_asks_the_terms(message):
        return False
    is_implied = _points_firmly(message) and set(message.topics) <= {LEASE_TERMS} and (gives_terms or _rents(message))
    is_about_leasing = not (_points(message) and message.says(Intent.LEASE)) and any(
        clause.has(Kind.ASK) and clause.has(Kind.UNKNOWN) for clause in message.clauses
    )
    return bool(message.says(Intent.LEASE) or is_implied) and not is_about_leasing  # 签合同要准备什么材料


def _only_asks_the_terms(message: Message) -> bool:
    wishes = (word for clause in message.clauses if clause.mood == "wish" for word in clause.of(Kind.WANT))
    wants_it = message.says(Intent.LEASE) or any(word.value == "rent" for word in wishes)
    return LEASE_TERMS in message.topics and not wants_it


def _rents(message: Message) -> bool:
    return any(token.value == "rent" for token in message.of(Kind.WANT))


def _describes_a_home(message: Message) -> bool:
    """A search that mentions viewings in passing is still a search."""
    return bool(message.of(Kind.HOME) and message.of(Kind.PLACE, Kind.FEATURE, Kind.RENTAL_TYPE, Kind.AMOUNT))


def _books_viewing(message: Message) -> bool:
    if message.says(Intent.VIEWING):
        return _points(message) or _names_a_moment(message) or not (_asks_openly(message) or _describes_a_home(message))
    seeing = message.last(Kind.SEE)  # 看看第一套 asks for details, unless it comes with a time.
    goes_there = seeing == "visit" or (seeing and _names_a_moment(message))
    return bool(goes_there) and _points(message) and not message.topics


def _gives_moment(message: Message) -> bool:
    is_by_then = any("by" in day.links and "on" not in day.links for day in message.of(Kind.DAY))
    is_deadline = is_by_then and message.context.awaiting != "viewing_time"
    is_move = any(clause.has(Kind.MOVE_IN) and clause.has(Kind.DAY) for clause in message.clauses)
    is_a_habit = not (message.day or message.context.awaiting) and message.has(Kind.UNKNOWN, Kind.PERIOD)  # 每天8点出门
    return _names_a_moment(message) and not (is_move or is_deadline or is_a_habit)


def _corrects_plan(message: Message) -> bool:
    """A day alone, or another flat, may correct a viewing or a lease. Only the conversation knows which it is."""
    awaiting = message.context.awaiting
    gives_day = awaiting in ("confirmation", "flat") and _names_a_moment(message) and not message.of(Kind.TIME)
    swaps_flat = message.of(Kind.FLAT) and message.has(Kind.INSTEAD) and not (message.topics or _questions(message))
    return gives_day or bool(swaps_flat and awaiting in ("confirmation", "viewing_time", "lease_terms"))


def _wants_more(message: Message) -> bool:
    is_bare_more = any(token.value == "more" for token in message.of(Kind.CHANGE)) and not _points(message)
    # "I don't like these, the first was better"
    goes_back = any(clause.has(Kind.FLAT) and clause.concedes for clause in message.clauses[1:])
    has_finished = message.says(Intent.THANKS) and not message.of(Kind.SEEK, Kind.VERB, Kind.HOME)
    return (message.says(Intent.MORE) or is_bare_more) and not (has_finished or goes_back or message.topics)


def _compares(message: Message) -> bool:
    return message.says(Intent.COMPARE) or (len(message.flats.ids) > 1 and not message.topics)


def _confirms(message: Message) -> bool:
    return message.context.awaiting == "confirmation" and _agrees(message) and not _declines(message)


def _agrees(message: Message) -> bool:
    """A yes may send a request, so it must be plain: no "good" within a longer thought, and no "yes, but"."""
    if message.context.awaiting == "confirmation" and message.of(Kind.UNKNOWN):
        return False
    plain = (Kind.INTENT, Kind.POINTER, Kind.VERB, Kind.WANT, Kind.HOME, Kind.MUST, Kind.ALSO, Kind.PHONE)
    return any(
        any(token.means(Kind.INTENT, Intent.YES) and token.stance == "wanted" for token in clause.tokens)
        and all(token.kind in plain for token in clause.tokens)
        for clause in message.clauses
        if clause.mood == "wish"
    )


def _declines(message: Message) -> bool:
    refusable = (Kind.INTENT, Kind.CANCEL) if message.says(Intent.YES) else (Kind.INTENT, Kind.CANCEL, Kind.FLAT)
    requests = (token for clause in message.clauses for token in clause.of(*refusable))
    negates_a_request = any(token.stance != "wanted" for token in requests)
    first = [clause for clause in message.clauses[:1] if not clause.has(Kind.UNKNOWN)]
    opening = [token for clause in first for token in clause.of(Kind.NOT, Kind.WAIVE)]
    opens_with_no = any(token.value == "answer" or not message.of(Kind.UNKNOWN) for token in opening)
    return message.says(Intent.NO) or message.has(Kind.LAPSED) or opens_with_no or negates_a_request


def _asks_about_flat(message: Message) -> bool:
    if message.of(Kind.FLAT) or (message.says(Intent.ASK_ABOUT_FLAT) and not message.of(Kind.HOME)):
        return True
    if _points(message):
        return bool(message.topics) or any(clause.has(Kind.UNKNOWN, Kind.AMOUNT) for clause in _questions(message))
    return bool(message.topics) and not (message.of(Kind.PLACE, Kind.SORT) or message.says(Intent.QUESTION))


def _questions(message: Message) -> list[Clause]:
    return [clause for clause in message.clauses if clause.mood == "question"]


def _asks_at_large(message: Message) -> bool:
    subjects = (Kind.UNKNOWN, Kind.PLACE, Kind.SORT, Kind.WHICH, Kind.FIELD, Kind.HOME, Kind.INTENT)
    is_open = _asks_openly(message) and any(clause.has(*subjects) for clause in _questions(message))
    return is_open or message.says(Intent.QUESTION) or bool(message.topics)


def _looks_for_a_home(message: Message) -> bool:
    return bool(message.of(Kind.HOME, Kind.SEEK, Kind.NEED))


_COMMANDS: tuple[tuple[Intent, _Test], ...] = (
    _demands(Intent.DELETE_MY_DATA),
    _demands(Intent.CLEAR_PREFERENCES),
    _says(Intent.UNWATCH),
    _says(Intent.WATCH),
    _says(Intent.PERSON),
    (Intent.END_LEASE, _ends_lease),
    (Intent.MOVE_VIEWING, _moves_viewing),
    (Intent.CANCEL, lambda message: message.of(Kind.CANCEL) and _is_in_earnest(message)),
    (Intent.MY_BOOKINGS, lambda message: message.of(Kind.CANCEL) and not _asks_openly(message)),  # With its buttons.
    _says(Intent.MY_BOOKINGS),
    (Intent.LEASE, _takes_flat),
    (Intent.VIEWING, _books_viewing),
)

# These yield to a new condition: "yes, plus a gym" is a search.
_WITH_NO_NEW_CONDITION: tuple[tuple[Intent, _Test], ...] = (
    _says(Intent.SHOW_PREFERENCES),
    (Intent.UNWATCH, lambda message: message.of(Kind.QUIT) and not message.has(Kind.FLAT, Kind.UNKNOWN)),
    (Intent.SEARCH, lambda message: message.has(Kind.PROTECTED) and not _points(message)),
    (Intent.QUESTION, _wonders_about_leaving),
    (Intent.NO, _corrects_plan),
    (Intent.VIEWING, _gives_moment),
    (Intent.QUESTION, lambda message: message.has(Kind.COMPOUND)),
    (Intent.COMPARE, _compares),
    (Intent.MORE, _wants_more),
    (Intent.YES, _confirms),
    (Intent.ASK_ABOUT_FLAT, _asks_about_flat),
    (Intent.QUESTION, _asks_at_large),
    (Intent.NO, lambda message: message.context.awaiting and _declines(message)),
    _says(Intent.THANKS),
    (Intent.NO, _declines),
    (Intent.SEARCH, _looks_for_a_home),
    (Intent.YES, _agrees),
    _says(Intent.HELP),
    (Intent.ASK_ABOUT_FLAT, _points_firmly),
)


def choose_intent(message: Message, *, changes_criteria: bool) -> Intent:
    rows = _COMMANDS if changes_criteria else _COMMANDS + _WITH_NO_NEW_CONDITION
    otherwise = Intent.SEARCH if changes_criteria else Intent.UNKNOWN
    return next((intent for intent, fits in rows if fits(message)), otherwise)
