"""What the nodes of an answer share. None of it reaches a checkpoint."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypedDict

from langchain_core.messages import AIMessage, ToolCall
from sqlalchemy import Connection

from agent.approvals.request import Desk
from agent.edits.proposing import Proposal
from agent.language.chat_model import ChatModel
from agent.listings.inventory import Inventory
from agent.replies import Part
from agent.sql.schema import Schema
from agent.sql.verdicts import Audience, Refusal
from agent.storage.database import Database
from agent.wording import Wording

Ending = Literal["answered", "model_down", "gave_up", "out_of_steps"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """Who asks what. Identity comes from here alone, and never from a tool's arguments."""

    text: str
    user: str
    audience: Audience
    say: Wording
    background: str = ""  # For the model: the conversation so far, or the edit to revise.
    connection: Connection  # For reading.
    inventory: Inventory


@dataclass(frozen=True, kw_only=True)
class Inquiry:
    """The runtime context: a question, and the means to answer it."""

    id: str
    question: Question
    database: Database
    desk: Desk
    model: ChatModel
    schema: Callable[[], Schema]

    @property
    def today(self) -> date:
        return self.desk.office.now().date()


@dataclass(frozen=True)
class Finding:
    """What came of one tool call."""

    observation: str  # For the model.
    parts: tuple[Part | None, ...] = ()  # For the person, rendered by code.
    terms: frozenset[str] = frozenset()  # The names and figures in those, which the model may repeat.
    values: frozenset[tuple[str, str]] = frozenset()  # Each with its column, from the rows or the query's tests.
    proposal: Proposal | None = None
    refusal: Refusal | None = None
    is_error: bool = False  # The call was malformed, or the tool raised.


Task = Callable[[], Finding]


@dataclass(frozen=True)
class Exchange:
    """One reply of the model with a finding for each of its calls. They are kept or dropped together."""

    reply: AIMessage
    findings: tuple[Finding, ...]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    parts: tuple[Part | None, ...]
    proposals: tuple[Proposal, ...] = ()
    is_answered: bool = True


@dataclass
class State:
    tables: str = ""
    schema: str = ""
    calls: tuple[ToolCall, ...] = ()  # Of the model's last reply.
    tasks: tuple[Task, ...] = ()  # One for each call.
    exchanges: tuple[Exchange, ...] = ()
    model_calls: int = 0
    remark: str = ""  # The model's closing words.
    ending: Ending | None = None
    outcome: Outcome | None = None

    @property
    def findings(self) -> list[Finding]:
        return [finding for exchange in self.exchanges for finding in exchange.findings]


class Update(TypedDict, total=False):
    tables: str
    schema: str
    calls: tuple[ToolCall, ...]
    tasks: tuple[Task, ...]
    exchanges: tuple[Exchange, ...]
    model_calls: int
    remark: str
    ending: Ending | None
    outcome: Outcome
