"""The operations of one message, as they are gathered."""

from typing import Any

from agent.language.grammar.tokens import Token
from agent.language.reading import Operation
from agent.language.reducer import apply_operations
from agent.listings.conditions import KEYWORDS
from agent.listings.criteria import Criteria


class Draft:
    def __init__(self, criteria: Criteria) -> None:
        self.criteria = criteria  # With the operations so far applied.
        self.operations: list[Operation] = []
        self.unused: list[Token] = []  # Known words whose part in the message is not understood.
        self.unknown_place: str | None = None

    def set(self, key: str, value: Any, *, soft: bool = False) -> None:
        self._apply(Operation("set", key, value))
        self._weigh(key, soft=soft)

    def add(self, key: str, item: str, *, soft: bool = False) -> None:
        self._apply(Operation("add", key, item))
        if key not in KEYWORDS:
            self._weigh(item if key == "features" else key, soft=soft)

    def choose(self, key: str, item: str, *, soft: bool = False, also: bool = False) -> None:
        """Add to a list of alternatives. This message's choices replace earlier ones unless it says "also"."""
        if not also and not any(operation.key == key and operation.verb == "add" for operation in self.operations):
            self.clear(key)
        self.add(key, item, soft=soft)

    def remove(self, key: str, item: str) -> None:
        self._apply(Operation("remove", key, item))

    def clear(self, *keys: str) -> None:
        for key in keys:
            self._apply(Operation("clear", key))

    def restore(self, key: str, value: Any) -> None:
        self._apply(Operation("set", key, value))

    def start_over(self) -> None:
        self._apply(Operation("clear"))

    def has_set(self, key: str) -> bool:
        return any(operation.key == key and operation.verb == "set" for operation in self.operations)

    def _weigh(self, name: str, *, soft: bool) -> None:
        if soft != (name in self.criteria.soft):
            self._apply(Operation("add" if soft else "remove", "soft", name))

    def _apply(self, operation: Operation) -> None:
        self.operations.append(operation)
        self.criteria = apply_operations(self.criteria, [operation])
