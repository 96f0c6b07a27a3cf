"""One turn of a conversation: run the graph, then commit all that came of it at once."""

import threading

from sqlalchemy import Connection

from agent.actions import Action, Verb
from agent.approvals.request import Desk
from agent.graphs.answer import Answerer
from agent.graphs.conversation import build_conversation, memory_at, run_turn
from agent.graphs.memory import Memory
from agent.graphs.state import Turn
from agent.incoming import Click, Directory, Message
from agent.language.chat_model import ChatModel
from agent.language.readers import build_reader
from agent.language.reading import Reader
from agent.listings.inventory import Inventory
from agent.listings.store import current_revision
from agent.service.errand import Answer, Errand
from agent.storage.checkpoints import Checkpoints
from agent.storage.conversations import commit_checkpoint, committed_checkpoint
from agent.storage.database import Database


class Knowledge:
    """The inventory, and a reader that knows its places. Both are built again when the listings change."""

    def __init__(self, model: ChatModel | None) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._current: tuple[Inventory, Reader] | None = None

    def current(self, connection: Connection) -> tuple[Inventory, Reader]:
        with self._lock:
            revision = current_revision(connection)
            if self._current is None or self._current[0].revision != revision:
                inventory = Inventory(connection, revision)
                self._current = inventory, build_reader(inventory.places, self._model)
            return self._current


class Conversations:
    def __init__(
        self,
        database: Database,
        checkpoints: Checkpoints,
        desk: Desk,
        directory: Directory,
        knowledge: Knowledge,
        answerer: Answerer,
    ) -> None:
        self._database = database
        self._checkpoints = checkpoints
        self._desk = desk
        self._directory = directory
        self._knowledge = knowledge
        self._answerer = answerer
        self._graph = build_conversation(checkpoints.saver)

    def take_turn(self, incoming: Message | Click, errand: Errand) -> Answer:
        thread_id = incoming.conversation
        text, action = _what_was_said(incoming)
        with self._database.read() as connection:
            inventory, reader = self._knowledge.current(connection)
            turn = Turn(
                sender=incoming.sender,
                text=text,
                action=action,
                connection=connection,
                desk=self._desk,
                directory=self._directory,
                inventory=inventory,
                reader=reader,
                answerer=self._answerer,
            )
            start = committed_checkpoint(connection, thread_id)
            if start is None:  # Anything there was left by a first turn that never committed.
                self._checkpoints.saver.delete_thread(thread_id)
            state, checkpoint_id = run_turn(self._graph, turn, thread_id, start)
        with errand.commit() as tx:
            reply = state.reply
            for effect in state.effects:
                reply = effect(tx) or reply
            if reply is None:
                raise RuntimeError(f"A turn with the intent {state.reading.intent} gave no reply")
            errand.reply(tx, reply)
            commit_checkpoint(tx, thread_id, checkpoint_id)
        self._checkpoints.drop_older(thread_id, checkpoint_id)
        return Answer(reply, state.memory.criteria, state.when, state.reading.model_calls + state.model_calls)

    def memory(self, thread_id: str) -> Memory:
        with self._database.read() as connection:
            return memory_at(self._graph, thread_id, committed_checkpoint(connection, thread_id))


def _what_was_said(incoming: Message | Click) -> tuple[str, Action | None]:
    if isinstance(incoming, Message):
        return incoming.text, None
    action = incoming.action
    return action.argument if action.verb is Verb.SAY else "", action
