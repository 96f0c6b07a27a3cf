"""Lines between a renter and staff. Nothing passes either way unless it is sent through here."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from agent import outbox
from agent.actions import Verb
from agent.office import Office
from agent.outbox import Address, StaffLetter
from agent.renters.profile import Profile, update_profile
from agent.replies import PERSON, Reply, Text, buttons, choice, note
from agent.wording import Wording
from agent.wording.formats import clip

# After this, a renter's next message is more likely a new search than an answer.
ANSWER_WINDOW = timedelta(hours=24)
# How often one renter can call for a person.
CALL_INTERVAL = timedelta(minutes=2)
MAX_LINE = 2500


def message_renter(
    tx: Connection, office: Office, to: Address, say: Wording, *, staff: str, text: str, thread: str, about: str | None
) -> None:
    """Send a staff member's line, and have the renter's next message land in the thread."""
    reply = Reply.of(
        Text(
            text=say("renter.staff_writes_about" if about else "renter.staff_writes", person=PERSON, about=about),
            person=staff,
        ),
        _quote(text),
        note(say("renter.next_goes_to_staff")),
        buttons(choice(say("renter.answer"), Verb.ANSWER, thread), choice(say("renter.no_answer"), Verb.ANSWER)),
    )
    outbox.post(tx, to, reply)
    open_line(tx, office, to.user, thread)
    _into_thread(tx, office, thread, "renter.sent_to_renter", person=staff, text=text)


def answer_staff(tx: Connection, office: Office, user: str, thread: str, text: str) -> None:
    open_line(tx, office, user, None)
    _into_thread(tx, office, thread, "renter.renter_answers", person=user, text=text)


def open_line(tx: Connection, office: Office, user: str, thread: str | None) -> None:
    """Send the renter's next message to this thread, or with None, to the bot again."""
    update_profile(tx, user, staff_thread=thread, staff_thread_until=office.now() + ANSWER_WINDOW if thread else None)


def open_thread(profile: Profile, now: datetime) -> str | None:
    return profile.staff_thread if profile.staff_thread_until and now < profile.staff_thread_until else None


def call_staff(tx: Connection, office: Office, user: str, *, context: Sequence[str], words: Sequence[str]) -> None:
    say = Wording(office.card_language)
    reply = Reply.of(
        Text(text=say("renter.wants_a_person", person=PERSON), person=user),
        *context,
        _quote("\n".join(words)) if words else None,
        buttons(choice(say("card.message"), Verb.CONTACT, user)),
    )
    outbox.tell_staff(tx, StaffLetter(reply=reply))
    update_profile(tx, user, called_staff_at=office.now())


def _into_thread(tx: Connection, office: Office, thread: str, key: str, *, person: str, text: str) -> None:
    reply = Reply.of(Text(text=Wording(office.card_language)(key, person=PERSON), person=person), _quote(text))
    outbox.tell_staff(tx, StaffLetter(reply=reply, thread=thread))


def _quote(text: str) -> Text:
    return Text(text=clip(text, MAX_LINE), style="quote")
