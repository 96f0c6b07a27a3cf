"""The connection to an OpenAI-compatible model."""

from dataclasses import dataclass, field
from typing import Literal

OutputMethod = Literal["auto", "json_schema", "function_calling", "json_mode", "text"]


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    name: str
    api_key: str = field(repr=False)
    base_url: str | None = None
    temperature: float | None = 0
    max_tokens: int = 1024
    timeout_seconds: float = 30
    output_method: OutputMethod = "auto"
