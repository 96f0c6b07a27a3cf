"""DMs that were sent while no socket was open, or while the database was away.

Slack gives up on an event after about five minutes. So after each such gap, every DM's history is read from
where the last such reading began, and goes through the same listener, which drops what it has seen.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from agent.clock import system_clock
from agent.service.housekeeping import KEEP_FINISHED_JOBS
from agent.storage import marks
from agent.storage.database import Database, Transaction
from agent.storage.jobs import Job, enqueue, has_waiting
from agent.storage.workers import Handler, TryLater
from bot.slack.client import error_of, waiting_out_faults

LANE = "catching up"
LIST_DMS, READ_DM, CAUGHT_UP = "list_dms", "read_dm", "caught_up"
CLOCK_SKEW = timedelta(minutes=1)
FURTHEST_BACK = KEEP_FINISHED_JOBS / 2


class CatchingUp:
    def __init__(self, client: WebClient, database: Database, on_message: Callable[[dict[str, Any]], None]) -> None:
        self._client = client
        self._database = database
        self._on_message = on_message
        self._is_asking = threading.Lock()
        self._read_early: set[str] | None = None  # None once nothing is known to be missing.
        with database.write() as tx:  # What was said before the bot's first start is not for it to answer.
            marks.heard_until(tx, default=system_clock())

    def handlers(self) -> dict[str, Handler]:
        return {LIST_DMS: self._list_dms, READ_DM: self._read_dm, CAUGHT_UP: self._caught_up}

    def start(self) -> None:
        """Have the history read, as soon as the database lets that be noted."""
        self._read_early = set()
        if self._is_asking.acquire(blocking=False):
            threading.Thread(target=self._ask, name="catching up", daemon=True).start()

    def before_message(self, channel: str) -> None:
        """Until the reading is done, read a DM before its next live message, so that the missed ones come first."""
        read_early = self._read_early
        if read_early is None or channel in read_early:
            return
        with self._database.write() as tx:
            is_behind, oldest = self._is_asking.locked() or has_waiting(tx, LANE), _oldest(tx)
        if not is_behind:
            self._read_early = None
            return
        read_early.add(channel)
        with suppress(TryLater, SlackApiError):  # Then its job reads it: late, but not lost.
            self._take_in(channel, oldest)

    def _ask(self) -> None:
        while True:
            try:
                with self._database.write() as tx:
                    enqueue(tx, LIST_DMS, {}, lane=LANE)
            except Exception:  # noqa: BLE001 - The workers log the outage.
                time.sleep(1)
            else:
                self._is_asking.release()
                return

    def _list_dms(self, job: Job) -> None:
        """A job for each DM, so that a rate limit half-way costs no work."""
        now = system_clock()
        with waiting_out_faults(1):
            dms = [
                dm["id"] for page in self._client.conversations_list(types="im", limit=1000) for dm in page["channels"]
            ]
        with job.commit() as tx:
            oldest = _oldest(tx)
            for channel in dms:
                enqueue(tx, READ_DM, {"channel": channel, "oldest": oldest}, lane=LANE)
            enqueue(tx, CAUGHT_UP, {"until": (now - CLOCK_SKEW).isoformat()}, lane=LANE)

    def _read_dm(self, job: Job) -> None:
        try:
            self._take_in(job.payload["channel"], job.payload["oldest"])
        except SlackApiError as error:
            if error_of(error) != "channel_not_found":  # Its person has left the workspace.
                raise

    def _take_in(self, channel: str, oldest: str) -> None:
        with waiting_out_faults(1):
            messages = list(self._messages(channel, oldest))
        for message in sorted(messages, key=lambda message: float(message["ts"])):
            is_parent = message.get("thread_ts") == message["ts"]
            self._on_message(
                message | {"channel": channel, "channel_type": "im"} | ({"thread_ts": None} if is_parent else {})
            )

    def _caught_up(self, job: Job) -> None:
        with job.commit() as tx:
            marks.mark_heard(tx, datetime.fromisoformat(job.payload["until"]))

    def _messages(self, channel: str, oldest: str) -> Iterator[dict[str, Any]]:
        """History leaves out replies. Those under the DM's latest messages are fetched, however old their parent."""
        for page in self._client.conversations_history(channel=channel, limit=200):
            for message in page["messages"]:
                if float(message["ts"]) > float(oldest):
                    yield message
                if message.get("reply_count") and float(message.get("latest_reply", "inf")) > float(oldest):
                    for replies in self._client.conversations_replies(channel=channel, ts=message["ts"], oldest=oldest):
                        yield from (reply for reply in replies["messages"] if reply["ts"] != message["ts"])
            if not page["messages"] or float(page["messages"][-1]["ts"]) <= float(oldest):
                return


def _oldest(tx: Transaction) -> str:
    now = system_clock()
    return f"{max(marks.heard_until(tx, default=now), now - FURTHEST_BACK).timestamp():.6f}"
