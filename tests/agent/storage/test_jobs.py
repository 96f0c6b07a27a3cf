import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from agent.storage import workers
from agent.storage.jobs import LONG_AGO, LeaseLost, Queue, enqueue, jobs, lanes
from agent.storage.upkeep import clear_jobs
from agent.storage.workers import TryLater, Workers
from tests.flats import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def queue(any_database, clock):
    return Queue(any_database, clock)


@pytest.fixture
def add(any_database):
    def add(name, lane="a", **options):
        with any_database.write() as tx:
            enqueue(tx, "work", {"name": name}, lane=lane, **options)

    return add


def take(queue, lane="a"):
    job = queue.claim(lane)
    if job:
        with job.commit():
            return job.payload["name"]
    return None


def end_leases(database):
    with database.write() as tx:
        tx.execute(update(lanes).values(free_at=LONG_AGO))


def test_lane_runs_in_order_and_other_lanes_run_beside_it(queue, add):
    for name, lane in (("first", "a"), ("second", "a"), ("other", "b")):
        add(name, lane)
    held = queue.claim("a")
    assert queue.claim("a") is None
    assert queue.ready_lanes() == [("b", "work")]
    with held.commit():
        pass
    assert [held.payload["name"], take(queue), take(queue)] == ["first", "second", None]


def test_repeat_of_a_key_is_dropped_even_after_the_job_is_done(queue, add):
    add("once", key="k")
    add("twice", key="k")
    assert take(queue) == "once"
    add("thrice", key="k")
    assert take(queue) is None


def test_job_is_added_only_if_its_transaction_commits(queue, any_database):
    def change_and_fail():
        with any_database.write() as tx:
            enqueue(tx, "work", {}, lane="a")
            raise KeyError

    with pytest.raises(KeyError):
        change_and_fail()
    assert queue.ready_lanes() == []


def test_timer_waits_for_its_time_without_holding_up_its_lane(queue, add, clock):
    add("timer", due_at=clock.now + timedelta(hours=1))
    add("message")
    assert [take(queue), take(queue)] == ["message", None]
    clock.advance(hours=1)
    assert take(queue) == "timer"


def test_pause_before_a_retry_holds_up_the_whole_lane(queue, add, any_database):
    add("first")
    add("second")
    queue.claim("a").retry_in(600)
    assert queue.claim("a") is None
    end_leases(any_database)
    assert take(queue) == "first"


def test_worker_that_was_given_up_for_dead_commits_nothing(queue, add, any_database):
    add("only")
    slow = queue.claim("a")
    end_leases(any_database)
    heir = queue.claim("a")
    assert heir.is_retry
    with pytest.raises(LeaseLost), slow.commit():
        pass
    with heir.commit():
        pass
    assert take(queue) is None


def test_renewed_lease_keeps_the_lane(queue, add, any_database):
    add("long")
    job = queue.claim("a")
    end_leases(any_database)
    queue.renew([job])
    assert queue.claim("a") is None


def test_one_of_many_racing_workers_gets_the_lane(queue, add):
    start = threading.Barrier(6)

    def claim(lane):
        start.wait()
        return queue.claim(lane)

    with ThreadPoolExecutor(6) as pool:
        for lane in map(str, range(10)):
            add("prize", lane)
            assert len([job for job in pool.map(claim, [lane] * 6) if job]) == 1


def test_workers_racing_for_many_lanes_get_the_first_job_of_each_once(queue, add):
    start, names = threading.Barrier(4), [str(number) for number in range(12)]
    for lane in names:
        add("first", lane)
        add("second", lane)

    def claim(skipped):
        start.wait()
        return queue.claim_each([*names[skipped:], "empty"])

    with ThreadPoolExecutor(4) as pool:
        claimed = [job for batch in pool.map(claim, range(4)) for job in batch]
    assert sorted(job.lane for job in claimed) == sorted(names)
    assert not any("second" in job.payload.values() or job.is_retry for job in claimed)
    add("late", "empty")
    assert queue.claim("empty") is not None


def test_finished_job_keeps_no_text(queue, add, any_database):
    add("my phone is 555 0100")
    take(queue)
    with any_database.read() as connection:
        assert connection.execute(select(jobs.c.status, jobs.c.payload)).all() == [("done", None)]


def test_job_that_fails_three_times_is_set_aside_with_an_apology_and_the_lane_goes_on(queue, add, monkeypatch, caplog):
    monkeypatch.setattr(workers, "RETRY_SECONDS", 0)
    started, references = [], []

    def work(job):
        started.append(job.payload["name"])
        if job.payload["name"] == "bad":
            raise ValueError

    add("bad")
    add("good")
    Workers(queue, {"work": work}, pools={}, apologise=lambda tx, job, ref: references.append(ref)).run_until_idle()
    assert started == ["bad", "bad", "bad", "good"]
    [reference] = references
    assert reference == caplog.records[-1].reference


def test_job_that_fails_after_its_commit_is_not_started_again(queue, add, caplog):
    def work(job):
        with job.commit():
            pass
        raise ValueError

    add("untidy")
    Workers(queue, {"work": work}, pools={}, apologise=None).run_until_idle()
    assert caplog.messages == ["A job is done, but could not tidy up"]


def test_timer_is_kept_from_when_it_fell_due(queue, add, clock, any_database):
    add("reminder", due_at=clock())
    take(queue)
    with any_database.write() as tx:
        tx.execute(update(jobs).values(created_at=LONG_AGO))
        clear_jobs(tx, "done", clock() - timedelta(days=1))
        assert len(tx.execute(select(jobs)).all()) == 1
        clear_jobs(tx, "done", clock() + timedelta(days=1))
        assert tx.execute(select(jobs)).all() == []


def test_waiting_for_the_world_is_no_failure(queue, add):
    tries = []

    def work(job):
        tries.append(job.failures)
        if len(tries) < 6:
            raise TryLater("Slack is away", 0)

    add("patient")
    Workers(queue, {"work": work}, pools={}, apologise=None).run_until_idle()
    assert tries == [0] * 6


def test_stopping_finishes_the_work_in_hand(queue, add):
    started, may_finish = threading.Event(), threading.Event()

    def work(job):
        started.set()
        assert may_finish.wait(30)

    add("in hand")
    with Workers(queue, {"work": work}, pools={}, apologise=None):
        assert started.wait(30)
        threading.Timer(0.1, may_finish.set).start()
    assert may_finish.is_set()
    assert queue.ready_lanes() == []
