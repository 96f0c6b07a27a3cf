"""The agent in a terminal: for a person, or for a program that speaks JSON Lines."""

import json
import logging
import sys
import uuid
from typing import Any, Self

import typer
from pydantic import BaseModel, Field, ValidationError, model_validator

from agent.actions import STAFF_VERBS, Action
from agent.errors import UserError
from agent.incoming import Click, File, Message
from agent.outbox import Address
from agent.replies import Choice, Choices, Reply
from agent.service import Answer, Service
from bot.terminal import plain_text

log = logging.getLogger(__name__)

LOCAL_USER = "you"
LINE_FORMS = 'Send {"user": "u1", "text": "…"} or {"user": "u1", "action": "…"}, one object a line.'


class Nobody:
    """A directory for a terminal, where nobody is staff."""

    def is_staff(self, _user: str, /) -> bool:
        return False

    def zone_of(self, _user: str, /) -> None:
        return None

    def download(self, _file: File, _limit: int, /) -> bytes:
        raise UserError("In a terminal, use `house-agent import`.")


class Line(BaseModel, coerce_numbers_to_str=True):
    user: str = Field(min_length=1, max_length=100)
    text: str | None = None
    action: str | None = None

    @model_validator(mode="after")
    def _says_or_clicks(self) -> Self:
        if (self.text is None) == (self.action is None):
            raise ValueError('it needs either "text" or "action"')
        return self

    def incoming(self) -> Message | Click:
        sender, conversation = Address(user=self.user), f"terminal:{self.user}"
        if self.action is None:
            return Message(sender=sender, conversation=conversation, text=self.text or "")
        try:
            verb = Action.parse(self.action).verb
        except ValueError:
            raise UserError(f"There is no action {self.action!r}. Use an id from a reply's actions.") from None
        if verb in STAFF_VERBS:
            raise UserError("Only staff can do that, on the card in Slack.")
        return Click(sender=sender, conversation=conversation, button=self.action)


def talk_json(service: Service) -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            sys.stdout.buffer.write(json.dumps(_respond(service, line), ensure_ascii=False).encode() + b"\n")
            sys.stdout.buffer.flush()


def talk(service: Service) -> None:
    typer.echo("Ask for a flat in English or Chinese. Type /1, /2, … to press a button, and Ctrl-D to leave.")
    offered: list[Choice] = []
    while True:
        try:
            text = input("\n> ").strip()
        except (EOFError, KeyboardInterrupt):
            return
        pressed = {f"/{number}": choice.id for number, choice in enumerate(offered, 1)}.get(text)
        line = Line(user=LOCAL_USER, action=pressed) if pressed else Line(user=LOCAL_USER, text=text)
        reply = service.converse(line.incoming()).reply
        offered = reply.choices
        typer.echo(plain_text(Reply(parts=tuple(part for part in reply.parts if not isinstance(part, Choices)))))
        typer.secho("  ".join(f"/{number} {choice.label}" for number, choice in enumerate(offered, 1)), dim=True)


def _respond(service: Service, raw: bytes) -> dict[str, Any]:
    try:
        incoming = Line.model_validate_json(raw.removeprefix(b"\xef\xbb\xbf")).incoming()
    except ValidationError as error:
        problem = error.errors()[0]
        where = f"{problem['loc'][0]}: " if problem["loc"] else ""
        return {"error": f"Malformed line ({where}{problem['msg'].removeprefix('Value error, ')}). {LINE_FORMS}"}
    except UserError as error:
        return {"error": str(error)}
    try:
        return _as_json(service.converse(incoming))
    except Exception:  # One bad turn must not end a long run.
        reference = uuid.uuid4().hex[:8]
        log.exception("A turn failed", extra={"reference": reference})
        return {"error": f"The turn failed. The log on standard error has the cause, under the reference {reference}."}


def _as_json(answer: Answer) -> dict[str, Any]:
    return {
        "text": plain_text(answer.reply),
        "criteria": answer.criteria.stated(),
        "listings": answer.reply.matches,
        "when": answer.when,
        "actions": [{"id": choice.id, "label": choice.label} for choice in answer.reply.choices],
        "model_calls": answer.model_calls,
    }
