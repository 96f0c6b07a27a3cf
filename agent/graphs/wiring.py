"""Lets nodes be plain functions of the state and the turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from langgraph.graph import StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

StateT = TypeVar("StateT")
ContextT = TypeVar("ContextT")

# Far above the longest path of any graph here. LangGraph's own default is 10,007.
RECURSION_LIMIT = 25


def with_context(function: Callable[[StateT, ContextT], Any]) -> Callable[..., Any]:
    def call(state: Any, runtime: Runtime[Any]) -> Any:
        return function(state, runtime.context)

    return call


def add_nodes(graph: StateGraph[Any, Any, Any, Any], *nodes: Callable[[Any, Any], Any]) -> None:
    """Each under its function's name."""
    for node in nodes:
        graph.add_node(node.__name__, with_context(node))


def add_fork(
    graph: StateGraph[Any, Any, Any, Any],
    name: str,
    steps: Sequence[Callable[[Any, Any], Mapping[str, Any]]],
    route: Callable[[Any, Any], str],
    destinations: Sequence[str],
) -> None:
    """One node that takes the steps in turn, and goes where `route` then says. The state must be a dataclass.

    LangGraph spends more on each node and each conditional edge than most of these steps take.
    """

    def fork(state: Any, context: Any) -> Command[str]:
        update: dict[str, Any] = {}
        for step in steps:
            update |= step(state, context)
            state = replace(state, **update)
        return Command(update=update, goto=route(state, context))

    graph.add_node(name, with_context(fork), destinations=tuple(destinations))
