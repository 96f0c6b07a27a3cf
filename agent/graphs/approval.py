"""The approval graph: one thread for each request, apart from any chat. prepare → interrupt → apply.

`apply` is the only node that writes what was asked for, and the only way to it leads through the interrupt.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, interrupt
from sqlalchemy import Connection

from agent.approvals import ledger, settling
from agent.approvals.request import OPEN, UNDER_WAY, Desk, Request, Status
from agent.graphs.wiring import RECURSION_LIMIT, add_nodes, with_context
from agent.storage.database import Database

Step = Callable[[Connection, Desk, Request], None]


class State(TypedDict):
    request_id: str


@dataclass(frozen=True)
class Clerk:
    """The runtime context: reads a request, and runs steps on its locked row."""

    database: Database
    desk: Desk

    def read(self, request_id: str) -> Request:
        with self.database.read() as connection:
            return ledger.require_request(connection, request_id)

    def run(self, step: Step, request_id: str) -> None:
        with self.database.write() as tx:
            step(tx, self.desk, ledger.require_request(tx, request_id, lock=True))


ApprovalGraph = CompiledStateGraph[State, Clerk, State, State]


def build_approval(checkpointer: BaseCheckpointSaver[str] | None) -> ApprovalGraph:
    graph = StateGraph(State, context_schema=Clerk)
    add_nodes(graph, prepare, wait_for_staff, apply, decline)
    graph.add_edge(START, "prepare")
    graph.add_edge("prepare", "wait_for_staff")
    graph.add_conditional_edges(
        "wait_for_staff", with_context(_outcome), {"approved": "apply", "rejected": "decline", "closed": END}
    )
    graph.add_edge("apply", END)
    graph.add_edge("decline", END)
    return graph.compile(checkpointer)


def prepare(state: State, clerk: Clerk) -> None:
    clerk.run(settling.raise_card, state["request_id"])


def wait_for_staff(state: State, _clerk: Clerk) -> None:
    """Nothing else may happen here, because a resumed node runs again from its start."""
    interrupt(state["request_id"])


def _outcome(state: State, clerk: Clerk) -> Literal["approved", "rejected", "closed"]:
    """The row holds the decision. What the graph was resumed with counts for nothing."""
    request = clerk.read(state["request_id"])
    if request.status is not Status.DECIDED:
        return "closed"
    return "approved" if request.decision == "approve" else "rejected"


def apply(state: State, clerk: Clerk) -> None:
    request = clerk.read(state["request_id"])
    clerk.run(partial(settling.carry_out, apply=clerk.desk.kind(request).stage(request)), request.id)


def decline(state: State, clerk: Clerk) -> None:
    clerk.run(settling.turn_down, state["request_id"])


def advance(graph: ApprovalGraph, saver: BaseCheckpointSaver[str], clerk: Clerk, request_id: str) -> None:
    """Start, continue or resume a request's graph, whichever is due. Call it only while holding the request's lane.

    A request whose checkpoints are gone starts again, and arrives where it was, since every step is idempotent.
    """
    thread_id = ledger.lane_of(request_id)
    config: RunnableConfig = {"configurable": {"thread_id": thread_id}, "recursion_limit": RECURSION_LIMIT}
    run = partial(graph.invoke, config=config, context=clerk, durability="sync")
    status = clerk.read(request_id).status
    snapshot = graph.get_state(config)
    if not snapshot.tasks and status in UNDER_WAY:
        run({"request_id": request_id})
    elif snapshot.tasks and not snapshot.interrupts:
        run(None)  # A crash stopped it between two nodes.
    if status in OPEN:
        return
    if graph.get_state(config).interrupts:
        run(Command(resume={"status": status.value}))
    saver.delete_thread(thread_id)
