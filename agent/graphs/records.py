"""A renter's own records: bookings, requests, saved searches, preferences, and deleting them."""

from functools import partial

from sqlalchemy import Connection

from agent.actions import Verb
from agent.approvals import asking, ledger
from agent.approvals.request import OPEN, Request
from agent.bookings import overview, viewings
from agent.bookings.store import Booking
from agent.bookings.terms import VIEWING
from agent.graphs.memory import Memory
from agent.graphs.state import Node, State, Turn, Update
from agent.ids import new_id
from agent.language.reading import Intent
from agent.listings import describe
from agent.listings.criteria import Criteria
from agent.renters import watches
from agent.renters.profile import delete_profile, update_profile
from agent.renters.watches import MAX_WATCHES, Watch
from agent.replies import Item, Reply, Text, buttons, choice


def own_records(state: State, turn: Turn) -> Update:
    return HANDLERS[state.reading.intent](state, turn)


def _list(state: State, turn: Turn) -> Update:
    return {"reply": _overview(state, turn, "renter.your_records", "renter.no_records")}


def _overview(state: State, turn: Turn, heading: str, if_none: str) -> Reply:
    return listed_under(heading, state, turn) or Reply.of(state.say(if_none))


def listed_under(heading: str, state: State, turn: Turn) -> Reply | None:
    """The renter's bookings and requests with their buttons, if they have any."""
    asked = (turn.connection, turn.desk, state.say, turn.sender.user)
    parts = [*overview.booking_parts(*asked), *overview.request_parts(*asked)]
    return Reply.of(Text(text=state.say(heading), style="strong"), *parts) if parts else None


def _cancel(state: State, turn: Turn) -> Update:
    """Act at once only on a click, or on a plain message that names a kind of which they have one. Otherwise ask."""
    reading, user, memory = state.reading, turn.sender.user, state.memory.but(plan=None, awaiting=None)
    booked = [b for b in overview.current_bookings(turn.connection, turn.desk, user) if b.kind == "viewing"]
    asked = ledger.requests_of(turn.connection, user, OPEN)
    meant: list[Booking | Request] = []
    if turn.action and turn.action.verb is Verb.CANCEL:
        meant = [booking for booking in booked if booking.id == turn.action.argument]
        if not meant:
            return {"reply": Reply.of(state.say("booking.no_longer_stands"))}
    elif reading.cancels and not (reading.unread or reading.model_calls or reading.day or reading.at):
        meant = [*asked] if reading.cancels == "request" else [*booked, *(r for r in asked if r.kind == VIEWING)]
        meant = [each for each in meant if not reading.flats or each.listing_id in reading.flats]
    match meant:
        case [Booking() as viewing]:
            return {
                "effects": (partial(viewings.cancel, desk=turn.desk, booking=viewing, say=state.say),),
                "memory": memory,
            }
        case [Request() as request]:

            def withdraw(tx: Connection) -> Reply:
                return asking.withdraw(tx, turn.desk, ledger.require_request(tx, request.id, lock=True))

            return {"effects": (withdraw,), "memory": memory}
    heading = "renter.cancel_which" if booked or asked else "renter.your_records"
    return {"reply": _overview(state, turn, heading, "renter.nothing_to_cancel"), "memory": memory}


def _watch(state: State, turn: Turn) -> Update:
    say, criteria = state.say, state.memory.criteria
    if not criteria.stated() or (not criteria.city and len(turn.inventory.cities_meant(criteria)) > 1):
        return {"reply": Reply.of(say("renter.watch_what"))}
    saved = watches.watches_of(turn.connection, turn.sender.user)
    twin = next((watch for watch in saved if watch.criteria == criteria), None)
    if not twin and len(saved) >= MAX_WATCHES:
        return {"reply": Reply.of(say("renter.too_many_watches", count=len(saved)), *_watch_items(state, saved))}
    watch = twin or Watch(
        id=new_id("S"),
        renter=turn.sender.user,
        channel=turn.sender.channel,
        language=say.language,
        criteria=criteria,
        currency=turn.search.currency(criteria),
        seen=turn.search.ids(criteria),
    )
    reply = Reply.of(say("renter.watching", criteria=watch.describe(say)), buttons(watch.stop_button(say)))
    return {"reply": reply, "effects": () if twin else (partial(watches.add_watch, watch=watch),)}


def _unwatch(state: State, turn: Turn) -> Update:
    watch_id = turn.action.argument if turn.action and turn.action.verb is Verb.UNWATCH else None
    count = 1 if watch_id else len(watches.watches_of(turn.connection, turn.sender.user))
    if not count:
        return {"reply": Reply.of(state.say("renter.no_watches"))}
    stop = partial(watches.stop_watching, renter=turn.sender.user, watch_id=watch_id)
    return {
        "reply": Reply.of(state.say("renter.unwatched" if count == 1 else "renter.unwatched_all", count=count)),
        "effects": (stop,),
    }


def _watch_items(state: State, saved: list[Watch]) -> list[Item]:
    return [watch.item(state.say) for watch in saved]


def _show_preferences(state: State, turn: Turn) -> Update:
    say, preferences = state.say, state.profile.preferences
    saved = _watch_items(state, watches.watches_of(turn.connection, turn.sender.user))
    needs = state.memory.needs_in_words(say)
    if not (preferences.stated() or needs):
        return {"reply": Reply.of(say("renter.no_preferences"), *saved)}
    criteria = describe.search(say, preferences, turn.search.currency(preferences))
    described = say("renter.preferences", criteria=criteria) if preferences.stated() else None
    return {"reply": Reply.of(described, needs, buttons(choice(say("renter.forget"), Verb.FORGET)), *saved)}


def _clear_preferences(state: State, turn: Turn) -> Update:
    return {
        "reply": Reply.of(state.say("renter.forgotten")),
        "memory": state.memory.but(criteria=Criteria(), needs=(), next_offset=0),
        "effects": (partial(update_profile, user=turn.sender.user, preferences=None),),
    }


def _delete_my_data(state: State, turn: Turn) -> Update:
    say, user = state.say, turn.sender.user
    if not is_erasing(turn):
        confirm = buttons(choice(say("renter.erase"), Verb.ERASE, style="danger"))
        return {"reply": Reply.of(say("renter.erase_what"), say("renter.erase_keeps"), confirm)}

    def erase(tx: Connection) -> None:
        ledger.erase_personal_details(tx, user)
        watches.stop_watching(tx, user)
        delete_profile(tx, user)

    return {"reply": Reply.of(say("renter.erased"), say("renter.erase_keeps")), "memory": Memory(), "effects": (erase,)}


def is_erasing(turn: Turn) -> bool:
    return turn.action is not None and turn.action.verb is Verb.ERASE


HANDLERS: dict[Intent, Node] = {
    Intent.MY_BOOKINGS: _list,
    Intent.CANCEL: _cancel,
    Intent.WATCH: _watch,
    Intent.UNWATCH: _unwatch,
    Intent.SHOW_PREFERENCES: _show_preferences,
    Intent.CLEAR_PREFERENCES: _clear_preferences,
    Intent.DELETE_MY_DATA: _delete_my_data,
}
