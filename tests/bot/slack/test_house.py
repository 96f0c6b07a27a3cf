"""`/house` in Slack."""

import pytest

from tests.flats import austin, stock
from tests.scripted_model import Call, Say, ScriptedModel


@pytest.fixture
def server():
    with ScriptedModel() as server:
        yield server


def ask(office, server, query, words):
    server.script(Call("sql_db_query", {"query": query}), Say("Done."))
    office.slack.command(office.sam, f"/house {words}")


def rent(office, listing_id):
    return next(row["rent"] for row in office.rows("listings") if row["id"] == listing_id)


def test_edit_and_its_undo_need_no_model(office, slack):
    slack.command(office.sam, "/house set AU-2 rent 1450")
    card = slack.wait_for_message(slack.staff_channel, "Edit of 1 listing", button="approve")
    assert "UPDATE listings SET rent" in card.text
    slack.click(office.sue, card, "approve")
    card = office.card_saying(card, "Approved by")
    assert rent(office, "AU-2") == 1450
    slack.click(office.sue, card, "undo")
    undo = slack.wait_for_message(slack.staff_channel, "Undo of", button="approve")
    slack.click(office.sam, undo, "approve")
    office.card_saying(undo, "Approved by")
    assert rent(office, "AU-2") == 1400


def test_long_edits_keep_their_buttons_and_are_whole_in_the_thread(idle, slack, server):
    stock(idle.database, [austin(number, 700, city="Leeds") for number in range(100, 150)])
    office, padding = idle.start(**server.environment()), " AND rent < 9999.0001" * 40
    for number in range(8):
        words = f"edit{number} <!channel> {'please ' * 200}"
        ask(office, server, f"UPDATE listings SET rent = 80{number} WHERE city = 'Leeds'{padding}", words)
        card = slack.wait_for_message(slack.staff_channel, f"edit{number}", button="approve")
    slack.wait_for(lambda: any("AU-149" in post.text for post in slack.thread(card)) or None)
    slack.wait_for(lambda: slack.files(office.sam) or None)
    slack.command(office.sue, "/house pending")
    assert len(slack.wait_for_ephemeral(office.sue, "Waiting for a decision").buttons_named("reject")) == 8
    slack.open_home(office.sue)
    assert len(slack.wait_for_home(office.sue, "Waiting for a decision").buttons_named("reject")) == 8
    assert not {"channel", "@channel", "!channel"} & set(slack.mentions(slack.staff_channel))


def test_answer_is_for_the_asker_with_its_file_and_its_sql_a_click_away(idle, slack, server):
    office = idle.start(**server.environment())
    ask(office, server, "SELECT * FROM listings", "show me everything")
    answer = slack.wait_for_ephemeral(office.sam, "16 rows")
    slack.wait_for(lambda: slack.files(office.sam) or None)
    slack.click(office.sam, answer, "sql")
    slack.wait_for_ephemeral(office.sam, "SELECT * FROM listings")
    assert slack.messages(slack.staff_channel) == []


def test_sensitive_read_reaches_the_askers_dm_and_not_the_channel(idle, slack, server):
    office = idle.start(**server.environment())
    office.ask_for()
    ask(office, server, "SELECT requester, UPPER(words) FROM requests WHERE kind = 'viewing'", "what did they say?")
    card = slack.wait_for_message(slack.staff_channel, "Read of contact details", button="approve")
    slack.click(office.sue, card, "approve")
    slack.wait_for_message(office.sam, "BOOK A VIEWING")
    office.card_saying(card, "Approved by")
    assert not any("BOOK A VIEWING" in message.text for message in slack.messages(slack.staff_channel))
