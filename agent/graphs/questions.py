"""The conversation's way into the answer graph."""

from agent.graphs.state import State, Turn, Update
from agent.graphs.talk import examples, person_button
from agent.replies import Reply, buttons


def answer(state: State, turn: Turn) -> Update:
    say = state.say
    return {"reply": Reply.of(say("renter.not_understood"), examples(say, turn), buttons(person_button(say)))}
