"""Settings, from the environment and then `.env`. `.env.example` explains each one."""

import codecs
import io
import os
import re
from contextlib import closing
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from agent.clock import Clock, system_clock
from agent.errors import UserError
from agent.language.chat_model import ModelSettings, OutputMethod
from agent.office import Office
from agent.storage.database import Database, sqlite_file
from agent.wording import Language

DEFAULT_MODEL = "gpt-4o-mini"
OFFICE_HOURS = ["OFFICE_OPENS", "OFFICE_CLOSES", "VIEWING_MINUTES"]
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _zone(name: str) -> ZoneInfo:
    spelling = next((zone for zone in available_timezones() if zone.lower() == name.lower()), None)
    if spelling is None:
        raise ValueError("use an IANA zone, such as Asia/Shanghai or America/Chicago")
    return ZoneInfo(spelling)


def _time_of_day(text: str) -> time:
    try:
        return time(*map(int, text.split(":")))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ValueError("use a time on the 24-hour clock, such as 09:00") from None


def _weekdays(text: str) -> frozenset[int]:
    """Days and ranges of days. A range may run over the weekend, as sat-wed does."""
    days: set[int] = set()
    for item in re.sub(r"\s*-\s*", "-", text.lower()).replace(",", " ").split() or [""]:
        first, dash, last = item.partition("-")
        start, end = _weekday(first), _weekday(last if dash else first)
        days.update((start + step) % 7 for step in range((end - start) % 7 + 1))
    return frozenset(days)


def _weekday(name: str) -> int:
    for number, day in enumerate(WEEKDAYS):
        if len(name) >= 3 and f"{day}s".startswith(name):
            return number
    raise ValueError("list the days, such as mon-fri or mon,wed,sat")


def _http_url(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ValueError("use a URL that starts with http:// or https://")
    return text.rstrip("/")


HttpUrl = Annotated[str, AfterValidator(_http_url)]
TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]
Minutes = Annotated[float, Field(gt=0, le=366 * 24 * 60)]
Lowered = BeforeValidator(str.lower)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=str.upper, allow_inf_nan=False)

    slack_bot_token: str = Field("", repr=False)
    slack_app_token: str = Field("", repr=False)
    slack_approval_channel: str = ""
    slack_api_url: HttpUrl = "https://slack.com/api"

    database_url: str = Field("sqlite:///house-agent.sqlite", repr=False)

    timezone: Annotated[ZoneInfo, BeforeValidator(_zone)] = ZoneInfo("UTC")
    card_language: Annotated[Language, Lowered] = "en"
    office_opens: TimeOfDay = time(9)
    office_closes: TimeOfDay = time(20)
    office_days: Annotated[frozenset[int], BeforeValidator(_weekdays)] = frozenset(range(7))
    viewing_minutes: int = Field(30, ge=5, le=480)
    viewing_reminder_minutes: Minutes = 120

    card_reminder_minutes: Minutes = 4 * 60
    card_expiry_minutes: Minutes = 48 * 60
    staff_approve_own_edits: bool = True
    max_pending_requests: int = Field(10, ge=1)
    max_messages_per_minute: int = Field(60, ge=1)

    openai_model: str = ""
    openai_api_key: str = Field("", repr=False)
    openai_base_url: HttpUrl | None = None
    model_temperature: Annotated[Annotated[float, Field(ge=0, le=2)] | Literal["none"], Lowered] = 0.0
    model_max_tokens: int = Field(1024, ge=16)
    model_timeout_seconds: float = Field(30, gt=0)
    model_output_method: Annotated[OutputMethod, Lowered] = "auto"
    agent_max_iterations: int = Field(6, ge=1, le=100)

    log_level: Annotated[Literal["debug", "info", "warning", "error"], Lowered] = "info"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @model_validator(mode="after")
    def _a_viewing_fits_in_a_day(self) -> Self:
        opens, closes = (hours.hour * 60 + hours.minute for hours in (self.office_opens, self.office_closes))
        if closes - opens < self.viewing_minutes:
            raise ValueError("OFFICE_CLOSES must be at least VIEWING_MINUTES after OFFICE_OPENS")
        return self

    def office(self, fixed_time: datetime | None = None) -> Office:
        clock: Clock = (lambda: fixed_time) if fixed_time else system_clock
        return Office(
            zone=self.timezone,
            clock=clock,
            card_language=self.card_language,
            opens=self.office_opens,
            closes=self.office_closes,
            weekdays=self.office_days,
            viewing_length=timedelta(minutes=self.viewing_minutes),
            viewing_reminder=timedelta(minutes=self.viewing_reminder_minutes),
            raise_again_after=timedelta(minutes=self.card_reminder_minutes),
            expire_after=timedelta(minutes=self.card_expiry_minutes),
            may_approve_own_edits=self.staff_approve_own_edits,
            max_iterations=self.agent_max_iterations,
            max_pending=self.max_pending_requests,
            messages_a_minute=self.max_messages_per_minute,
        )

    def model(self) -> ModelSettings | None:
        if not (self.openai_model or self.openai_api_key):
            return None
        if not (self.openai_api_key or self.openai_base_url):
            raise UserError(
                "OPENAI_MODEL is set alone. Add OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own."
            )
        return ModelSettings(
            name=self.openai_model or DEFAULT_MODEL,
            api_key=self.openai_api_key or "none",  # The client insists on one, and local servers ignore it.
            base_url=self.openai_base_url,
            temperature=None if self.model_temperature == "none" else self.model_temperature,
            max_tokens=self.model_max_tokens,
            timeout_seconds=self.model_timeout_seconds,
            output_method=self.model_output_method,
        )


