"""What a process knows of the listings, and the readers that it builds on that."""

import threading
from dataclasses import dataclass

from sqlalchemy import Connection

from agent.language.chat_model import ChatModel
from agent.language.grammar.reader import GrammarReader
from agent.language.model_reader import ModelReader
from agent.language.reading import Context, Intent, Reader, Reading
from agent.listings.inventory import Inventory
from agent.listings.store import current_revision


class NeedsModel(Exception):
    """The message will take a model's time."""


class Knowledge:
    """The inventory, and a grammar that knows its places. Both are built again when the listings change."""

    def __init__(self, model: ChatModel | None) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._current: tuple[Inventory, GrammarReader] | None = None

    def current(self, connection: Connection, *, may_wait: bool = True) -> tuple[Inventory, Reader]:
        """Unless it `may_wait`, the reader raises `NeedsModel` where it or the answer graph would call one."""
        with self._lock:
            revision = current_revision(connection)
            if self._current is None or self._current[0].revision != revision:
                inventory = Inventory(connection, revision)
                self._current = inventory, GrammarReader(inventory.places)
            inventory, grammar = self._current
        if self._model is None:
            return inventory, grammar
        return inventory, ModelReader(grammar, self._model) if may_wait else _Impatient(grammar)


@dataclass(frozen=True)
class _Impatient:
    grammar: GrammarReader

    def read(self, text: str, context: Context) -> Reading:
        reading = self.grammar.read(text, context)
        if reading.unread or reading.intent in (Intent.QUESTION, Intent.UNKNOWN):
            raise NeedsModel
        return reading
