"""Lets nodes be plain functions of the state and the turn."""

from collections.abc import Callable
from typing import Any, TypeVar

from langgraph.graph import StateGraph
from langgraph.runtime import Runtime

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