def load_settings(**overrides: str) -> Settings:
    settings, problems = read_settings(**overrides)
    if problems:
        raise UserError("\n".join(problems.values()))
    return settings


def read_settings(**overrides: str) -> tuple[Settings, dict[str, str]]:
    """The settings, and by name a sentence for each that is wrong. One that is wrong or empty has its default."""
    given = _read_env_file(Path(".env")) | dict(os.environ) | overrides
    values = {name: value.strip() for name, value in given.items() if value.strip()}
    problems: dict[str, str] = {}
    while True:
        try:
            return Settings.model_validate(values), problems
        except ValidationError as error:
            problem = error.errors()[0]
            names = [str(problem["loc"][0])] if problem["loc"] else OFFICE_HOURS
            problems[names[0]] = _explain(problem, values)
            values = {name: value for name, value in values.items() if name not in names}


def open_database(*, must_exist: bool = False) -> closing[Database]:
    """For a command that needs nothing else. Opening a SQLite file that isn't there makes an empty one."""
    url = load_settings().database_url
    if must_exist and (file := sqlite_file(url)) and not file.exists():
        raise UserError(
            f"There is no database at {file.absolute()}. Check the folder that you are in, and DATABASE_URL."
        )
    return closing(Database(url))


def _explain(problem: Any, values: dict[str, str]) -> str:
    fix = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if not problem["loc"]:
        return f"{fix}."
    name = problem["loc"][0]
    return f"{name} can't be {values[name]!r}: {fix}."


def _read_env_file(path: Path) -> dict[str, str]:
    """Read it as editors save it, and stop at a line that would otherwise be skipped in silence."""
    if not path.is_file():
        return {}
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise UserError(f"Can't read {path}: {error.strerror}.") from error
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.error or (binding.key and binding.value is None):
            source = binding.original.string
            line = binding.original.line + source[: -len(source.lstrip())].count("\n")
            raise UserError(f"Line {line} of {path} is no setting. Write it as NAME=value, or start it with #.")
        if binding.key and binding.value is not None:
            values[binding.key.upper()] = binding.value
    return values
