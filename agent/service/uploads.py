"""A listing file that staff send to the bot: its report becomes a card, and approving it imports the file."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from agent.approvals import asking
from agent.approvals.request import Applied, Desk, Kind, Obstacle, Preview, Request
from agent.errors import UserError
from agent.ids import new_id
from agent.incoming import Directory, Message
from agent.listings.importing import (
    ImportOptions,
    ImportRefused,
    Plan,
    Report,
    Upload,
    apply_plan,
    plan_import,
    report_lines,
)
from agent.listings.kept_files import delete_file, keep_file, read_file
from agent.replies import Attachment, Reply, Text, facts
from agent.service.errand import Errand
from agent.storage.database import Database
from agent.wording import Wording
from agent.wording.formats import clip, number

IMPORT = "import"
# The file waits in the database, and MySQL's default packet holds 64 MB of it, escaped.
MAX_MEGABYTES = 25
SKIPPED_ON_CARD = 5
COUNTS = ("added", "changed", "unchanged", "retired", "skipped")

# The options of `house-agent import`, by their fields. Phones turn two hyphens into a dash.
OPTION = re.compile(r"(?:^|\s)(?:--|—|–)(?=[a-z])")
OPTION_FIELDS = {"source": "source_name", **{name.replace("_", "-"): name for name in ImportOptions.model_fields}}


class Frozen(BaseModel):
    file: str
    options: ImportOptions
    fingerprint: str
    counts: dict[str, int]
    report: dict[str, list[str]]  # The card's lines, by language.


@dataclass
class Import(Kind):
    database: Database
    may_decide_own: bool = True
    is_by_renter: bool = False

    def preview(self, request: Request, say: Wording) -> Preview:
        frozen = Frozen.model_validate(request.payload)
        counts = {name: number(frozen.counts[name]) for name in COUNTS}
        totals = facts((say("upload.file"), frozen.file), *((say(f"upload.{name}"), n) for name, n in counts.items()))
        return Preview(
            title=say("upload.title"),
            summary=say("upload.summary", file=frozen.file),
            body=[totals, Text(text="\n".join(frozen.report[say.language]), style="code")],
            effect=say("upload.effect", **counts),
        )

    def stage(self, request: Request) -> Callable[[Connection], Applied]:
        plan = self._plan_again(request)
        return lambda tx: self._write(tx, request, plan)

    def tidy(self, tx: Connection, request: Request) -> None:
        delete_file(tx, request.id)

    def _plan_again(self, request: Request) -> Plan | None:
        """None if the listings have so changed that the file would no longer do what its card says."""
        frozen = Frozen.model_validate(request.payload)
        with self.database.read() as connection:
            packed = read_file(connection, request.id)
        try:
            plan = packed and plan_import(self.database, Upload(frozen.file, zlib.decompress(packed)), frozen.options)
        except ImportRefused:
            return None
        return plan if plan and plan.fingerprint == frozen.fingerprint else None

    def _write(self, tx: Connection, request: Request, plan: Plan | None) -> Applied:
        stale = Obstacle(lambda say: say("upload.stale"))
        if plan is None:
            raise stale
        try:
            apply_plan(tx, plan)
        except ImportRefused as refusal:
            raise stale from refusal
        frozen = Frozen.model_validate(request.payload)
        return Applied(
            [request.say("upload.done", file=frozen.file, **frozen.counts)], {"file": frozen.file, **frozen.counts}
        )


def receive(database: Database, desk: Desk, directory: Directory, message: Message, errand: Errand) -> None:
    say = desk.staff_say
    try:
        upload, options = _fetch(directory, message, say), _options(message.text, desk.office.now().date(), say)
        plan = plan_import(database, upload, options)
    except UserError as error:
        reason = error.reason.worded(say.language) if isinstance(error, ImportRefused) else str(error)
        with errand.commit() as tx:
            errand.reply(tx, Reply.of(say("upload.refused", reason=reason), Text(text=say("upload.how"), style="note")))
        return
    report, request_id = plan.report, new_id("R")
    frozen = Frozen(
        file=upload.name,
        options=options,
        fingerprint=plan.fingerprint,
        counts=report.model_dump(include=set(COUNTS)) | {"skipped": len(report.skipped)},
        report={"en": _short(report, Wording("en")), "zh": _short(report, Wording("zh"))},
    )
    draft = Request(
        id=request_id,
        kind=IMPORT,
        requester=message.sender.user,
        channel=message.sender.channel,
        thread=message.sender.thread,
        language=say.language,
        payload=frozen.model_dump(mode="json"),
        words=clip(message.text, 1000) or None,
        asked_at=desk.office.now(),
    )
    changes_anything, packed = report.added or report.changed or report.retired, zlib.compress(upload.content)
    whole = Attachment(name=f"report-{request_id}.txt", content="\n".join(report_lines(report, say.language)))
    reply = Reply.of(
        say("upload.raised" if changes_anything else "upload.no_change", file=upload.name),
        Text(text="\n".join(frozen.report[say.language]), style="code"),
        whole if len(report.skipped) > SKIPPED_ON_CARD else None,
    )
    with errand.commit() as tx:
        if changes_anything:
            asking.raise_at_once(tx, desk, draft)
            keep_file(tx, request_id, packed)
        errand.reply(tx, reply)


def _fetch(directory: Directory, message: Message, say: Wording) -> Upload:
    if len(message.files) > 1:
        raise UserError(say("upload.one_at_a_time"))
    file, limit = message.files[0], MAX_MEGABYTES * 2**20
    if file.size > limit:
        raise UserError(say("upload.too_large", megabytes=MAX_MEGABYTES))
    try:
        return Upload(clip(file.name, 200), directory.download(file, limit))
    except UserError as error:
        raise UserError(say("upload.not_fetched", cause=error)) from error


def _options(text: str, today: date, say: Wording) -> ImportOptions:
    """Words before the first option are the sender's comment, and a value runs up to the next option."""
    values: dict[str, Any] = {"today": today, "mapping": []}
    for option in OPTION.split(text)[1:]:
        name, value = re.split(r"[\s=]+|$", option, maxsplit=1)
        value = value.strip().strip("\"'“”‘’")
        if name == "map" and "=" in value:
            values["mapping"].append(tuple(part.strip(" \"'“”") for part in value.split("=", 1)))
        elif name == "retire-missing" and not value:
            values["retire_missing"] = True
        elif name in OPTION_FIELDS and name not in ("today", "mapping", "retire-missing") and value:
            values[OPTION_FIELDS[name]] = value
        elif name != "dry-run":  # Nothing is written before the approval anyway.
            raise UserError(say("upload.bad_option", option=f"--{option.strip()}"))
    try:
        return ImportOptions.model_validate(values)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise UserError(say("upload.bad_option", option=f"--{field.replace('_', '-')} {values[field]}")) from None


def _short(report: Report, say: Wording) -> list[str]:
    return [clip(line, 200) for line in report_lines(report, say.language, max_skipped=SKIPPED_ON_CARD)]
