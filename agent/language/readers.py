"""The way to get a reader."""

from collections.abc import Sequence

from agent.language.chat_model import ChatModel
from agent.language.grammar.reader import GrammarReader
from agent.language.model_reader import ModelReader
from agent.language.reading import Reader
from agent.listings.places import Place


def build_reader(places: Sequence[Place], model: ChatModel | None) -> Reader:
    """A reader that knows these places. It keeps no state, so threads can share it."""
    grammar = GrammarReader(places)
    return ModelReader(grammar, model) if model else grammar
