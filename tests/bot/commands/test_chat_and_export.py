import csv
import io
import json
import subprocess
import sys

import pytest

from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, stock
from tests.workspace import COMMAND, environment, house_agent


@pytest.fixture
def settings(database, sqlite_url):
    stock(database)
    return {"DATABASE_URL": sqlite_url, "TIMEZONE": "America/Chicago"}


def test_chat_answers_each_line_as_it_comes_and_a_click_makes_a_request(tmp_path, settings):
    command = [*COMMAND, "chat", "--json", "--now", "2027-03-06T09:00"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment(**settings), **pipes) as chat:

        def send(line):
            print(line if isinstance(line, str) else json.dumps(line), file=chat.stdin, flush=True)
            return json.loads(chat.stdout.readline())

        found = send({"user": "u1", "text": BEIJING_SEARCH})
        assert found["criteria"] == {
            "city": "北京",
            "rent_min": 3000,
            "rent_max": 5000,
            "bedrooms_min": 2,
            "bedrooms_max": 2,
        }
        assert (found["listings"], found["when"], found["model_calls"]) == (["BJ-1", "BJ-2", "BJ-3", "BJ-4"], None, 0)
        assert send({"user": "u2", "text": "a viewing tomorrow"})["when"] == "2027-03-07"
        for bad in (
            "{",
            "[]",
            {"text": "hi"},
            {"user": "u1"},
            {"user": "u1", "action": "fly"},
            {"user": "u1", "action": "approve:x"},
        ):
            assert list(send(bad)) == ["error"]
        draft = send({"user": "u1", "text": "明天下午3点看第一套"})
        assert (draft["when"], draft["listings"]) == ("2027-03-07T15:00", [])
        assert "America/Chicago" in draft["text"]
        sent = send({"user": "u1", "action": draft["actions"][0]["id"]})
        assert sent["criteria"] == found["criteria"]
    assert chat.returncode == 0

    request = json.loads(house_agent("export", "requests", "--format", "jsonl", cwd=tmp_path, **settings).stdout)
    wanted = {"kind": "viewing", "requester": "u1", "listing_id": "BJ-1", "status": "pending", "decided_by": None}
    assert request | wanted == request
    [entry] = csv.DictReader(
        io.StringIO(house_agent("export", "audit", cwd=tmp_path, **settings).stdout.lstrip("\ufeff"))
    )
    assert (entry["at"], entry["actor"], entry["request_id"]) == ("2027-03-06T09:00:00-06:00", "u1", request["id"])


def test_person_at_a_terminal_presses_buttons_by_number(tmp_path, settings):
    assert (
        "When would you like to see Birch Court?"
        in house_agent("chat", cwd=tmp_path, stdin=f"{AUSTIN_SEARCH}\n/2\n", **settings).stdout
    )


def test_bad_time_is_refused_with_an_example(tmp_path):
    result = house_agent("chat", "--now", "noon", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        1,
        "--now can't be 'noon'. Write an ISO time, such as 2026-03-01T09:00.\n",
    )


def test_help_loads_neither_langgraph_nor_slack():
    probe = "import sys, bot.cli; bot.cli.app(['--help'], standalone_mode=False); print(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", probe], env=environment(), capture_output=True, text=True, check=True
    ).stdout
    assert "doctor" in output
    assert not {"langgraph", "langchain_core", "slack_bolt", "slack_sdk", "sqlalchemy"} & set(output.split())
