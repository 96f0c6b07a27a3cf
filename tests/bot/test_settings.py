import re
from datetime import time

import pytest

from agent.errors import UserError
from bot.settings import Settings, load_settings
from tests.workspace import ROOT


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for field in Settings.model_fields.values():
        monkeypatch.delenv(field.alias, raising=False)
    return tmp_path / ".env"


def test_example_lists_every_setting_at_its_default(env_file):
    lines = re.findall(r"^(?:# )?([A-Z_]+=.*)$", (ROOT / ".env.example").read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(line.partition("=")[0] for line in lines) == sorted(
        field.alias for field in Settings.model_fields.values()
    )
    env_file.write_text("\n".join(lines))
    assert load_settings().model_dump() == Settings().model_dump()


def test_environment_wins_over_the_file(env_file, monkeypatch):
    env_file.write_text("VIEWING_MINUTES=45\nCARD_LANGUAGE=ZH\n")
    monkeypatch.setenv("VIEWING_MINUTES", "60")
    assert (load_settings().viewing_minutes, load_settings().card_language) == (60, "zh")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_file_is_read_as_editors_save_it(env_file, encoding, line_end):
    lines = ['export TIMEZONE = "asia/shanghai"  # 办公室', "", "office_opens=8:30 "]
    env_file.write_bytes(line_end.join(lines).encode(encoding))
    settings = load_settings()
    assert (settings.timezone.key, settings.office_opens) == ("Asia/Shanghai", time(8, 30))


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("TIMEZONE=Beijing", "TIMEZONE can't be 'Beijing': use an IANA zone"),
        ("OFFICE_OPENS=9am", "OFFICE_OPENS can't be '9am': use a time on the 24-hour clock"),
        ("OFFICE_CLOSES=09:10", "OFFICE_CLOSES must be at least VIEWING_MINUTES after OFFICE_OPENS"),
        ("OFFICE_DAYS=weekdays", "OFFICE_DAYS can't be 'weekdays': list the days"),
        ("OFFICE_DAYS=mon/fri", "OFFICE_DAYS can't be 'mon/fri': list the days"),
        ("AGENT_MAX_ITERATIONS=0", "AGENT_MAX_ITERATIONS can't be '0': it should be greater than or equal to 1"),
        ("SLACK_API_URL=slack.com", "SLACK_API_URL can't be 'slack.com': use a URL"),
        ("TIMEZONE: Asia/Shanghai", "Line 3 of .env is no setting"),
    ],
)
def test_wrong_setting_is_named_with_its_fix(env_file, line, sentence):
    env_file.write_text(f"# Ours\n\n{line}\n")
    with pytest.raises(UserError, match=re.escape(sentence)):
        load_settings()


@pytest.mark.parametrize(("days", "numbers"), [("mon-fri", {0, 1, 2, 3, 4}), ("Sat - Mon, Wednesday", {5, 6, 0, 2})])
def test_office_days_are_listed_or_given_as_a_range(days, numbers):
    assert load_settings(OFFICE_DAYS=days).office_days == numbers


def test_no_model_is_called_unless_a_model_or_key_is_set():
    assert load_settings(OPENAI_BASE_URL="http://127.0.0.1:1/v1").model() is None
    assert load_settings(OPENAI_MODEL="local", OPENAI_BASE_URL="http://127.0.0.1:1/v1").model().name == "local"
    with pytest.raises(UserError, match="Add OPENAI_API_KEY"):
        load_settings(OPENAI_MODEL="hosted").model()
