"""The whole agent on a real database, with its deliveries kept in lists in place of Slack."""

import uuid
from collections import defaultdict
from zoneinfo import ZoneInfo

from agent.exports import rows_of
from agent.incoming import Click, Command, Form, Message
from agent.office import Office
from agent.outbox import Address, Delivery, Letter, StaffLetter
from agent.service import Service
from bot.terminal import plain_text
from tests.flats import AUSTIN_SEARCH, VIEWING, Clock

STAFF = ("SAM", "SUE")
SHANGHAI = ZoneInfo("Asia/Shanghai")


class Seen:
    """A reply, as a test looks at it."""

    def __init__(self, reply, answer=None):
        self.reply, self.answer = reply, answer
        self.text = plain_text(reply)
        self.matches = reply.matches
        self.labels = [choice.label for choice in reply.choices]
        self.verbs = [choice.id.partition(":")[0] for choice in reply.choices]
        self.criteria = answer and answer.criteria.stated()

    def button(self, name):
        """The id of the first button with this verb, or with this in its label."""
        for choice, verb in zip(self.reply.choices, self.verbs, strict=True):
            if name == verb or name in choice.label:
                return choice.id
        raise AssertionError(f"No button {name!r} in:\n{self.text}")

    def __repr__(self):
        return self.text


class Agency:
    def __init__(self, database, model=None, **rules):
        self.database, self.clock = database, Clock()
        self.office = Office(zone=SHANGHAI, clock=self.clock, **rules)
        self.zones = {}
        self.inbox, self.whispers = defaultdict(list), defaultdict(list)
        self.cards, self.staff_posts = {}, []
        self.service = Service(database, self.office, self, model)
        self.workers = self.service.workers(
            dict.fromkeys(Delivery, lambda job: None)
            | {
                Delivery.POST: lambda job: self._keep(self.inbox, job),
                Delivery.WHISPER: lambda job: self._keep(self.whispers, job),
                Delivery.CARD: self._draw_card,
                Delivery.STAFF_POST: lambda job: self.staff_posts.append(Seen(StaffLetter(**job.payload).reply)),
            }
        )

    def is_staff(self, user):
        return user in STAFF

    def zone_of(self, user):
        return self.zones.get(user)

    def say(self, text, user="ANN"):
        return self._converse(Message(sender=Address(user=user), conversation=user, text=text))

    def press(self, seen, name, user="ANN"):
        return self._converse(Click(sender=Address(user=user), conversation=user, button=seen.button(name)))

    def ask_for(self, booking=VIEWING, user="ANN", search=AUSTIN_SEARCH):
        """Search, ask and confirm. Gives the request's id."""
        if search:
            self.say(search, user)
        draft = self.say(booking, user)
        self.press(draft, "confirm", user)
        return draft.button("confirm").partition(":")[2]

    def click(self, verb, request_id, user="SAM", *, work=True, **form):
        """Through the queue, as from Slack."""
        sender = Address(user=user, channel="STAFF")
        click = Click(sender=sender, conversation=user, button=f"{verb}:{request_id}", message="1.0", form=Form(**form))
        self.service.receive(click, uuid.uuid4().hex)
        if work:
            self.work()

    def command(self, text, user="SAM"):
        self.service.receive(Command(sender=Address(user=user, channel="STAFF"), text=text), uuid.uuid4().hex)
        self.work()
        return self.whispers[user][-1]

    def work(self):
        self.workers.run_until_idle()

    def wait(self, **duration):
        self.clock.advance(**duration)
        self.work()

    def rows(self, table, **where):
        rows = rows_of(self.database, table, SHANGHAI)
        return [row for row in rows if all(row[key] == value for key, value in where.items())]

    def status(self, request_id):
        return self.rows("requests", id=request_id)[0]["status"]

    def news(self, user="ANN"):
        return self.inbox[user][-1]

    def _converse(self, incoming):
        answer = self.service.converse(incoming)
        self.work()
        return Seen(answer.reply, answer)

    def _keep(self, box, job):
        letter = Letter(**job.payload)
        box[letter.to.user].append(Seen(letter.reply))

    def _draw_card(self, job):
        request, card = self.service.card(job.payload["request_id"])
        self.cards[request.id] = Seen(card)
        self.service.card_posted(job, request.id, channel="STAFF", message=request.id)
