"""Trouble that a test can order."""

import random
import threading
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto


class Fault(Enum):
    RATE_LIMIT = auto()
    """Answer 429 with Retry-After, and do nothing."""
    SERVER_ERROR = auto()
    """Answer 500, and do nothing."""
    LOSE_RESPONSE = auto()
    """Do the work, then drop the connection."""
    REPEAT_EVENT = auto()
    """Send an event twice, the second time marked as a retry."""
    DROP_SOCKET = auto()
    """Reset the socket without a word."""
    DISCONNECT = auto()
    """Send `disconnect`, which asks the app to dial again."""
    SILENCE = auto()
    """Leave the socket open, but send nothing on it and hear nothing from it, pings included."""


API_FAULTS = frozenset({Fault.RATE_LIMIT, Fault.SERVER_ERROR, Fault.LOSE_RESPONSE})
SOCKET_FAULTS = frozenset({Fault.DROP_SOCKET, Fault.DISCONNECT, Fault.SILENCE})


@dataclass
class Order:
    fault: Fault
    target: str | None
    times: int
    rate: float | None
    retry_after: int


class Faults:
    def __init__(self, seed: int) -> None:
        self.unreachable_hosts: set[str] = set()
        """An image on one of these hosts rejects its whole message."""
        self.struck: Counter[Fault] = Counter()
        self._orders: list[Order] = []
        self._random = random.Random(seed)  # noqa: S311 - it must be repeatable, not secret.
        self._lock = threading.Lock()

    def add(
        self,
        fault: Fault,
        target: str | None = None,
        *,
        times: int = 1,
        rate: float | None = None,
        retry_after: int = 1,
    ) -> None:
        """Strike the next `times` chances or, given a `rate`, that share of all chances from now on.

        `target` narrows the chances to one API method, or to one type of envelope.
        """
        with self._lock:
            self._orders.append(Order(fault, target, times, rate, retry_after))

    def clear(self) -> None:
        with self._lock:
            self._orders.clear()
            self.unreachable_hosts.clear()

    def draw(self, among: Collection[Fault], target: str) -> Order | None:
        """Return the oldest order that strikes this chance, if any does."""
        with self._lock:
            for order in self._orders:
                if order.fault in among and order.target in (None, target) and self._strikes(order):
                    self.struck[order.fault] += 1
                    return order
        return None

    def _strikes(self, order: Order) -> bool:
        if order.rate is not None:
            return self._random.random() < order.rate
        order.times -= 1
        return order.times >= 0
