"""The answer graph: list tables → get schema → generate → check → run → answer.

Only `generate` calls the model. `run` leads back to it, until the model has no more calls to make or a limit is met.
"""

import logging
from collections.abc import Sequence
from typing import Literal

from langchain_core.messages import AIMessage, ToolCall
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from pydantic import ValidationError

from agent.edits.changes import Edit
from agent.graphs.answer import calls, prompts, replying, tools
from agent.graphs.answer.state import Exchange, Finding, Inquiry, State, Task, Update
from agent.graphs.wiring import add_nodes
from agent.sql.verdicts import Refusal
from agent.storage.database import is_outage
from agent.wording.formats import clip

log = logging.getLogger(__name__)

MAX_FAILED_QUERIES = 3
MAX_CARDS = 4

AnswerGraph = CompiledStateGraph[State, Inquiry, State, State]


def build_answer() -> AnswerGraph:
    graph = StateGraph(State, context_schema=Inquiry)
    add_nodes(graph, list_tables, get_schema, generate, check, run, answer)
    graph.add_edge(START, "list_tables")
    graph.add_edge("list_tables", "get_schema")
    graph.add_edge("get_schema", "generate")
    graph.add_conditional_edges("generate", _after_generate)
    graph.add_edge("check", "run")
    graph.add_conditional_edges("run", _after_run)
    graph.add_edge("answer", END)
    # Not None, which would inherit the conversation's checkpointer and save rows in it.
    return graph.compile(checkpointer=False)


def run_answer(graph: AnswerGraph, inquiry: Inquiry) -> State:
    limit = len(graph.nodes) + 3 * inquiry.desk.office.max_iterations
    return State(**graph.invoke(State(), {"recursion_limit": limit}, context=inquiry))


def list_tables(_state: State, inquiry: Inquiry) -> Update:
    return {"tables": inquiry.schema().tables}


def get_schema(_state: State, inquiry: Inquiry) -> Update:
    return {"schema": inquiry.schema().definitions}


def generate(state: State, inquiry: Inquiry) -> Update:
    offered, left = tools.definitions(inquiry.question.audience), inquiry.desk.office.max_iterations - state.model_calls
    response = calls.ask(inquiry.model, prompts.messages(state, inquiry, offered), offered, attempts=left)
    spent = state.model_calls + response.attempts
    if response.reply is None:
        return {"model_calls": spent, "ending": "model_down"}
    if made := calls.calls_in(response.reply, turn=len(state.exchanges)):
        return {"model_calls": spent, "calls": made}
    return {"model_calls": spent, "remark": calls.words_of(response.reply), "ending": "answered"}


def check(state: State, inquiry: Inquiry) -> Update:
    return {"tasks": tuple(_task(call, inquiry) for call in state.calls)}


def run(state: State, inquiry: Inquiry) -> Update:
    findings = state.findings
    earlier = len(findings)
    for task in state.tasks:
        try:
            findings.append(_compatible(task(), findings))
        except Exception as error:  # noqa: BLE001 (whatever it is, the model is told and may try another way)
            findings.append(_failure(error))
    exchange = Exchange(AIMessage("", tool_calls=list(state.calls)), tuple(findings[earlier:]))
    update: Update = {"exchanges": (*state.exchanges, exchange)}
    if sum(finding.refusal is not None for finding in findings) >= MAX_FAILED_QUERIES:
        update["ending"] = "gave_up"
    elif state.model_calls >= inquiry.desk.office.max_iterations:
        update["ending"] = "out_of_steps"
    return update


def answer(state: State, inquiry: Inquiry) -> Update:
    return {"outcome": replying.outcome(state, inquiry)}


def _after_generate(state: State) -> Literal["check", "answer"]:
    return "answer" if state.ending else "check"


def _after_run(state: State) -> Literal["generate", "answer"]:
    return "answer" if state.ending else "generate"


def _task(call: ToolCall, inquiry: Inquiry) -> Task:
    """A call that fails the check still gets a task, which reports why."""
    registry = tools.REGISTRY[inquiry.question.audience]
    if call["name"] not in registry:
        finding = Finding(prompts.UNKNOWN_TOOL.format(names=", ".join(registry)), is_error=True)
    else:
        try:
            return registry[call["name"]].model_validate(call["args"]).check(inquiry)
        except Exception as error:  # noqa: BLE001
            finding = _failure(error)
    return lambda: finding


def _failure(error: Exception) -> Finding:
    if is_outage(error):
        raise error  # No other query would fare better. The queue runs the job again.
    if isinstance(error, Refusal):
        return Finding(prompts.REFUSED.format(reason=error), refusal=error)
    if isinstance(error, ValidationError):
        problems = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return Finding(prompts.BAD_ARGUMENTS.format(problems=clip(problems, 300)), is_error=True)
    log.warning("A tool raised %s", type(error).__name__)  # Its message may quote the question.
    return Finding(prompts.TOOL_FAILED.format(error=type(error).__name__), is_error=True)


def _compatible(finding: Finding, earlier: Sequence[Finding]) -> Finding:
    """Of two cards for one listing, approving the first would void the second."""
    proposed = {each.proposal for each in earlier if each.proposal}
    if finding.proposal is None or finding.proposal in proposed:
        return finding
    if len(proposed) >= MAX_CARDS:
        raise Refusal("edit.too_many_cards", count=MAX_CARDS)
    edited = {change.id for edit in proposed if isinstance(edit, Edit) for change in edit.changes}
    for change in finding.proposal.changes if isinstance(finding.proposal, Edit) else ():
        if change.id in edited:
            raise Refusal("edit.overlaps", id=change.id)
    return finding
