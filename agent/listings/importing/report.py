"""What an import did or would do, as data and in words."""

from typing import Literal

from pydantic import BaseModel

from agent.errors import UserError
from agent.wording import Language, Wording

Position = Literal["line", "row", "record"]


class Remark(BaseModel):
    """A sentence of the catalogue, kept unworded so that each reader gets it in their own language."""

    key: str
    values: "dict[str, str | int | Remark]" = {}

    def worded(self, language: Language) -> str:
        values = {
            name: part.worded(language) if isinstance(part, Remark) else part for name, part in self.values.items()
        }
        return Wording(language)(f"importing.{self.key}", **values)


def remark(key: str, /, **values: str | int | Remark) -> Remark:
    return Remark(key=key, values=values)


class ImportRefused(UserError):
    """Nothing was imported. The message is English, and `reason` can be worded in either language."""

    def __init__(self, key: str, /, **values: str | int | Remark) -> None:
        self.reason = remark(key, **values)
        super().__init__(self.reason.worded("en"))


class ColumnUse(BaseModel):
    column: str
    field: str


class SkippedRow(BaseModel):
    line: int
    reason: Remark


class Report(BaseModel):
    source: str
    counted_in: Position  # What the numbers of skipped rows count.
    columns: list[ColumnUse]
    ignored: list[str]
    notes: list[Remark]
    added: int
    changed: int
    unchanged: int
    retired: int
    skipped: list[SkippedRow]


def report_lines(report: Report, language: Language, *, max_skipped: int | None = None) -> list[str]:
    """The report as plain text. It quotes the file, so escape it wherever text is markup."""
    say = Wording(language)
    lines = [say("importing.heading", source=report.source)]
    lines += [f"  {use.column} → {_field(say, use.field)}" for use in report.columns]
    if report.ignored:
        lines.append(say("importing.ignored", columns=", ".join(report.ignored)))
    lines += [note.worded(language) for note in report.notes]
    shown = report.skipped[:max_skipped]
    lines += [
        say(f"importing.skipped_{report.counted_in}", number=row.line, reason=row.reason.worded(language))
        for row in shown
    ]
    if len(shown) < len(report.skipped):
        lines.append(say("importing.more_skipped", count=len(report.skipped) - len(shown)))
    counts = report.model_dump(include={"added", "changed", "unchanged"})
    lines.append(say("importing.counts", **counts, skipped=len(report.skipped)))
    if report.retired:
        lines.append(say("importing.retired", count=report.retired))
    return lines


def _field(say: Wording, field: str) -> str:
    return say("importing.private", field=field) if field.startswith("owner_") else field
