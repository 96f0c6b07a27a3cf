"""Where the work on one message or click commits, and where its reply goes."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from sqlalchemy import Connection

from agent import outbox
from agent.incoming import Click, Message
from agent.listings.criteria import Criteria
from agent.replies import Reply
from agent.storage.database import Database
from agent.storage.jobs import Job, enqueue

THEN_REFRESH_HOME = "then_refresh_home"


class Errand(Protocol):
    def commit(self) -> AbstractContextManager[Connection]:
        """The errand's one transaction."""
        ...

    def reply(self, tx: Connection, reply: Reply, /) -> None: ...


@dataclass
class Queued:
    """From Slack: the commit also finishes the job, and the reply is posted where the question was."""

    job: Job
    incoming: Message | Click

    @contextmanager
    def commit(self) -> Iterator[Connection]:
        with self.job.commit() as tx:
            yield tx
            if isinstance(self.incoming, Click) and self.incoming.is_from_home:
                # In the click's own lane, which puts it after the step that the click set off.
                enqueue(tx, THEN_REFRESH_HOME, {"user": self.incoming.sender.user}, lane=self.job.lane)

    def reply(self, tx: Connection, reply: Reply) -> None:
        outbox.post(tx, self.incoming.sender, reply, asked_at=self.job.created_at)


@dataclass
class Direct:
    """From a terminal, whose caller waits for the reply."""

    database: Database
    replies: list[Reply] = field(default_factory=list)

    def commit(self) -> AbstractContextManager[Connection]:
        return self.database.write()

    def reply(self, _tx: Connection, reply: Reply, /) -> None:
        self.replies.append(reply)


@dataclass(frozen=True)
class Answer:
    reply: Reply
    criteria: Criteria
    when: str | None = None
    model_calls: int = 0
