"""The one thread that takes Slack's envelopes, so that a renter's messages are stored in the order of their coming."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

# Storing may be stuck behind a database that is away. Then it needs no processor, and there is no use in waiting.
MAX_WAIT_SECONDS = 1


class Intake(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(max_workers=1, thread_name_prefix="intake")
        self._newest: Future[Any] | None = None

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._newest = super().submit(task, *args, **kwargs)
        return self._newest

    def give_way(self) -> None:
        """Wait until the envelopes that have come so far are acked. Slack sends again what isn't within 3 s."""
        if self._newest and not self._newest.done():
            wait([self._newest], MAX_WAIT_SECONDS)
