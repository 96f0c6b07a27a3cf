"""Renters and staff who carry on whatever happens, and the account of what each should have got."""

import random
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from tests.workspace import request_id

PATIENCE_SECONDS = 180
# Slack doesn't repeat a click that it could not deliver, so a person presses again.
PRESS_AGAIN_SECONDS = 4


@dataclass
class Renter:
    slack: object
    person: object
    seed: int
    expected: list = field(default_factory=list)  # For each message, the texts that its one answer holds.
    cards: list = field(default_factory=list)
    longest_wait: float = 0

    def live(self, errands):
        """Each errand is a number, and whether it is a booking. The number makes its answer one of a kind."""
        chance = random.Random(self.seed)
        for number, is_booking in errands:
            if is_booking:
                self._book(number, chance)
            else:
                for_the_model = " zxqv" if chance.random() < 0.05 else ""
                self._ask(
                    f"2 bedroom in Austin under {2000 + number}{for_the_model}", f"up to ${2000 + number:,} a month"
                )

    def _ask(self, text, *signs):
        self.expected.append(signs)
        started, asked = time.monotonic(), self.slack.say(self.person, text)
        answer = self._wait(lambda: next(iter(self.answers(signs, after=asked)), None), f"an answer to {text!r}")
        self.longest_wait = max(self.longest_wait, time.monotonic() - started)
        return answer

    def answers(self, signs, after=None):
        return [m for m in self.slack.bot_messages(self.person, after=after) if all(sign in m.text for sign in signs)]

    def _book(self, number, chance):
        slack, day = self.slack, datetime.now(UTC).date() + timedelta(days=3 + number // 10)
        hour = f"{10 + number % 10}:00"
        draft = self._ask(
            f"book a viewing of the first one on {day} at {hour}",
            "Viewing request",
            f"{day:%a} {day.day} {day:%b %Y}, {hour}",
        )
        request = request_id(draft)

        def posted():
            return next((m for m in slack.messages(slack.staff_channel) if request in m.text), None)

        card = self._press_until(lambda: slack.click(self.person, draft, "confirm"), posted, f"the card of {request}")
        clicks = [(slack.staff[0], card, "approve"), (slack.staff[1], card, chance.choice(["approve", "reject"]))]
        chance.shuffle(clicks)
        self._press_until(
            lambda: slack.click_together(*clicks),
            lambda: not slack.current(card).buttons_named("approve"),
            f"the lock of {request}",
        )
        self.cards.append((request, card, f"{day:%a} {day.day} {day:%b %Y}, {hour} (Asia/Shanghai)"))

    def _press_until(self, press, probe, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            press()
            try:
                return self._wait(probe, what, PRESS_AGAIN_SECONDS)
            except AssertionError:
                if time.monotonic() > deadline:
                    raise

    def _wait(self, probe, what, seconds=PATIENCE_SECONDS):
        """Polls, because a probe for each of many people at every change would starve the sandbox."""
        deadline = time.monotonic() + seconds
        while not (found := probe()):
            assert time.monotonic() < deadline, f"{self.person.name} waited in vain for {what}"
            time.sleep(0.1)
        return found
