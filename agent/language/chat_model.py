"""The connection to an OpenAI-compatible model."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Protocol

from pydantic import SecretStr

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

log = logging.getLogger(__name__)

OutputMethod = Literal["auto", "json_schema", "function_calling", "json_mode", "text"]
Turn = tuple[Literal["system", "user", "assistant"], str]

_STRICTEST_FIRST: tuple[OutputMethod, ...] = ("json_schema", "function_calling", "json_mode", "text")
_METHOD_WORDS = ("response_format", "response format", "json", "schema", "tool", "function", "grammar")


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    name: str
    api_key: str = field(repr=False)
    base_url: str | None = None
    temperature: float | None = 0
    max_tokens: int = 1024
    timeout_seconds: float = 30
    output_method: OutputMethod = "auto"


@dataclass(frozen=True)
class Completion:
    text: str | None  # None if the model is down, slow or refuses.
    calls: int


class Meter(Protocol):
    def __call__(self, *, succeeded: bool, input_tokens: int, output_tokens: int) -> None:
        """Hears of every call to the model."""


class ChatModel:
    """One model, shared by threads. It remembers what its server refused, and does not ask for that again."""

    def __init__(self, settings: ModelSettings, meter: Meter | None = None) -> None:
        self.settings = settings
        self._meter = meter
        self._refused: set[str] = set()  # Only ever added to, so threads need no lock.

    @property
    def client(self) -> ChatOpenAI:
        """The configured client, for native tool calls. Pass its errors to `learn_from`."""
        changes: dict[str, Any] = {}
        if "temperature" in self._refused:
            changes["temperature"] = None
        if "max_completion_tokens" in self._refused:
            changes |= {"max_tokens": None, "extra_body": {"max_tokens": self.settings.max_tokens}}
        return self._client.model_copy(update=changes)

    def learn_from(self, error: Exception) -> bool:
        """Whether the server refused a parameter that `client` will now do without, so that a retry can succeed."""
        named = [name for name in ("temperature", "max_completion_tokens") if name in _refusal(error)]
        is_news = not self._refused.issuperset(named)
        self._refused.update(named)
        return is_news

    def complete_json(self, turns: Sequence[Turn], schema: Mapping[str, Any]) -> Completion:
        """Ask for an object of this schema, which has a `title`. The prompt must say "json". Never raises."""
        calls = 0
        while True:
            client, method, refused = self.client, self._method(), frozenset(self._refused)
            calls += 1
            try:
                return Completion(_ask(client, turns, _output_options(method, schema)), calls)
            except Exception as error:  # noqa: BLE001 (a server's odd reply surfaces as any error at all)
                if not self.learn_from(error) and any(word in _refusal(error) for word in _METHOD_WORDS):
                    self._refuse(method)
                if self._refused == refused:
                    log.warning("The model did not answer: %s", type(error).__name__)
                    return Completion(None, calls)

    def _method(self) -> OutputMethod:
        if self.settings.output_method != "auto":
            return self.settings.output_method
        return next(method for method in _STRICTEST_FIRST if method not in self._refused)

    def _refuse(self, method: OutputMethod) -> None:
        if self.settings.output_method == "auto" and method != "text":
            self._refused.add(method)

    @cached_property
    def _client(self) -> ChatOpenAI:
        # The import takes a second or more, which a bot with no model should not pay.
        from langchain_openai import ChatOpenAI

        from agent.language.deadline import client_with_deadline
        from agent.language.metering import Metering

        return ChatOpenAI(
            model=self.settings.name,
            api_key=SecretStr(self.settings.api_key or "none"),
            base_url=self.settings.base_url,
            temperature=self.settings.temperature,
            max_completion_tokens=self.settings.max_tokens,
            timeout=self.settings.timeout_seconds,
            http_client=client_with_deadline(self.settings.timeout_seconds),
            max_retries=0,
            callbacks=[Metering(self._meter)] if self._meter else None,
            use_responses_api=False,
        )


def json_object_in(text: str) -> Any:
    """The first JSON object of a reply, past any reasoning, prose or code fence. Raises ValueError if there is none."""
    answer = text.rpartition("</think>")[2]
    if "{" not in answer:
        raise ValueError("there is no JSON object")
    try:
        return json.JSONDecoder().raw_decode(answer, answer.index("{"))[0]
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error


def _refusal(error: Exception) -> str:
    """What a server said against a request. Some give the same status when their model only wrote bad JSON."""
    said = str(error).lower() if getattr(error, "status_code", None) in (400, 422) else ""
    return "" if "failed to generate" in said else said


def _output_options(method: OutputMethod, schema: Mapping[str, Any]) -> dict[str, Any]:
    name = schema["title"]
    match method:
        case "json_schema":
            return {"response_format": {"type": "json_schema", "json_schema": {"name": name, "schema": schema}}}
        case "function_calling":
            tool = {"type": "function", "function": {"name": name, "parameters": schema}}
            return {"tools": [tool], "tool_choice": {"type": "function", "function": {"name": name}}}
        case "json_mode":
            return {"response_format": {"type": "json_object"}}
        case _:
            return {}


def _ask(client: ChatOpenAI, turns: Sequence[Turn], options: dict[str, Any]) -> str:
    # As extra body, the options reach the server without switching on the SDK's own parser, which raises on a fence.
    reply = client.invoke(list(turns), extra_body={**(client.extra_body or {}), **options})
    if reply.tool_calls:
        return json.dumps(reply.tool_calls[0]["args"], ensure_ascii=False)
    if reply.invalid_tool_calls:
        return reply.invalid_tool_calls[0]["args"] or ""
    return reply.text
