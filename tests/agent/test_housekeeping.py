from sqlalchemy import select

from agent.clock import system_clock
from agent.service.housekeeping import TIDY
from agent.storage import upkeep
from agent.storage.jobs import jobs


def test_tidy_that_fails_is_followed_by_the_next(agency, monkeypatch):
    monkeypatch.setattr(upkeep, "clear_jobs", lambda *_: 1 / 0)
    began = agency.clock.now = system_clock()
    agency.work()
    with agency.database.read() as connection:
        assert connection.scalar(select(jobs.c.id).where(jobs.c.kind == TIDY, jobs.c.due_at > began))
