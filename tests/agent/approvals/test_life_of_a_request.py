from pathlib import Path

import pytest
from langgraph.types import Command

from agent import outbox
from agent.approvals import ledger, settling
from agent.graphs.approval import Clerk, build_approval
from agent.incoming import Click
from agent.outbox import Address
from agent.storage import workers
from tests.agency import Seen
from tests.flats import AUSTIN_SEARCH, LEASE, VIEWING, change, stock


def trail(agency, request):
    return [(entry["actor"], entry["action"]) for entry in agency.rows("audit", request_id=request)]


def test_audit_log_says_who_asked_who_decided_why_and_what_changed(any_agency):
    agency = any_agency
    approved, rejected = agency.ask_for(), agency.ask_for(LEASE, "BO")
    agency.click("approve", approved)
    agency.click("reason", rejected, "SUE", text="Too far ahead")
    assert trail(agency, approved) == [("ANN", "requested"), ("SAM", "approved"), ("house-agent", "applied")]
    assert agency.rows("audit", action="applied")[0]["detail"]["added"]["id"] == agency.rows("bookings")[0]["id"]
    assert agency.rows("audit", actor="SUE")[0]["detail"] == {"reason": "Too far ahead"}


def test_graph_waits_at_its_interrupt_and_a_resume_without_a_click_books_nothing(agency):
    request = agency.ask_for()
    graph = build_approval(agency.service._checkpoints.saver)
    config = {"configurable": {"thread_id": ledger.lane_of(request)}}
    assert graph.get_state(config).next == ("wait_for_staff",)
    graph.invoke(Command(resume={"status": "approved"}), config, context=Clerk(agency.database, agency.service._desk))
    assert (agency.status(request), agency.rows("bookings")) == ("pending", [])


def test_crash_after_the_write_and_before_the_checkpoint_books_once(any_agency, monkeypatch):
    request, run, crashes = any_agency.ask_for(), Clerk.run, [KeyError()]

    def run_and_crash(*arguments):
        run(*arguments)
        if crashes:
            raise crashes.pop()

    monkeypatch.setattr(workers, "RETRY_SECONDS", 0)
    monkeypatch.setattr(Clerk, "run", run_and_crash)
    any_agency.click("approve", request)
    assert not crashes
    assert len(any_agency.rows("bookings")) == len(any_agency.inbox["ANN"]) == 1


def test_card_works_even_if_the_checkpoints_are_lost(agency, open_agency):
    request = agency.ask_for()
    agency.service.close()
    Path(f"{agency.database.url.database}.checkpoints").unlink()
    restarted = open_agency(agency.database)
    restarted.click("approve", request)
    assert restarted.status(request) == "approved"


def test_fault_in_applying_is_told_to_both_sides_with_one_reference(agency, monkeypatch, caplog):
    request = agency.ask_for()
    monkeypatch.setattr(workers, "RETRY_SECONDS", 0)
    monkeypatch.setattr(settling, "carry_out", lambda *_, **__: 1 / 0)
    agency.click("approve", request)
    reference = agency.news().text.split()[-1].rstrip(".")
    assert reference == caplog.records[-1].reference
    assert reference in agency.staff_posts[-1].text
    assert "approve" not in agency.cards[request].verbs


def test_news_that_cannot_be_delivered_is_told_to_the_renter_and_to_staff(agency, monkeypatch):
    request = agency.ask_for()
    monkeypatch.setattr(workers, "RETRY_SECONDS", 0)
    agency.inbox = None  # So that every post fails.
    agency.click("approve", request)
    assert "didn't reach you" in agency.whispers["ANN"][-1].text
    assert "A message to ANN could not be delivered" in agency.staff_posts[-1].text


def test_withdrawn_request_locks_and_cannot_be_approved(agency):
    request = agency.ask_for()
    assert "Withdrawn" in agency.say("withdraw my request").text
    agency.click("approve", request)
    assert (agency.status(request), agency.cards[request].verbs, agency.rows("bookings")) == ("withdrawn", [], [])
    assert "Withdrawn by the requester" in agency.whispers["SAM"][-1].text


def test_pending_card_is_raised_again_then_expires(agency):
    request = agency.ask_for(LEASE)
    agency.wait(hours=3, minutes=59)
    assert agency.staff_posts == []
    agency.wait(minutes=1)
    assert "still waiting" in agency.staff_posts[0].text
    agency.wait(hours=44)
    assert (agency.status(request), agency.cards[request].verbs) == ("expired", [])
    assert "has expired" in agency.news().text


