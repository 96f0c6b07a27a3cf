"""Staff edits and sensitive reads, from the command to the rows."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert, select

from agent.edits.writing import deleted_contacts
from agent.listings.tables import listing_contacts
from agent.storage.checkpoints import checkpoint_file
from tests.flats import change
from tests.scripted_model import Call, Fail, Say

CUT = "UPDATE listings SET rent = rent - 50 WHERE city = 'Austin' AND rent < 1300"
OWNER = {"listing_id": "AU-2", "owner_name": "Olive Ono", "owner_phone": "512-555-0147"}


def sql(query):
    return Call("sql_db_query", {"query": query})


def ask(agency, server, query, words="cut the cheap Austin flats by 50"):
    """Gives the id of the card."""
    server.script(sql(query), Say("Done! I have changed them."))
    agency.command(words)
    return newest(agency)


def newest(agency):
    return list(agency.cards)[-1]


def flat(agency, listing_id):
    return next(iter(agency.rows("listings", id=listing_id)), None)


def apply(agency, command):
    agency.command(command)
    agency.click("approve", newest(agency))
    return newest(agency)


def add_owner(agency):
    with agency.database.write() as tx:
        tx.execute(insert(listing_contacts), OWNER)


def test_card_shows_the_question_the_sql_and_the_rows_and_nothing_changes_before_approval(desk, server):
    before = desk.rows("listings")
    card = desk.cards[ask(desk, server, CUT)].text
    assert all(part in card for part in ("cut the cheap Austin flats by 50", CUT, "Edit of 3 listings"))
    assert "AU-5 Elm Court rent 1200 1150" in " ".join(card.split())
    assert desk.rows("listings") == before
    assert "Nothing has changed yet" in desk.whispers["SAM"][-1].text
    assert "Done" not in desk.whispers["SAM"][-1].text


def test_exactly_the_rows_on_the_card_change_and_only_once(any_desk, server):
    request = ask(any_desk, server, CUT)
    change(any_desk.database, "AU-2", rent=1000)  # The same SQL would now take this one too.
    any_desk.click("approve", request)
    any_desk.click("approve", request, "SUE")
    assert [flat(any_desk, f"AU-{number}")["rent"] for number in (2, 5, 7, 9)] == [1000, 1150, 1050, 850]
    assert "3 listings changed" in any_desk.news("SAM").text


def test_nothing_changes_if_one_row_has_changed_meanwhile(any_desk, server):
    request = ask(any_desk, server, CUT)
    change(any_desk.database, "AU-9", title="Ivy House")
    any_desk.click("approve", request)
    assert (any_desk.status(request), flat(any_desk, "AU-5")["rent"]) == ("failed", 1200)
    assert "AU-9 has changed" in any_desk.cards[request].text


def test_undo_is_a_card_and_keeps_later_changes_to_other_fields(any_agency):
    agency = any_agency
    change(agency.database, "AU-2", latitude=30.123456789012345, size_m2=900 * 0.09290304)
    edit = apply(agency, "set AU-2 rent 1,450")
    change(agency.database, "AU-2", title="Birch House")
    agency.click("undo", edit)
    agency.click("undo", edit, "SUE")
    assert (len(agency.cards), flat(agency, "AU-2")["rent"]) == (2, 1450)
    agency.click("approve", newest(agency))
    assert (flat(agency, "AU-2")["rent"], flat(agency, "AU-2")["title"]) == (1400, "Birch House")
    assert "it was undone, or changed again" in agency.command(f"undo {edit}").text


def test_undo_of_a_deletion_brings_back_the_listing_and_its_owner(any_desk, server):
    add_owner(any_desk)
    before = flat(any_desk, "AU-2")
    request = ask(any_desk, server, "DELETE FROM listings WHERE id = 'AU-2'")
    any_desk.click("approve", request)
    assert flat(any_desk, "AU-2") is None
    assert "555" not in json.dumps([any_desk.rows("audit"), any_desk.rows("requests")], default=str)
    apply(any_desk, f"undo {request}")
    assert flat(any_desk, "AU-2") == before
    with any_desk.database.read() as connection:
        assert connection.scalar(select(listing_contacts.c.owner_phone)) == OWNER["owner_phone"]


def test_inserted_listing_can_be_searched_for_and_undone(desk, server):
    request = ask(desk, server, "INSERT INTO listings (id, city, rent, bedrooms) VALUES ('N-1', 'Tulsa', 800, 1)")
    desk.click("approve", request)
    assert desk.say("1 bedroom in Tulsa").matches == ["N-1"]
    apply(desk, f"undo {request}")
    assert flat(desk, "N-1") is None


def test_listing_that_was_booked_after_its_card_is_not_deleted(any_desk, server):
    request = ask(any_desk, server, "DELETE FROM listings WHERE id = 'AU-1'")
    any_desk.click("approve", any_desk.ask_for())
    any_desk.click("approve", request)
    assert "has a booking" in any_desk.cards[request].text
    assert flat(any_desk, "AU-1")


def test_reason_for_a_rejection_revises_the_edit_as_a_new_card(desk, server):
    first = ask(desk, server, CUT)
    desk.click("reason", first, "SUE", text="leave the studio alone")
    server.script(sql(f"{CUT} AND bedrooms > 0"), Say("Done."))
    desk.command(desk.cards[first].button("revise").replace(":", " "))
    assert all(part in json.dumps(server.requests[2]) for part in (CUT, "leave the studio alone", "cut the cheap"))
    assert f"Edit of 2 listings · revises {first}" in desk.cards[newest(desk)].text
    assert (desk.status(first), desk.status(newest(desk))) == ("rejected", "pending")


def test_two_statements_make_two_cards_but_never_two_for_one_listing(desk, server):
    retire = "UPDATE listings SET status = 'off_market' WHERE id = '{}'"
    server.script(sql(CUT), sql(CUT), sql(retire.format("AU-2")), sql(retire.format("AU-5")), Fail())
    reply = desk.command("take Birch and Elm off the market and cut the cheap ones by 50")
    assert len(desk.cards) == 2
    assert "AU-5 is in another edit" in reply.text


def test_refused_statement_makes_no_card_and_says_why(desk, server):
    server.script(sql("DELETE FROM listings"), Say("All deleted."))
    assert desk.command("delete everything").text.startswith("I raised no card, and nothing has changed. An UPDATE")
    assert desk.rows("requests") == []


def test_own_edit_needs_a_colleague_where_the_setting_says_so(agency, open_agency):
    strict = open_agency(agency.database, may_approve_own_edits=False)
    request = apply(strict, "set AU-2 status off market")
    assert strict.status(request) == "pending"
    strict.click("approve", request, "SUE")
    assert flat(strict, "AU-2")["status"] == "off_market"


def test_set_takes_each_type_of_field(any_agency):
    for setting, expected in {
        "features cats, gym": ["cats", "gym", "pets"],
        "available_from to 2027-03-01": "2027-03-01",
        "description It's 100% quiet. Call 512-555-0147": "It's 100% quiet. Call •••",
        "district null": None,
        "floor 3": 3,
    }.items():
        apply(any_agency, f"set AU-2 {setting}")
        assert flat(any_agency, "AU-2")[setting.split()[0]] == expected


def test_value_that_a_listing_or_its_column_cannot_hold_makes_no_card(agency):
    for setting in (
        *("rent 0", "rent nan", "rent 1e400", "rent null", "floor 2.5", "metro_m 3000000000", "currency dollars"),
        *("orientation up", "status null", "available_from soon", "url javascript:x", "let_until 2027-01-01"),
        *("id X", f"city {'x' * 121}", f"description {'房' * 22_000}", f"metro_lines {'x' * 199}"),
    ):
        assert "I raised no card" in agency.command(f"set AU-2 {setting}").text, setting
    assert "no listing with the id “AU-404”" in agency.command("set AU-404 rent 5").text
    assert "The fields: title" in agency.command("set AU-2 colour blue").text
    assert agency.cards == {}


def test_without_a_model_staff_are_told_what_works(agency):
    reply = agency.command("which district is cheapest?").text
    assert "need a language model" in reply
    assert "/house set" in reply


def test_renter_can_neither_set_nor_undo(agency):
    edit = apply(agency, "set AU-2 rent 1450")
    assert "for staff" in agency.command("set AU-2 rent 1", "ANN").text
    agency.click("undo", edit, "ANN")
    assert list(agency.cards) == [edit]


@pytest.mark.parametrize("verb", ["approve", "reject"])
def test_contact_details_go_to_the_asker_alone_and_only_on_approval(desk, server, verb):
    add_owner(desk)
    request = ask(desk, server, "SELECT owner_name, owner_phone FROM listing_contacts", "who owns Birch Court?")
    desk.click(verb, request, "SUE")
    assert ("512-555-0147" in desk.news("SAM").text) == (verb == "approve")
    elsewhere = [desk.cards, desk.staff_posts, desk.whispers, desk.inbox["SUE"], server.requests, desk.rows("audit")]
    assert "555-0147" not in str(elsewhere)
    for file in (desk.database.url.database, checkpoint_file(desk.database)):
        with closing(sqlite3.connect(file)) as connection:
            assert all("listing_contacts" in line[:35] for line in connection.iterdump() if "555-0147" in line)


def test_sensitive_read_that_cannot_run_makes_no_card(desk, server):
    server.script(sql("SELECT c.rent FROM listing_contacts c, listings"), Say("Here."))
    assert "reported an error" in desk.command("who owns what?").text
    assert desk.cards == {}


@pytest.mark.parametrize("field", ["features", "orientation"])
def test_null_clears_a_list(any_agency, field):
    apply(any_agency, f"set BJ-1 {field} null")
    assert not flat(any_agency, "BJ-1")[field]


def test_features_and_orientations_are_stored_as_a_search_looks_for_them(agency):
    apply(agency, "set AU-1 features air conditioning, Parking, 电梯, Roof Deck Bar")
    apply(agency, "set AU-1 orientation South, North-East")
    assert flat(agency, "AU-1")["features"] == ["air_conditioning", "parking", "elevator", "Roof Deck Bar"]
    assert flat(agency, "AU-1")["orientation"] == ["south", "northeast"]
    assert agency.say("2 bedroom in Austin with air conditioning").matches == ["AU-1"]


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("title To Let: Alder Court", "To Let: Alder Court"),
        ("description to be renovated in May", "to be renovated in May"),
        ('description Known as "The Nest"', 'Known as "The Nest"'),
        ('description "Nest" or "Den"', '"Nest" or "Den"'),
        ("title to “to let”", "to let"),
        ("fees none", "none"),
    ],
)
def test_set_keeps_all_of_its_value(agency, setting, value):
    apply(agency, f"set AU-1 {setting}")
    assert flat(agency, "AU-1")[setting.split()[0]] == value


def test_owner_comes_back_whichever_deletion_is_undone(any_desk, server):
    add_owner(any_desk)
    deletion = ask(any_desk, server, "DELETE FROM listings WHERE id = 'AU-2'")
    any_desk.click("approve", deletion)
    apply(any_desk, f"undo {apply(any_desk, f'undo {deletion}')}")
    apply(any_desk, f"undo {deletion}")
    with any_desk.database.read() as connection:
        assert connection.scalar(select(listing_contacts.c.owner_phone)) == OWNER["owner_phone"]
        assert connection.execute(select(deleted_contacts)).all() == []


def test_phone_in_a_sensitive_reads_sql_stays_out_of_the_audit_log(desk, server):
    desk.click("approve", ask(desk, server, "SELECT requester FROM requests WHERE phone = '512-555-0134'"))
    assert desk.rows("audit", action="applied")[0]["detail"]["sql"].endswith("phone = '•••'")
