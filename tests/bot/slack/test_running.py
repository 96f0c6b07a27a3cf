"""`house-agent run` and `doctor`, as whoever runs the bot meets them."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from sqlalchemy import text

from agent.errors import UserError
from agent.storage.database import Database
from bot.diagnosis import diagnose
from bot.sandbox import Fault, Sandbox, Timing
from bot.settings import Settings
from bot.slack.manifest import load_manifest
from tests.flats import AUSTIN_SEARCH, VIEWING
from tests.processes import BotProcess, free_port
from tests.scripted_model import Fail, Hang, Say, ScriptedModel
from tests.workspace import Workspace, house_agent, slack_settings

NEEDS_THE_MODEL = f"{AUSTIN_SEARCH} zxqv blorft"


@pytest.fixture
def doctor(monkeypatch, tmp_path):
    def doctor(settings):
        monkeypatch.chdir(tmp_path)
        for field in Settings.model_fields.values():
            monkeypatch.setenv(field.alias, settings.get(field.alias, ""))
        return {finding.subject: f"{finding.verdict}: {finding.text}" for finding in diagnose()}

    return doctor


def test_run_without_settings_says_what_to_set_and_creates_nothing(tmp_path):
    result = house_agent("run", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("SLACK_BOT_TOKEN is not set. Set it")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("SLACK_BOT_TOKEN", "xoxb-wrong", "Slack refused SLACK_BOT_TOKEN"),
        ("SLACK_APP_TOKEN", "xapp-wrong", "Slack refused SLACK_APP_TOKEN"),
        ("SLACK_APP_TOKEN", "xoxb-swapped", "starts with xapp-"),
        ("SLACK_APPROVAL_CHANNEL", "#housing", "the id of the private staff channel"),
        ("SLACK_APPROVAL_CHANNEL", "C0NOWHERE", "/invite"),
        ("DATABASE_URL", "mysql://root@127.0.0.1/x", "mysql\\+pymysql://"),
    ],
)
def test_wrong_setting_stops_the_start_with_its_fix(idle, name, value, fix):
    with pytest.raises(UserError, match=fix):
        idle.start(**{name: value})


def test_sigterm_finishes_the_work_in_hand_and_the_log_holds_no_secret(idle, slack, tmp_path):
    with ScriptedModel(hang := Hang()) as model:
        traps = {"HTTPS_PROXY": f"http://127.0.0.1:{free_port()}", "SLACK_CLIENT_ID": "1", "SLACK_CLIENT_SECRET": "2"}
        with BotProcess(tmp_path, idle.settings | model.environment() | traps | {"LOG_LEVEL": "debug"}) as bot:
            slack.wait_for_bot(timeout=90)
            slack.say(idle.renter, NEEDS_THE_MODEL)
            assert hang.reached.wait(90)
            bot.terminate()
            slack.wait_for(lambda: not slack.connections, "the socket to close")
            hang.release()
            assert bot.process.wait(90) == 0
    assert [message.text[:13] for message in slack.bot_messages(idle.renter)] == ["7 flats match"]
    log = bot.log.read_text()
    assert "Connected to Slack" in [json.loads(line)["message"] for line in log.splitlines()]
    assert not any(secret in log for secret in (slack.bot_token, slack.app_token, "zxqv", "Austin"))


def test_request_confirmed_in_a_terminal_gets_its_card_when_the_bot_runs(idle, slack, tmp_path):
    lines = "".join(
        json.dumps({"user": idle.renter.id, "text": line}) + "\n" for line in (AUSTIN_SEARCH, VIEWING, "yes")
    )
    house_agent("chat", "--json", "--now", "2027-01-04T10:00", cwd=tmp_path, stdin=lines, **idle.settings)
    idle.start()
    slack.click(idle.sam, slack.wait_for_message(slack.staff_channel, button="approve"), "approve")
    assert "Alder Court" in slack.wait_for_message(idle.renter, "is confirmed").text


def test_messages_of_a_long_outage_are_answered_after_it_in_order_and_older_ones_never(database):
    with Sandbox(load_manifest(), timing=Timing(retries=()), timeout=30) as slack:
        office = Workspace(slack, database)
        slack.say(office.renter, "written before the bot was ever started")
        office.start()
        hello = slack.ask(office.renter, "hello")
        office.stop()
        slack.wait_for(lambda: not slack.connections, "the socket to close")
        slack.say(office.renter, "thanks", thread=hello)
        slack.say(office.renter, "my bookings")
        slack.faults.add(Fault.RATE_LIMIT, "conversations.list", times=1, retry_after=2)
        office.start()
        slack.say(office.renter, "what do you remember about me?")
        slack.wait_for_message(office.renter, "no preferences")
        office.stop()
        answers = [(message.text[:8], message.thread_ts) for message in slack.bot_messages(office.renter)]
        assert answers == [("I'm the ", None), ("You're w", hello.ts), ("You have", None), ("I have n", None)]


def test_health_and_metrics_follow_the_socket_the_queue_the_cards_and_the_model(idle, slack):
    port, opener = free_port(), build_opener(ProxyHandler({}))

    def get(path):
        return opener.open(f"http://127.0.0.1:{port}{path}").read().decode()

    with ScriptedModel(Say({"intent": "search", "operations": []})) as model:
        office = idle.start(METRICS_PORT=str(port), **model.environment())
        office.ask_for(search=NEEDS_THE_MODEL)
    assert json.loads(get("/healthz"))["socket_up"] == 1
    figures = dict(line.rsplit(" ", 1) for line in get("/metrics").splitlines() if not line.startswith("#"))
    assert float(figures["house_agent_pending_cards"]) == 1
    assert float(figures["house_agent_reply_seconds_count"]) >= 2
    assert float(figures['house_agent_model_calls_total{outcome="ok"}']) == 1
    assert float(figures['house_agent_model_tokens_total{direction="input"}']) == 1
    assert {"house_agent_queue_depth", "house_agent_queue_oldest_seconds"} <= set(figures)

    slack.faults.add(Fault.SERVER_ERROR, "apps.connections.open", rate=1)
    slack.break_sockets(Fault.DROP_SOCKET)
    slack.wait_for(lambda: any(call.fault for call in slack.calls("apps.connections.open")), "a failed reconnection")
    with pytest.raises(HTTPError, match="503"):
        get("/healthz")


def test_doctor_passes_a_sound_install(idle, tmp_path):
    with ScriptedModel(Say("ready")) as model:
        result = house_agent("doctor", cwd=tmp_path, **idle.settings, **model.environment())
    assert (result.returncode, len(model.requests)) == (0, 1)
    assert [line[:2] for line in result.stdout.splitlines()] == ["ok"] * 7


def test_doctor_reports_every_failure_with_its_fix(doctor, sqlite_url):
    manifest = load_manifest()
    manifest["oauth_config"]["scopes"]["bot"].remove("files:read")
    with Sandbox(manifest) as slack, ScriptedModel(Fail(401)) as model:
        slack.leave(slack.bot_user_id)
        found = doctor(
            slack_settings(slack, sqlite_url, TIMEZONE="Mars", SLACK_APP_TOKEN="xapp-old", **model.environment())
        )
    assert found["settings"].startswith("failure: TIMEZONE")
    assert found["bot token"].startswith("ok")
    assert found["scopes"].startswith("failure: The Slack app lacks the scopes files:read")
    assert found["app token"].startswith("failure: Slack refused SLACK_APP_TOKEN")
    assert "/invite" in found["staff channel"]
    assert "house-agent import" in found["database"]
    assert found["model"].startswith("failure: The server refused OPENAI_API_KEY")


def test_doctor_sends_no_secret_to_the_default_of_a_mistyped_address(doctor, sqlite_url, monkeypatch):
    for client in ("web_client", "ChatModel"):
        monkeypatch.setattr(f"bot.diagnosis.{client}", lambda *_: pytest.fail("A client was made"))
    found = doctor(
        {"DATABASE_URL": sqlite_url, "OPENAI_API_KEY": "secret"}
        | dict.fromkeys(("SLACK_API_URL", "OPENAI_BASE_URL"), "127.0.0.1:1/v1")
    )
    assert "SLACK_API_URL" in found["Slack"]
    assert "OPENAI_BASE_URL" in found["model"]


def test_doctor_warns_of_a_public_channel(doctor, idle, slack):
    slack.make_public()
    assert doctor(idle.settings)["staff channel"].startswith("warning: The staff channel is public")


def test_doctor_finds_a_loose_collation(doctor, slack, mysql_url):
    database = Database(mysql_url)
    with database.write() as tx:
        tx.execute(text("ALTER TABLE renters CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci"))
    database.close()
    assert "ALTER TABLE renters CONVERT" in doctor(slack_settings(slack, mysql_url))["database"]
