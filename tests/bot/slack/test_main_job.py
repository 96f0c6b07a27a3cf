"""A renter's DM finds a flat, and one staff click books it: real Bolt, over a real socket."""

from collections import Counter

from tests.flats import AUSTIN_SEARCH, BEIJING_SEARCH, VIEWING, change
from tests.workspace import request_id


def test_one_click_books_the_viewing_that_the_card_showed(any_office, slack):
    office = any_office
    found = slack.ask(office.renter, AUSTIN_SEARCH)
    assert "7 flats match" in found.text
    assert len(found.buttons_named("book")) == 5

    card = office.ask_for(search=None)
    for shown in (f"@{office.renter.name}", "Alder Court (AU-1)", "Tue 5 Jan 2027, 15:00 (Asia/Shanghai)", "$1,500"):
        assert shown in card.text
    assert VIEWING in card.text
    assert "Approving writes one booking" in card.text
    assert office.rows("bookings") == []

    slack.click(office.sam, card, "approve")
    slack.wait_for_message(office.renter, "your viewing is confirmed")
    locked = office.card_saying(card, f"Approved by @{office.sam.name} on Mon 4 Jan 2027, 10:00")
    assert not locked.buttons
    [booking] = office.rows("bookings")
    assert (booking["listing_id"], booking["renter"]) == ("AU-1", office.renter.id)
    assert (booking["starts"], booking["ends"]) == ("2027-01-05T15:00:00+08:00", "2027-01-05T15:30:00+08:00")


def test_chinese_renter_is_answered_in_chinese_to_the_end(office, slack):
    assert "找到 4 套" in slack.ask(office.other, BEIJING_SEARCH).text
    card = office.ask_for("明天下午3点看第一套", office.other, search=None)
    assert "明天下午3点看第一套" in card.text
    slack.click(office.sam, card, "approve")
    assert "2027年1月5日 周二 15:00" in slack.wait_for_message(office.other, "看房预约已确认").text


def test_viewing_can_be_asked_for_with_buttons_alone(office, slack):
    found = slack.ask(office.renter, AUSTIN_SEARCH)
    times = office.press(office.renter, found, found.buttons_named("book")[1])
    draft = office.press(office.renter, times, "slot")
    office.press(office.renter, draft, "confirm")
    card = slack.wait_for_message(slack.staff_channel, button="approve")
    assert "Birch Court" in card.text
    assert AUSTIN_SEARCH in card.text
    assert not slack.wait_for_update(draft).buttons


def test_rejection_books_nothing_and_tells_the_renter(office, slack):
    card = office.ask_for()
    slack.click(office.sue, card, "reject")
    slack.wait_for_message(office.renter, "declined")
    locked = office.card_saying(card, f"Rejected by @{office.sue.name}")
    assert not locked.buttons_named("approve") + locked.buttons_named("reject")
    assert office.rows("bookings") == []


def test_second_click_changes_nothing_and_is_answered_in_private(office, slack):
    card = office.ask_for()
    slack.click(office.sam, card, "reject")
    office.card_saying(card, "Rejected")
    slack.click(office.sue, card, "approve")
    assert f"Rejected by @{office.sam.name}" in slack.wait_for_ephemeral(office.sue, "changed nothing").text
    assert office.rows("bookings") == []
    assert len(slack.messages(slack.staff_channel)) == 1


def test_click_from_outside_the_channel_changes_nothing(office, slack):
    card = office.ask_for()
    slack.leave(office.sue)
    for outsider in (office.other, office.sue):
        slack.click(outsider, card, "approve")
        slack.wait_for_message(outsider, "Only members of the staff channel")
    assert [request["status"] for request in office.rows("requests")] == ["pending"]
    assert slack.current(card).buttons_named("approve")


def test_nobody_decides_their_own_booking(office, slack):
    card = office.ask_for(renter=office.sam)
    slack.click(office.sam, card, "approve")
    slack.wait_for_ephemeral(office.sam, "your own request")
    assert [request["status"] for request in office.rows("requests")] == ["pending"]


