import json
import logging

from bot.logs import JsonLines


def test_log_line_has_the_reference_and_the_place_but_no_token_or_words(caplog):
    caplog.handler.setFormatter(JsonLines())
    try:
        int("my phone is 555 0134")
    except ValueError as error:
        logging.getLogger("slack_bolt").exception("Failed with xoxb-12-AB (%s)", error, extra={"reference": "abc123"})
    entry = json.loads(caplog.text)
    assert (entry["reference"], entry["error"]["type"]) == ("abc123", "ValueError")
    assert "test_logs.py" in entry["error"]["trace"][0]
    assert "555" not in caplog.text.replace(entry["at"], "").replace(entry["error"]["trace"][0], "")
    assert "12-AB" not in caplog.text
