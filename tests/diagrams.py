"""Draws the graphs into docs/architecture.md: `make diagrams`."""

import re

from langgraph.graph import END, START, StateGraph

from agent.graphs.answer import build_answer
from agent.graphs.approval import build_approval
from agent.graphs.conversation import build_conversation
from agent.graphs.recommend import RECOMMEND, add_recommend
from agent.graphs.state import State, Turn
from tests.workspace import ROOT

PAGE = ROOT / "docs" / "architecture.md"


def build_recommend():
    graph = StateGraph(State, context_schema=Turn)
    add_recommend(graph, then=END)
    return graph.add_edge(START, RECOMMEND).compile()


GRAPHS = {
    "conversation": build_conversation,
    "recommend": build_recommend,
    "answer": build_answer,
    "approval": lambda: build_approval(None),
}


def redrawn(page):
    def draw(match):
        mermaid = GRAPHS[match[1]]().get_graph().draw_mermaid(with_styles=False).replace("\t", "  ")
        return f"<!-- graph: {match[1]} -->\n```mermaid\n{mermaid.strip()}\n```"

    return re.sub(r"<!-- graph: (\w+) -->\n```mermaid\n.*?```", draw, page, flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(redrawn(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
