"""The fault run: real processes, driven through the sandbox while everything around them fails.

make chaos
.ci/with-mysql make chaos ARGS="--mysql --processes 3"
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

from sqlalchemy import select

from agent.exports import rows_of
from agent.storage.database import Database
from agent.storage.jobs import lanes
from agent.storage.upkeep import backlog
from bot.sandbox import Fault, Sandbox, Timing
from bot.slack.manifest import load_manifest
from tests.chaos.outages import CutCable, LockedFile
from tests.chaos.people import PATIENCE_SECONDS, Renter
from tests.flats import stock
from tests.mysql import new_mysql_database
from tests.processes import BotProcess
from tests.scripted_model import Hang, ScriptedModel
from tests.workspace import slack_settings

RENTERS = 10
TAKEOVER_SECONDS = 30
OUTAGE_SECONDS = 5
RATES = {Fault.REPEAT_EVENT: 0.1, Fault.LOSE_RESPONSE: 0.03, Fault.SERVER_ERROR: 0.03, Fault.RATE_LIMIT: 0.02}


def run(url, folder, *, processes, messages, decisions, kills, seed):
    """Gives the figures of the run, whose `broken` lists every promise that was not kept."""
    chance = random.Random(seed)
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(url)))
        stock(database)
        outage = stack.enter_context(closing((LockedFile if database.is_sqlite else CutCable)(url)))
        # Slack's retries come sooner than in life, so that a run can also see them used up.
        slack = stack.enter_context(Sandbox(load_manifest(), timing=Timing(retries=(0, 2, 6)), seed=seed, timeout=90))
        model = stack.enter_context(ScriptedModel())
        model.otherwise = Hang()
        limits = {"MODEL_TIMEOUT_SECONDS": "2", "MAX_MESSAGES_PER_MINUTE": "10000"}
        settings = slack_settings(slack, outage.url, **model.environment(), **limits)
        bots = [stack.enter_context(BotProcess(folder, settings)) for _ in range(processes)]
        slack.wait_for_bot(connections=processes)
        for fault, rate in RATES.items():
            slack.faults.add(fault, rate=rate)

        renters = [Renter(slack, slack.add_person(f"Renter {n}"), seed + n) for n in range(RENTERS)]
        bookings = set(chance.sample(range(RENTERS, messages), decisions))  # Everyone's first message is a search.
        errands = [(number, number in bookings) for number in range(messages)]
        havoc = Havoc(slack, bots, outage, database, chance)
        with ThreadPoolExecutor(RENTERS + 2) as pool:
            watching, wreaking = pool.submit(havoc.watch), pool.submit(havoc.wreak, renters, messages, kills)
            try:
                for life in [pool.submit(renter.live, errands[n::RENTERS]) for n, renter in enumerate(renters)]:
                    life.result()
                wreaking.result()
                slack.faults.clear()
                _wait_until_idle(database)
            finally:
                havoc.is_over.set()
            watching.result()
        broken = _broken_promises(slack, database, renters)
        return {
            "messages": sum(len(renter.expected) for renter in renters),
            "decisions": dict(Counter(request["status"] for request in rows_of(database, "requests", UTC))),
            "faults": dict(havoc.done) | {fault.name.lower(): count for fault, count in slack.faults.struck.items()},
            "model calls that hung": len(model.requests),
            "longest hold of a lane, s": round(havoc.longest_hold, 1),
            "longest wait for an answer, s": round(max(renter.longest_wait for renter in renters), 1),
            "broken": broken,
        }


class Havoc:
    def __init__(self, slack, bots, outage, database, chance):
        self.slack, self.bots, self.outage, self.database, self.chance = slack, bots, outage, database, chance
        self.is_over, self.done, self.longest_hold = threading.Event(), Counter(), 0.0

    def wreak(self, renters, messages, kills):
        """Strikes are spread over the run by its progress, and each falls at a random instant."""
        others = max(1, kills // 5)
        strikes = ["kill"] * kills + ["database outage", Fault.DROP_SOCKET, Fault.SILENCE] * others
        self.chance.shuffle(strikes)
        for number, strike in enumerate(strikes, 1):
            while sum(len(renter.expected) for renter in renters) < messages * number // (len(strikes) + 1):
                if self.is_over.wait(0.02):
                    return
            time.sleep(self.chance.random() * 0.3)
            if strike == "kill":
                self.chance.choice(self.bots).kill()
            elif strike == "database outage":
                self.outage.away_for(OUTAGE_SECONDS)
            else:
                self.slack.break_sockets(strike)
            self.done[strike if isinstance(strike, str) else f"{strike.name.lower()} everywhere"] += 1

    def watch(self):
        """Start what has died, as systemd would, and time how long any one token holds a lane."""
        first_seen = {}
        while not self.is_over.wait(0.2):
            for bot in self.bots:
                if not bot.is_running:
                    bot.start()
            with self.database.read() as connection:
                tokens = connection.scalars(select(lanes.c.token).where(lanes.c.token.is_not(None))).all()
            now = time.monotonic()
            self.longest_hold = max([self.longest_hold, *(now - first_seen.setdefault(token, now) for token in tokens)])


def _wait_until_idle(database):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with database.read() as connection:
            if not backlog(connection, datetime.now(UTC)).due:
                return
        time.sleep(0.2)
    raise AssertionError("The queue never emptied")


def _broken_promises(slack, database, renters):
    requests = {request["id"]: request for request in rows_of(database, "requests", UTC)}
    booked = Counter(booking["request_id"] for booking in rows_of(database, "bookings", UTC))
    decided = Counter(
        e["request_id"] for e in rows_of(database, "audit", UTC) if e["action"] in ("approved", "rejected")
    )
    in_channel = slack.messages(slack.staff_channel)
    with database.read() as connection:
        checks = [("jobs set aside", backlog(connection, datetime.now(UTC)).set_aside, 0)]
    for renter in renters:
        checks += [(f"answers with {signs}", len(renter.answers(signs)), 1) for signs in renter.expected]
        for request, card, when in renter.cards:
            status, now = requests[request]["status"], slack.current(card)
            approved = int(status == "approved")
            checks += [
                (f"{request} is settled", status in ("approved", "rejected"), True),
                (f"decisions of {request}", decided[request], 1),
                (f"bookings of {request}", booked[request], approved),
                (f"cards of {request}", sum(request in message.text for message in in_channel), 1),
                (f"live buttons of {request}", len(now.buttons_named("approve") + now.buttons_named("reject")), 0),
                (f"{request}'s card shows its outcome", f"{status.capitalize()} by" in now.text, True),
                (f"confirmations of {request}", len(renter.answers(("is confirmed", when))), approved),
                (f"refusals of {request}", len(renter.answers(("staff declined", when))), 1 - approved),
            ]
        files = sum(requests[request]["status"] == "approved" for request, _, _ in renter.cards)
        checks.append((f"calendar files of {renter.person.name}", len(slack.files(renter.person)), files))
    return [f"{what}: {found}, not {wanted}" for what, found, wanted in checks if found != wanted]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--mysql", action="store_true", help="use a new database on the server at TEST_MYSQL_URL")
    for name, default in {"processes": 1, "messages": 1000, "decisions": 200, "kills": 20, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = vars(parser.parse_args())
    folder = tempfile.mkdtemp(prefix="house-agent-chaos-")
    print(f"The bots' logs are in {folder}", flush=True)
    with ExitStack() as stack:
        url = stack.enter_context(new_mysql_database()) if options.pop("mysql") else f"sqlite:///{folder}/chaos.sqlite"
        figures = run(url, folder, **options)
    print(json.dumps(figures, indent=2))
    sys.exit(bool(figures["broken"]) or figures["longest hold of a lane, s"] > TAKEOVER_SECONDS)


if __name__ == "__main__":
    main()