def test_request_for_a_viewing_expires_when_its_time_comes(agency):
    request = agency.ask_for("book a viewing of the first one today at 11am")
    agency.wait(hours=1)
    assert agency.status(request) == "expired"


def test_decided_card_sets_off_no_timer(agency):
    request = agency.ask_for(LEASE)
    agency.click("reject", request)
    agency.wait(days=3)
    assert (agency.status(request), agency.staff_posts, len(agency.inbox["ANN"])) == ("rejected", [], 1)


def test_renter_can_ask_where_things_stand(agency):
    agency.click("approve", agency.ask_for())
    agency.ask_for("I'll take the second one from 2027-03-01 for 12 months")
    overview = agency.say("what's the status of my request?").text
    assert "Confirmed viewing: Alder Court" in overview
    assert "Lease request: waiting for staff" in overview
    assert agency.say("my bookings", "BO").text == "You have no bookings or requests."


def test_same_request_twice_makes_one_card(agency):
    agency.ask_for()
    agency.ask_for()
    assert len(agency.cards) == 1


def test_repeat_of_a_request_adds_its_phone_and_note_to_the_card(any_agency):
    request = any_agency.ask_for()
    draft = any_agency.say(f"{VIEWING}, my phone is 512-555-0134, note: I'm bringing my father")
    assert "added your new details" in any_agency.press(draft, "confirm").text
    assert list(any_agency.cards) == [request]
    assert all(part in any_agency.cards[request].text for part in ("512-555-0134", "bringing my father"))


@pytest.mark.parametrize(
    ("verb", "rent", "is_sent"), [("confirm", 1500, True), ("confirm", 1600, False), ("discard", 1500, False)]
)
def test_prompt_gets_a_request_id_only_if_it_was_sent(agency, monkeypatch, verb, rent, is_sent):
    rewritten = []
    monkeypatch.setattr(outbox, "rewrite", lambda _tx, _to, _message, reply: rewritten.append(Seen(reply).text))
    agency.say(AUSTIN_SEARCH)
    button = agency.say(VIEWING).button(verb)
    change(agency.database, "AU-1", rent=rent)
    agency.service.converse(Click(sender=Address(user="ANN"), conversation="ANN", button=button, message="1.0"))
    assert rewritten[0].splitlines()[-1] == (button.partition(":")[2] if is_sent else "Not sent to staff")


def test_staff_members_edits_are_not_their_requests_as_a_renter(database, open_agency):
    stock(database)
    agency = open_agency(database, max_pending=1)
    agency.command("set AU-2 rent 1401")
    assert "no request waiting" in agency.say("my phone is 512-555-0134", "SAM").text
    assert agency.ask_for(user="SAM") in agency.cards


def test_pending_requests_are_limited(database, open_agency):
    stock(database)
    agency = open_agency(database, max_pending=1)
    first = agency.ask_for()
    draft = agency.say("book a viewing of the second one tomorrow at 4pm")
    assert "the limit" in agency.press(draft, "confirm").text
    agency.click("reject", first)
    assert "Sent to staff" in agency.press(draft, "confirm").text


def test_calls_for_a_person_are_limited(agency):
    for _ in range(3):
        agency.say("I want to talk to a person")
    assert len(agency.staff_posts) == 1


@pytest.mark.parametrize("secret", ["555-0134", "my father", "$1,800"])
def test_deleting_my_data_leaves_the_records_and_no_trace_of_the_rest(agency, secret):
    request = agency.ask_for(f"{VIEWING}, my phone is 512-555-0134, note: I'm bringing my father")
    agency.click("approve", request)
    agency.say(AUSTIN_SEARCH)
    agency.say("tell me when there is a new one")
    question = agency.say("delete my data")
    assert "What stays" in agency.press(question, "confirm_erase").text
    assert secret not in agency.cards[request].text
    assert len(agency.rows("bookings")) == 1
    assert agency.say("what do you remember about me?").text == "I have no preferences saved for you."
    agency.service.close()
    agency.database.close()
    assert not any(secret.encode() in file.read_bytes() for file in Path(agency.database.url.database).parent.iterdir())
