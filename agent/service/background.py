"""The jobs that nobody sent: a request's next step, timers, and saved searches."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection

from agent import outbox
from agent.approvals import ledger, settling
from agent.approvals.request import Desk
from agent.bookings import viewings
from agent.graphs.approval import Clerk, Step, advance, build_approval
from agent.listings.search import Search
from agent.listings.store import LISTINGS_CHANGED, get_listings
from agent.renters import watches
from agent.service.errand import THEN_REFRESH_HOME
from agent.service.knowledge import Knowledge
from agent.storage.checkpoints import Checkpoints
from agent.storage.database import Database
from agent.storage.jobs import Job
from agent.storage.workers import Handler


class Background:
    def __init__(self, database: Database, checkpoints: Checkpoints, desk: Desk, knowledge: Knowledge) -> None:
        self._database = database
        self._desk = desk
        self._knowledge = knowledge
        self._advance = partial(advance, build_approval(checkpoints.saver), checkpoints.saver, Clerk(database, desk))

    def handlers(self) -> dict[str, Handler]:
        return {
            ledger.ADVANCE: lambda job: self._advance(job.payload["request_id"]),
            settling.RAISE_AGAIN: partial(self._timer, settling.raise_again),
            settling.EXPIRE: partial(self._timer, settling.expire),
            viewings.REMIND: self._remind,
            THEN_REFRESH_HOME: _refresh_home,
            LISTINGS_CHANGED: self._check_saved_searches,
        }

    def _timer(self, step: Step, job: Job) -> None:
        with job.commit() as tx:
            if request := ledger.get_request(tx, job.payload["request_id"], lock=True):
                step(tx, self._desk, request)

    def _remind(self, job: Job) -> None:
        with job.commit() as tx:
            viewings.remind(tx, self._desk, job.payload["booking_id"])

    def _check_saved_searches(self, _job: Job) -> None:
        """Each message commits with the matches that it tells of, so running this again repeats none."""
        with self._database.read() as connection:
            inventory, _ = self._knowledge.current(connection)
            search = Search(connection, inventory, self._desk.office.now().date())
            for _, saved in groupby(watches.watches_of(connection), attrgetter("renter")):
                if changes := [change for watch in saved if (change := _change(connection, search, watch))]:
                    with self._database.write() as tx:
                        watches.note_changes(tx, changes)


def _change(connection: Connection, search: Search, watch: watches.Watch) -> watches.Change | None:
    matching, seen = search.ids(watch.criteria), set(watch.seen)
    if set(matching) == seen:
        return None
    new = [flat for flat in matching if flat not in seen][: watches.SHOWN]
    return watches.Change(watch, matching, list(get_listings(connection, new).values()))


def _refresh_home(job: Job) -> None:
    with job.commit() as tx:
        outbox.refresh_home(tx, job.payload["user"])
