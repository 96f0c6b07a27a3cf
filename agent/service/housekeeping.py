"""Retention: the hourly job that clears what is no longer needed."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from agent.approvals import ledger
from agent.clock import system_clock
from agent.storage import conversations, upkeep
from agent.storage.checkpoints import Checkpoints
from agent.storage.database import Database
from agent.storage.jobs import Job, enqueue
from agent.storage.workers import Handler

TIDY, FORGET = "tidy", "forget_conversation"

# A finished job's key is what drops a repeat, so Slack's history is never read further back than this.
KEEP_FINISHED_JOBS = timedelta(days=14)
KEEP_SET_ASIDE_JOBS = timedelta(days=30)
KEEP_DRAFTS = timedelta(days=14)
KEEP_IDLE_CONVERSATIONS = timedelta(days=90)


class Housekeeping:
    """Ages are by the system's clock, like the times that they are compared with."""

    def __init__(self, database: Database, checkpoints: Checkpoints) -> None:
        self._database = database
        self._checkpoints = checkpoints

    def handlers(self) -> dict[str, Handler]:
        return {TIDY: self._tidy, FORGET: self._forget}

    def schedule(self) -> None:
        with self._database.write() as tx:
            _schedule(tx, system_clock())

    def _tidy(self, job: Job) -> None:
        now = system_clock()
        with self._database.write() as tx:  # First, so that a tidy that fails is not the last.
            _schedule(tx, now + timedelta(hours=1))
        for status, keep in (("done", KEEP_FINISHED_JOBS), ("set_aside", KEEP_SET_ASIDE_JOBS)):
            has_more = True
            while has_more:
                with self._database.write() as tx:
                    has_more = upkeep.clear_jobs(tx, status, now - keep)
        with job.commit() as tx:
            upkeep.clear_free_lanes(tx, now)
            ledger.drop_old_drafts(tx, now - KEEP_DRAFTS)
            for thread_id in conversations.idle_since(tx, now - KEEP_IDLE_CONVERSATIONS):
                enqueue(tx, FORGET, {"thread_id": thread_id}, lane=conversations.lane_of(thread_id))

    def _forget(self, job: Job) -> None:
        """In the conversation's own lane, so that no turn of it is under way."""
        thread_id = job.payload["thread_id"]
        with self._database.read() as connection:
            if not conversations.is_idle(connection, thread_id, system_clock() - KEEP_IDLE_CONVERSATIONS):
                return
        self._checkpoints.saver.delete_thread(thread_id)
        with job.commit() as tx:
            conversations.drop_conversation(tx, thread_id)


def _schedule(tx: Connection, when: datetime) -> None:
    """Once in each hour, however many processes ask."""
    hour = when.replace(minute=0, second=0, microsecond=0)
    enqueue(tx, TIDY, {}, lane=TIDY, key=f"{TIDY}:{hour:%Y-%m-%dT%H}", due_at=hour)
