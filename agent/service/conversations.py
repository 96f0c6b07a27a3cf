"""One turn of a conversation: run the graph, then commit all that came of it at once."""

from agent.actions import Action, Verb
from agent.approvals.request import Desk
from agent.graphs.answer import Answerer
from agent.graphs.conversation import build_conversation, run_turn
from agent.graphs.memory import Memory
from agent.graphs.state import Turn
from agent.incoming import Click, Directory, Message
from agent.service.errand import Answer, Errand
from agent.service.knowledge import Knowledge
from agent.storage.checkpoints import Checkpoints, read_checkpoint, saved_in, write_checkpoint
from agent.storage.conversations import commit_checkpoint, committed_checkpoint
from agent.storage.database import Database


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
        self._graph = build_conversation()

    def take_turn(self, incoming: Message | Click, errand: Errand, *, may_wait: bool = True) -> Answer:
        thread_id = incoming.conversation
        text, action = _what_was_said(incoming)
        with self._database.read() as connection:
            inventory, reader = self._knowledge.current(connection, may_wait=may_wait)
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
            before = read_checkpoint(self._checkpoints, thread_id, start)
            state = run_turn(self._graph, turn, Memory.model_validate(saved_in(before)))
        saved = state.memory.model_dump(mode="json", exclude_defaults=True)
        checkpoint_id = write_checkpoint(self._checkpoints, thread_id, saved, after=before)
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
            checkpoint = read_checkpoint(self._checkpoints, thread_id, committed_checkpoint(connection, thread_id))
        return Memory.model_validate(saved_in(checkpoint))


def _what_was_said(incoming: Message | Click) -> tuple[str, Action | None]:
    if isinstance(incoming, Message):
        return incoming.text, None
    action = incoming.action
    return action.argument if action.verb is Verb.SAY else "", action
