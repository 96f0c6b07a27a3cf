import threading
from concurrent.futures import ThreadPoolExecutor

from bot.slack import intake
from bot.slack.intake import Intake


def test_giving_way_lasts_until_the_envelopes_so_far_are_taken(monkeypatch):
    monkeypatch.setattr(intake, "MAX_WAIT_SECONDS", 60)
    stored, may_store = [], threading.Event()
    with Intake() as envelopes, ThreadPoolExecutor(1) as worker:
        envelopes.submit(may_store.wait)
        for number in range(50):
            envelopes.submit(stored.append, number)
        seen = worker.submit(lambda: envelopes.give_way() or list(stored))
        may_store.set()
        assert seen.result() == list(range(50))


def test_an_envelope_that_is_stuck_holds_no_job_for_ever(monkeypatch):
    monkeypatch.setattr(intake, "MAX_WAIT_SECONDS", 0.01)
    database_is_back = threading.Event()
    with Intake() as envelopes:
        stuck = envelopes.submit(database_is_back.wait)
        envelopes.give_way()
        assert not stuck.done()
        database_is_back.set()
