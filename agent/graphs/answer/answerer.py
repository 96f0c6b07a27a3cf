"""Runs the answer graph, and keeps what outlasts a run."""

import json
import logging
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from langchain_core.messages import ToolCall
from sqlalchemy import Connection

from agent.approvals.request import Desk
from agent.graphs.answer.graph import build_answer, run_answer
from agent.graphs.answer.state import Finding, Inquiry, Outcome, Question
from agent.graphs.answer.tools import REGISTRY, SQL_TOOL
from agent.ids import new_id
from agent.language.chat_model import ChatModel
from agent.sql import journal
from agent.sql.schema import Schema
from agent.sql.verdicts import MAX_STATEMENT, Audience
from agent.storage.database import Database
from agent.wording.formats import clip

log = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=30)


@dataclass(frozen=True)
class Answered:
    outcome: Outcome
    run: journal.Run
    model_calls: int

    def record(self, tx: Connection) -> None:
        """Call it in the commit that sends the reply."""
        if self.run.steps:
            journal.record(tx, self.run)


class Answerer:
    def __init__(self, database: Database, desk: Desk, model: ChatModel | None) -> None:
        self._database = database
        self._desk = desk
        self._model = model
        self._graph = build_answer()
        self._lock = threading.Lock()
        self._schemas: dict[Audience, tuple[int, Schema]] = {}
        self._failed_at: datetime | None = None

    @property
    def seems_down(self) -> bool:
        """Whether the model failed the last run, a moment ago."""
        return self._failed_at is not None and self._desk.office.now() - self._failed_at < OUTAGE

    def answer(self, question: Question) -> Answered | None:
        """None with no model set. It writes nothing: the caller raises the cards and records the run."""
        if self._model is None:
            return None
        inquiry = Inquiry(
            id=new_id("Q"),
            question=question,
            database=self._database,
            desk=self._desk,
            model=self._model,
            schema=partial(self._schema, question.audience, question.inventory.revision),
        )
        state, now = run_answer(self._graph, inquiry), self._desk.office.now()
        self._failed_at = now if state.ending == "model_down" else None
        made = (call for exchange in state.exchanges for call in exchange.reply.tool_calls)
        steps = tuple(map(partial(_step, question.audience), made, state.findings))
        trail = ", ".join(f"{step.tool} → {step.outcome}" for step in steps) or "no tools"
        log.info("Answer %s: %s after %d model calls (%s)", inquiry.id, state.ending, state.model_calls, trail)
        if state.outcome is None:
            raise RuntimeError("The answer graph ended without an outcome")
        run = journal.Run(id=inquiry.id, at=now, audience=question.audience, steps=steps)
        return Answered(state.outcome, run, state.model_calls)

    def _schema(self, audience: Audience, revision: int) -> Schema:
        """Read again only when the listings change, because of its sample rows."""
        with self._lock:
            if audience not in self._schemas or self._schemas[audience][0] < revision:
                self._schemas[audience] = revision, Schema(self._database, audience)
            return self._schemas[audience][1]


def _step(audience: Audience, call: ToolCall, finding: Finding) -> journal.Step:
    sql = call["args"].get("query") if call["name"] == SQL_TOOL else None
    given = sql if isinstance(sql, str) else json.dumps(call["args"], ensure_ascii=False)
    if finding.refusal:
        outcome = finding.refusal.reason
    else:
        outcome = "error" if finding.is_error else "proposed" if finding.proposal else "ran"
    # A made-up name is the model's text, which the log must not hold.
    tool = call["name"] if call["name"] in REGISTRY[audience] else "?"
    return journal.Step(tool=tool, given=clip(given, MAX_STATEMENT), outcome=outcome)
