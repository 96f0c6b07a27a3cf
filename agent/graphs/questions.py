"""The conversation's way into the answer graph."""

from agent.graphs.answer import Question, prompts
from agent.graphs.recommend import search_again_button
from agent.graphs.state import State, Turn, Update
from agent.graphs.talk import examples, person_button
from agent.language.reading import Intent
from agent.replies import Reply, buttons, note


def answer(state: State, turn: Turn) -> Update:
    say, memory = state.say, state.memory
    way_out = (examples(say, turn), buttons(search_again_button(say, memory), person_button(say)))
    is_unplaced = state.reading.intent is Intent.UNKNOWN
    # A reader stops at one call when the model fails it. Straight after another failure, that is an outage.
    if is_unplaced and state.reading.model_calls == 1 and turn.answerer.seems_down:
        return {"reply": Reply.of(say("answer.model_down"), *way_out)}
    question = Question(
        text=turn.text,
        user=turn.sender.user,
        audience="renter",  # In a DM, whoever writes.
        say=say,
        background=prompts.conversation([each.text for each in memory.recent], memory.shown, memory.focus),
        connection=turn.connection,
        inventory=turn.inventory,
    )
    answered = turn.answerer.answer(question)
    if answered is None:
        no_model = say("answer.no_model_renter")
        may_be_a_question = turn.text.rstrip().endswith(("?", "？", "吗"))
        opening = (say("renter.not_understood"), note(no_model) if may_be_a_question else None)
        return {"reply": Reply.of(*(opening if is_unplaced else (no_model,)), *way_out)}
    reply = Reply.of(*answered.outcome.parts, *(() if answered.outcome.is_answered else way_out))
    return {"reply": reply, "effects": (answered.record,), "model_calls": answered.model_calls}
