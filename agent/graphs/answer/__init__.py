"""The answer graph: open questions, and edits that staff ask for in plain language."""

from agent.graphs.answer.answerer import Answered, Answerer
from agent.graphs.answer.graph import build_answer
from agent.graphs.answer.state import Question

__all__ = ["Answered", "Answerer", "Question", "build_answer"]
