"""The small forms behind a card's buttons: what each asks, and what is wrong with an answer."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from agent.actions import Action, Verb
from agent.approvals import ledger
from agent.approvals.request import Desk, Obstacle, Request
from agent.bookings.slots import Diary, viewing_period
from agent.bookings.terms import Terms
from agent.incoming import Click

PRESETS = ("time", "unavailable", "terms", "duplicate")


@dataclass(frozen=True, kw_only=True)
class FormView:
    title: str
    prompt: str
    submit: str
    close: str
    presets_label: str = ""
    presets: dict[str, str] = field(default_factory=dict)
    text_label: str = ""
    day_label: str = ""
    time_label: str = ""
    starts: datetime | None = None  # Where the pickers begin. A form without it has none.


def form_for(connection: Connection, desk: Desk, action: Action) -> FormView:
    """Anyone who can see a button can open its form, so it shows nothing that is not public."""
    say = desk.staff_say
    name = "message" if action.verb is Verb.CONTACT else action.verb.value
    frame: dict[str, Any] = {part: say(f"form.{name}_{part}") for part in ("title", "prompt", "submit")}
    frame["close"] = say("form.close")
    if action.verb is Verb.REASON:
        request = ledger.get_request(connection, action.argument)
        is_by_renter = request is None or desk.kind(request).is_by_renter
        presets = {preset: say(f"card.preset_{preset}") for preset in PRESETS if is_by_renter}
        return FormView(**frame, presets_label=say("form.presets"), presets=presets, text_label=say("form.own_words"))
    if action.verb is Verb.PROPOSE:
        starts = _suggestion(connection, desk, ledger.get_request(connection, action.argument))
        time_label = say("form.time", zone=desk.office.zone)
        return FormView(**frame, day_label=say("form.day"), time_label=time_label, starts=starts)
    return FormView(**frame, text_label=say("form.message"))


def problem_with(connection: Connection, desk: Desk, click: Click) -> str | None:
    """What to show in the form while it is still open. The job checks again."""
    say, form = desk.staff_say, click.form
    if click.action.verb is not Verb.PROPOSE:
        return None if form.text or form.preset else say("form.empty")
    request = ledger.get_request(connection, click.action.argument)
    if form.starts is None or request is None or not desk.kind(request).takes_offers:
        return say("form.empty") if request else say("card.unknown_request")
    try:
        desk.kind(request).check(connection, request.model_copy(update={"offer": offer_at(desk, form.starts)}))
    except Obstacle as obstacle:
        return obstacle.reason[say.language]
    return None


def offer_at(desk: Desk, local_time: datetime) -> dict[str, Any]:
    period = viewing_period(desk.office, local_time.replace(tzinfo=desk.office.zone))
    return {edge: value.isoformat() for edge, value in period.items()}


def _suggestion(connection: Connection, desk: Desk, request: Request | None) -> datetime:
    """The first free time after the one that was asked for."""
    if request is None or not desk.kind(request).takes_offers:
        return desk.office.now()
    terms = Terms.of(request)
    slots = Diary(connection, desk.office, terms.flat.id, ignoring=terms.booking_id).nearest(terms.ends)
    return next((slot for slot in slots if slot > terms.starts), slots[0] if slots else desk.office.now())
