"""The lock over the sandbox's state, and the way to sleep until that state changes."""

import asyncio
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

ANYTHING = "*"


class Changes:
    """Waiters name a topic, such as a channel, so that one reply doesn't wake the 300 renters of a benchmark."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._watchers: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._versions: Counter[str] = Counter()
        self._conditions: dict[str, threading.Condition] = defaultdict(lambda: threading.Condition(self.lock))

    def announce(self, topic: str = ANYTHING) -> None:
        with self.lock:
            for name in {topic, ANYTHING}:
                self._versions[name] += 1
                self._conditions[name].notify_all()
            for event, loop in self._watchers.items():
                loop.call_soon_threadsafe(event.set)

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        """For a coroutine: an event that every change sets."""
        changed = asyncio.Event()
        with self.lock:
            self._watchers[changed] = asyncio.get_running_loop()
        try:
            yield changed
        finally:
            with self.lock:
                del self._watchers[changed]

    def wait(self, probe: Callable[[], T | None], topic: str, timeout: float) -> T | None:
        """Return the probe's first true result, or None once the time is up.

        The probe runs without the lock, so a slow one never holds up the server.
        """
        deadline = time.monotonic() + timeout
        while True:
            version = self._versions[topic]
            if found := probe():
                return found
            with self.lock:
                remaining = deadline - time.monotonic()
                if remaining <= 0:
                    return None
                if self._versions[topic] == version:
                    self._conditions[topic].wait(remaining)
