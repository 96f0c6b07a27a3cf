"""The threads that work the queue."""

import logging
import math
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from sqlalchemy import Connection

from agent.storage.database import is_outage
from agent.storage.jobs import LEASE, Job, LeaseLost, Queue

log = logging.getLogger(__name__)

MAX_FAILURES = 3
RETRY_SECONDS = 0.5
# A process wakes its own workers at once. It polls for timers, retries and the work of other processes.
POLL_SECONDS = 0.25
QUICK = "quick"
# Jobs that wait on the network gain from more threads. Those that only compute would fight for the interpreter.
THREADS = {QUICK: 8, "chat": 2, "slow": 12}
# How many jobs a pool takes beyond its threads. None waits for a model here that another process could be asking.
AHEAD = {QUICK: 16, "chat": 30, "slow": 0}
# While jobs wait for a thread, looking for more after each would cost more than it finds.
BUSY_PAUSE_SECONDS = 0.1
# After the work in hand, how long a stopping process goes on with quick jobs, such as sending its last answers.
LAST_ROUND_SECONDS = 5

Handler = Callable[[Job], None]
"""Does a job. It may end with `job.commit()`; if it doesn't, the job is finished when it returns."""

Apologise = Callable[[Connection, Job, str], None]
"""Tells whoever waits for a job that was set aside, with the reference that is also in the log."""


class TryLater(Exception):
    """The world is at fault and not the job, so this is no failure, and the job is never given up for it."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Workers:
    """Runs jobs for the length of a `with` block, whose end waits for the work in hand.

    `pools` names the pool of each kind of job that is not quick. A full pool delays no other. `before_job` runs ahead
    of each such job, and may hold it back.
    """

    def __init__(
        self,
        queue: Queue,
        handlers: Mapping[str, Handler],
        *,
        pools: Mapping[str, str],
        apologise: Apologise,
        before_job: Callable[[], None] = lambda: None,
    ) -> None:
        self._queue = queue
        self._handlers = handlers
        self._pool_of = pools
        self._apologise = apologise
        self._before_job = before_job
        self._pools = {name: ThreadPoolExecutor(threads, name) for name, threads in THREADS.items()}
        self._dispatcher = threading.Thread(target=self._dispatch, name="dispatcher", daemon=True)
        self._in_hand: dict[str, Job] = {}  # By lane.
        self._wake = threading.Event()
        self._stopping = False
        self._last_round_ends = math.inf

    def __enter__(self) -> Self:
        self._dispatcher.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._last_round_ends = time.monotonic() + LAST_ROUND_SECONDS
        self._stopping = True
        self.wake()
        self._dispatcher.join()
        for pool in self._pools.values():
            pool.shutdown()

    def wake(self) -> None:
        self._wake.set()

    def run_until_idle(self) -> None:
        """Do all that is due, on the calling thread."""
        while ready := self._queue.ready_lanes():
            for lane, _ in ready:
                if job := self._queue.claim(lane):
                    self._work(job)

    def _dispatch(self) -> None:
        renewed = time.monotonic()
        while True:
            self._wake.clear()
            was_idle = not self._in_hand
            try:
                if time.monotonic() - renewed > LEASE.total_seconds() / 4:
                    self._renew_leases()
                    renewed = time.monotonic()
                self._hand_out_jobs()
            except Exception as error:  # noqa: BLE001 - Without this thread, nothing would ever run again.
                log.warning("Can't read the queue: %s", getattr(error, "orig", type(error).__name__))
                time.sleep(1)
            if self._stopping and was_idle and not self._in_hand:
                return
            if any(count > THREADS[pool] for pool, count in self._loads().items()):
                time.sleep(BUSY_PAUSE_SECONDS)
            self._wake.wait(POLL_SECONDS)

    def _renew_leases(self) -> None:
        if held := self._in_hand.copy().values():
            self._queue.renew(held)

    def _loads(self) -> Counter[str]:
        return Counter(self._pool_of.get(job.kind, QUICK) for job in self._in_hand.copy().values())

    def _hand_out_jobs(self) -> None:
        if lanes := list(self._lanes_to_take()):
            for job in self._queue.claim_each(lanes):
                self._in_hand[job.lane] = job
                self._pools[self._pool_of.get(job.kind, QUICK)].submit(self._work, job)

    def _lanes_to_take(self) -> Iterator[str]:
        """A pool that has jobs to spare is passed over, because listing hundreds again would cost more than a job."""
        loads = self._loads()
        supplied = [kind for kind, pool in self._pool_of.items() if loads[pool] >= THREADS[pool] + AHEAD[pool] / 2]
        for lane, kind in self._queue.ready_lanes(except_kinds=supplied):
            pool = self._pool_of.get(kind, QUICK)
            if lane not in self._in_hand and loads[pool] < THREADS[pool] + AHEAD[pool] and self._may_start(kind):
                loads[pool] += 1
                yield lane

    def _may_start(self, kind: str) -> bool:
        return not self._stopping or (kind not in self._pool_of and time.monotonic() < self._last_round_ends)

    def _work(self, job: Job) -> None:
        lane, kind = job.lane, job.kind
        try:
            if kind in self._pool_of:
                self._before_job()
            job.on_settled = self.wake  # What it committed need not wait for its tidying up.
            self._run(job)
        except LeaseLost:
            log.warning("Another worker took over the lane %s", lane)
        except Exception:
            log.exception("Can't record the work on lane %s. It starts again when the lease ends.", lane)
            time.sleep(RETRY_SECONDS)
        finally:
            if self._stopping and kind in self._pool_of:
                self._last_round_ends = time.monotonic() + LAST_ROUND_SECONDS
            self._in_hand.pop(lane, None)
            self.wake()

    def _run(self, job: Job) -> None:
        try:
            self._handlers[job.kind](job)
            if not job.is_settled:
                with job.commit():
                    pass
        except LeaseLost:
            raise
        except TryLater as wait:
            log.info("A job waits %.1f s: %s", wait.seconds, wait, extra={"job": job.id, "kind": job.kind})
            job.retry_in(wait.seconds)
        except Exception as error:  # noqa: BLE001 - Whatever it was, the lane must go on.
            self._fail(job, error)

    def _fail(self, job: Job, error: Exception) -> None:
        if job.is_settled:
            log.warning("A job is done, but could not tidy up", exc_info=error, extra={"job": job.id, "kind": job.kind})
            return
        if is_outage(error):
            log.warning("A job waits for the database", extra={"job": job.id, "kind": job.kind})
            job.retry_in(RETRY_SECONDS)
            return
        reference = uuid.uuid4().hex[:8]
        log.error("A job failed", exc_info=error, extra={"reference": reference, "job": job.id, "kind": job.kind})
        summary = f"{type(error).__name__}, reference {reference}"
        if job.failures + 1 < MAX_FAILURES:
            job.retry_in(RETRY_SECONDS, error=summary)
        else:
            with job.set_aside(summary) as tx:
                self._apologise(tx, job, reference)
