"""Tells a meter of each call to the model, whoever makes it."""

from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult

from agent.language.chat_model import Meter


class Metering(BaseCallbackHandler):
    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def on_llm_end(self, response: LLMResult, **_run: Any) -> None:
        usage = (response.llm_output or {}).get("token_usage") or {}
        self._meter(
            succeeded=True,
            input_tokens=usage.get("prompt_tokens") or 0,
            output_tokens=usage.get("completion_tokens") or 0,
        )

    def on_llm_error(self, error: BaseException, **_run: Any) -> None:  # noqa: ARG002
        self._meter(succeeded=False, input_tokens=0, output_tokens=0)
