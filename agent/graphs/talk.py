"""Talk that is neither a search nor a booking: with the bot, or through it with staff."""

from functools import partial

from agent.actions import Verb
from agent.approvals import asking, ledger
from agent.approvals.request import OPEN, Status
from agent.graphs.flats import ask_which
from agent.graphs.listening import is_for_staff
from agent.graphs.recommend import search_again_button
from agent.graphs.state import State, Turn, Update
from agent.language.reading import Intent
from agent.listings import describe
from agent.renters import relay
from agent.replies import Choice, Reply, Text, buttons, choice, note
from agent.wording import Wording
from agent.wording.formats import clip

MAX_THREAD_ID = 40


def small_talk(state: State, turn: Turn) -> Update:
    say = state.say
    match state.reading.intent:
        case Intent.HELP:
            reply = Reply.of(say("renter.intro"), examples(say, turn))
        case Intent.THANKS:
            reply = Reply.of(say("renter.welcome"))
        case Intent.YES | Intent.NO if offers := ledger.requests_of(
            turn.connection, turn.sender.user, [Status.OFFERED]
        ):
            reply = asking.whereabouts(turn.desk, offers[-1])
        case Intent.YES if state.memory.shown:
            which = ask_which(state, turn, Verb.DETAILS)
            reply = Reply.of(say("renter.what_next"), buttons(*which.choices))
        case Intent.YES | Intent.NO:
            reply = Reply.of(say("renter.what_next"), buttons(search_again_button(say, state.memory)))
        case _ if turn.action and not turn.text:
            reply = Reply.of(say("common.stale_button"))
        case _:
            reply = Reply.of(say("renter.no_text"), examples(say, turn))
    return {"reply": reply}


def reach_staff(state: State, turn: Turn) -> Update:
    say, user, office = state.say, turn.sender.user, turn.office
    if turn.action and turn.action.verb is Verb.ANSWER:
        thread = turn.action.argument[:MAX_THREAD_ID] or None
        reply = Reply.of(say("renter.next_goes_to_staff" if thread else "renter.back_to_me"))
        return {"reply": reply, "effects": (partial(relay.open_line, office=office, user=user, thread=thread),)}
    if is_for_staff(state, turn):
        thread = str(state.profile.staff_thread)
        reply = Reply.of(say("renter.passed_on"), buttons(choice(say("renter.add_more"), Verb.ANSWER, thread)))
        answer = partial(relay.answer_staff, office=office, user=user, thread=thread, text=turn.text)
        return {"reply": reply, "effects": (answer,)}
    if state.profile.called_staff_at and office.now() - state.profile.called_staff_at < relay.CALL_INTERVAL:
        return {"reply": Reply.of(say("renter.staff_called_already"))}
    words = [*(exchange.text for exchange in state.memory.recent[-3:]), *filter(None, [clip(turn.text, 1000)])]
    call = partial(relay.call_staff, office=office, user=user, context=_context_for_staff(state, turn), words=words)
    return {"reply": Reply.of(say("renter.staff_called")), "effects": (call,)}


def examples(say: Wording, turn: Turn) -> Text | None:
    """With a city that has listings, written in the renter's script if there is one."""
    names = [city.name for city in turn.inventory.cities]
    city = next((name for name in names if name.isascii() == (say.language == "en")), names[0] if names else None)
    return note(say("renter.examples", city=city or say("renter.example_city")))


def person_button(say: Wording) -> Choice:
    return choice(say("renter.person"), Verb.PERSON)


def _context_for_staff(state: State, turn: Turn) -> list[str]:
    say, memory = turn.desk.staff_say, state.memory
    lines = []
    if memory.criteria.stated():
        criteria = describe.search(say, memory.criteria, turn.search.currency(memory.criteria))
        lines.append(say("renter.looking_for", criteria=criteria))
    if needs := memory.needs_in_words(say):
        lines.append(needs)
    waiting = ledger.requests_of(turn.connection, turn.sender.user, OPEN)[:3]
    return [*lines, *(say("common.labelled", label=each.id, value=turn.desk.summary(each, say)) for each in waiting)]
