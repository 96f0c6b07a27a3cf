"""Asking the model for its next step, and reading the tool calls out of its reply."""

import json
import logging
import re
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolCall

from agent.graphs.answer.tools import SQL_TOOL
from agent.language.chat_model import ChatModel
from agent.sql.verdicts import MAX_STATEMENT

log = logging.getLogger(__name__)

MAX_CALLS = 4
# What stands for arguments that were not JSON, or were too long to send back. No tool accepts it.
UNREADABLE = {"unreadable": "the arguments must be a short JSON object"}
_STATEMENT = re.compile(r"(?ms)(?:^|```(?:sql)?)\s*((?:SELECT|WITH|INSERT|UPDATE|DELETE)\s.+?)(?:```|\n\n|\Z)")


@dataclass(frozen=True)
class Response:
    reply: AIMessage | None  # None if the model is down.
    attempts: int


def ask(model: ChatModel, messages: list[BaseMessage], tools: list[dict[str, Any]], *, attempts: int) -> Response:
    """It tries again only when the server has named a parameter to do without."""
    for attempt in range(1, attempts + 1):
        try:
            return Response(model.client.invoke(messages, tools=tools), attempt)
        except Exception as error:  # noqa: BLE001 (a server's odd reply surfaces as any error at all)
            if not model.learn_from(error):
                log.warning("The model did not answer: %s", type(error).__name__)
                return Response(None, attempt)
    return Response(None, attempts)


def calls_in(reply: AIMessage, *, turn: int) -> tuple[ToolCall, ...]:
    """The malformed ones too, since each is owed an answer. Any past `MAX_CALLS` are left out of the history."""
    made = [
        *((call["name"], call["args"], call["id"]) for call in reply.tool_calls),
        *((call["name"] or "", UNREADABLE, call["id"]) for call in reply.invalid_tool_calls),
    ][:MAX_CALLS]
    # A model that was never taught tool calls writes its SQL as text. Later on, it may only be quoting itself.
    if not made and turn == 0 and (statement := _STATEMENT.search(words_of(reply))):
        made = [(SQL_TOOL, {"query": statement[1].strip()}, None)]
    ids = [given for _, _, given in made]
    return tuple(
        ToolCall(
            name=re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:64] or "unnamed",
            args=arguments if _can_go_back(arguments) else UNREADABLE,
            id=given if given and ids.count(given) == 1 else f"call_{turn}_{index}",
        )
        for index, (name, arguments, given) in enumerate(made)
    )


def words_of(reply: AIMessage) -> str:
    return reply.text.rpartition("</think>")[2].strip()


def _can_go_back(arguments: dict[str, Any]) -> bool:
    text = json.dumps(arguments, ensure_ascii=False)
    return len(text) <= 2 * MAX_STATEMENT and not re.search(r"[\ud800-\udfff]", text)
