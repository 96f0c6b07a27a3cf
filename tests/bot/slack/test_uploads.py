"""Staff send a listing file, and its report becomes a card."""

import pytest
from sqlalchemy import func, select

from agent.errors import UserError
from agent.listings.kept_files import kept_files
from bot.slack.client import web_client
from bot.slack.files import download
from tests.flats import change

FILE = (
    "flats.csv",
    "编号,小区,月租,户型,房东电话\nN1,青柠湾,4000,2室1厅,13800138000\nN2,青柠湾,面议,1室1厅,\n".encode("gbk"),
)


def send(office, text="--city 北京", file=FILE):
    office.slack.say(office.sam, text, file=file)
    return office.slack.wait_for_message(office.slack.staff_channel, "Import of listings", button="approve")


def ids(office):
    return {listing["id"] for listing in office.rows("listings")}


def files_kept(office):
    with office.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(kept_files))


def test_file_is_imported_only_on_approval_and_its_places_are_known_at_once(any_office, slack):
    office = any_office
    card = send(office)
    assert "月租 → rent" in card.text
    assert "line 3" in card.text
    assert "13800138000" not in card.text
    assert "N1" not in ids(office)
    slack.click(office.sam, card, "approve")
    slack.wait_for_message(office.sam, "Imported flats.csv: 1 added")
    assert "N1" in slack.ask(office.renter, "青柠湾").text
    assert files_kept(office) == 0


def test_rejected_file_is_neither_imported_nor_kept(office, slack):
    slack.click(office.sue, send(office), "reject")
    slack.wait_for_message(office.sam, "declined")
    assert ("N1" in ids(office), files_kept(office)) == (False, 0)


def test_nothing_is_imported_if_a_listing_in_the_file_changed_meanwhile(office, slack):
    card = send(office, "", ("rents.csv", b"id,rent\nAU-1,1550\nAU-2,1450\n"))
    change(office.database, "AU-1", rent=1525)
    slack.click(office.sue, card, "approve")
    office.card_saying(card, "have changed since")
    assert [row["rent"] for row in office.rows("listings")[:2]] == [1525, 1400]


def test_own_import_needs_a_colleague_where_the_setting_says_so(idle, slack):
    office = idle.start(STAFF_APPROVE_OWN_EDITS="false")
    slack.click(office.sam, send(office), "approve")
    slack.wait_for_ephemeral(office.sam, "your own request")
    assert "N1" not in ids(office)


def test_renters_file_is_never_read(office, slack):
    slack.say(office.renter, "", file=FILE)
    slack.wait_for_message(office.renter, "only read text")
    assert slack.messages(slack.staff_channel) == []


@pytest.mark.parametrize(
    ("text", "file", "cause"),
    [
        ("", ("notes.pdf", b"%PDF-1.7\x00\x01"), "not a table"),
        ("—colour blue", FILE, "--colour blue"),
        ("--size-unit acres", FILE, "--size-unit acres"),
        ("--retire-missing=false", FILE, "--retire-missing=false"),
        ("--retire-missing no", FILE, "--retire-missing no"),
    ],
)
def test_unusable_file_or_option_is_refused_with_the_cause(office, slack, text, file, cause):
    slack.say(office.sam, text, file=file)
    assert cause in slack.wait_for_message(office.sam, "I imported nothing").text
    assert slack.messages(slack.staff_channel) == []


def test_token_is_not_sent_to_a_link_outside_slack(slack):
    elsewhere = slack.page_url.replace("127.0.0.1", "localhost")
    with pytest.raises(UserError, match="outside Slack"):
        download(web_client(slack.bot_token, slack.api_url), elsewhere, 100)