def test_renter_chats_on_and_each_card_books_its_own_flat(office, slack):
    first = office.ask_for()
    second = office.ask_for("book a viewing of the second one tomorrow at 4pm", search=None)
    assert "找到" in slack.ask(office.renter, BEIJING_SEARCH).text
    slack.click(office.sam, first, "approve")
    office.card_saying(first, "Approved")
    assert [booking["listing_id"] for booking in office.rows("bookings")] == ["AU-1"]
    assert slack.current(second).buttons_named("approve")


def test_restart_forgets_neither_the_search_nor_the_card(any_office, slack):
    office = any_office
    card = office.ask_for()
    office.stop()
    office.start()
    assert "Austin · 2 bed · up to $1,500" in slack.ask(office.renter, "under 1500").text
    slack.click(office.sam, card, "approve")
    slack.wait_for_message(office.renter, "your viewing is confirmed")
    assert len(office.rows("bookings")) == 1


def test_answer_goes_to_the_thread_of_the_question_and_shares_the_memory(office, slack):
    found = slack.ask(office.renter, AUSTIN_SEARCH)
    slack.say(office.renter, "under 1500", thread=found)
    answer = slack.wait_for_message(office.renter, "Austin · 2 bed · up to $1,500")
    assert answer.thread_ts == found.ts


def test_text_from_renters_and_listings_stays_text(office, slack):
    change(office.database, "AU-1", title="<!channel> *Alder* @here <https://x.example|click>")
    card = office.ask_for(f"{VIEWING}, note: <!here> @channel & <@{office.sue.id}> *now*")
    assert "<!channel> *Alder* @here <https://x.example|click>" in card.text
    assert "*now*" in card.text
    assert set(slack.mentions(slack.staff_channel)) <= {office.renter.id}
    assert not slack.mentions(office.renter)


def test_a_hundred_rounds_of_racing_clicks_apply_each_decision_once(any_office, slack):
    office = any_office
    renters = [slack.add_person(f"Renter {number}") for number in range(10)]
    for renter in renters:
        slack.ask(renter, AUSTIN_SEARCH)
    cards = []
    for number in range(100):
        when = f"2027-02-{1 + number // 10:02} at {10 + number % 10}:00"
        card = office.ask_for(f"book a viewing of the first one on {when}", renters[number % 10], search=None)
        clicks = [(office.sam, card, "approve"), (office.sue, card, "reject" if number % 2 else "approve")]
        slack.click_together(*(clicks if number % 4 < 2 else reversed(clicks)))
        cards.append(card)

    def losers():
        return Counter({staff.id: len(slack.ephemerals(staff)) for staff in slack.staff})

    def news():
        return [m for r in renters for m in slack.bot_messages(r) if "is confirmed" in m.text or "declined" in m.text]

    slack.wait_for(lambda: losers().total() == 100 and len(news()) == 100, "a loser and a piece of news for each round")
    slack.wait_for(lambda: not any(slack.current(card).buttons_named("approve") for card in cards), "every lock")
    requests = {request["id"]: request for request in office.rows("requests")}
    booked = Counter(booking["request_id"] for booking in office.rows("bookings"))
    decisions = [entry for entry in office.rows("audit") if entry["action"] in ("approved", "rejected")]
    assert sorted(entry["request_id"] for entry in decisions) == sorted(map(request_id, cards))
    for entry in decisions:
        request = requests[entry["request_id"]]
        assert (request["status"], request["decided_by"]) == (entry["action"], entry["actor"])
        assert booked[request["id"]] == (entry["action"] == "approved")
    wins = Counter(entry["actor"] for entry in decisions)
    assert all(wins[staff.id] + losers()[staff.id] == 100 for staff in slack.staff)
    assert {entry["action"] for entry in decisions} == {"approved", "rejected"}
