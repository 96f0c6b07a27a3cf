import pytest
from playwright.sync_api import expect

from bot.sandbox import Timing
from tests.bot.sandbox.kit import actions, button, field, modal, mrkdwn, options, plain, post, section


@pytest.fixture
def renter(slack, page):
    page.goto(slack.page_url)
    return page.get_by_role("region", name="Renter")


@pytest.fixture
def staff(page, renter):
    return page.get_by_role("region", name="Staff")


def write(pane, text):
    pane.get_by_role("textbox").fill(text)
    pane.get_by_role("textbox").press("Enter")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_request_goes_from_the_renter_to_staff_and_is_decided(slack, client, app, page, renter, staff):
    @app.message("两室一厅")
    def ask_staff():
        post(slack, client, section("Viewing"), actions(button("Approve", "approve")))

    @app.action("approve")
    def approve(ack, body, respond):
        ack()
        respond(f"Approved by <@{body['user']['id']}>")

    expect(page.get_by_role("status")).to_have_text("Bot connected")
    press(renter, "两室一厅")
    press(staff, "Sam Okafor")
    press(staff, "Approve")
    expect(staff.get_by_role("log")).to_contain_text("Approved by @Sam Okafor")
    expect(staff.get_by_role("button", name="Approve")).to_have_count(0)


def test_each_renter_has_their_own_messages_and_draft(renter):
    write(renter, "你好")
    expect(renter.get_by_role("log")).to_contain_text("你好")
    renter.get_by_role("textbox").fill("half a thought")
    press(renter, "Alex Rivera")
    expect(renter.get_by_role("article")).to_have_count(0)
    expect(renter.get_by_role("textbox")).to_have_value("")
    press(renter, "林小雨")
    expect(renter.get_by_role("textbox")).to_have_value("half a thought")


def test_enter_during_composition_does_not_send(slack, renter):
    box = renter.get_by_role("textbox")
    box.fill("liang")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("liang")
    write(renter, "两居")
    assert [message.text for message in slack.wait_for(lambda: slack.messages(slack.zh_renter))] == ["两居"]


def test_markup_in_any_text_stays_text(slack, client, renter):
    markup = "<img src=x onerror=alert(1)>"
    write(renter, markup)
    expect(renter.get_by_role("log")).to_contain_text(markup)
    blocks = section(plain(f"*{markup}*\nnext")), section("<javascript:alert(1)|a link>")
    post(slack, client, *blocks, channel=slack.zh_renter.dm)
    expect(renter.locator(".blocks")).to_have_text(f"*{markup}*\nnext\na link", use_inner_text=True)
    expect(renter.locator(".message-body").locator("img, a")).to_have_count(0)


def test_mrkdwn_is_drawn_as_slack_draws_it(slack, client, staff):
    text = "*bold <https://x.example/a_b_c|link>* _it_ ~gone~ `*code*` 2*3*4\n&gt; quoted\n```a  &lt; b```"
    date = {"type": "context", "elements": [mrkdwn("<!date^1803859200^{date_num} {time}|fallback>")]}
    post(slack, client, section(text), date)
    drawn = {"strong": "bold link", "em": "it", "s": "gone", "code": "*code*", "blockquote": "quoted", "pre": "a  < b"}
    for tag, content in drawn.items():
        expect(staff.locator(f".blocks {tag}")).to_have_text(content)
    expect(staff.get_by_role("link")).to_have_attribute("href", "https://x.example/a_b_c")
    expect(staff.locator(".context")).to_have_text("2027-03-01 8:00 AM")  # In Shanghai, the viewer's zone.


def test_images_rich_text_and_link_buttons_are_drawn(slack, client, page, staff):
    logo = f"{slack.page_url}static/logo.svg"
    table = {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": "*id*  <rent>"}]}
    post(
        slack,
        client,
        {"type": "image", "image_url": logo, "alt_text": "Floor plan"},
        {"type": "rich_text", "elements": [table]},
        actions(button("Open", "open", url=logo)),
    )
    expect(staff.get_by_role("img", name="Floor plan")).to_have_js_property("naturalWidth", 36)
    expect(staff.locator("pre")).to_have_text("*id*  <rent>")
    with page.context.expect_page() as opened:
        press(staff, "Open")
    expect(opened.value).to_have_url(logo)


def test_new_message_keeps_the_scroll_position_and_the_draft(slack, renter):
    for number in range(40):
        slack.say(slack.zh_renter, f"line {number}")
    expect(renter.get_by_text("line 39")).to_be_in_viewport()
    renter.get_by_role("textbox").fill("draft")
    renter.locator(".feed").evaluate("feed => new Promise(done => { feed.onscrollend = done; feed.scrollTop = 0; })")
    slack.say(slack.zh_renter, "newest")
    expect(renter.get_by_role("log")).to_contain_text("newest")
    expect(renter.get_by_text("line 0")).to_be_in_viewport()
    expect(renter.get_by_role("textbox")).to_have_value("draft")
    press(renter, "New messages")
    expect(renter.get_by_text("newest")).to_be_in_viewport()


def test_answer_to_a_command_is_visible_only_to_its_author(app, staff):
    app.command("/house")(lambda ack: ack("Nothing is pending"))
    write(staff, "/house pending")
    expect(staff.get_by_role("article")).to_contain_text("Only visible to you")
    press(staff, "Sam Okafor")
    expect(staff.get_by_role("article")).to_have_count(0)
    write(staff, "/hose")
    expect(staff.get_by_role("alert")).to_have_text("/hose is not a valid command.")
    expect(staff.get_by_role("textbox")).to_have_value("/hose")


def test_reply_stays_in_its_thread(slack, client, staff):
    card = post(slack, client, section("Viewing"))
    press(staff, "Reply in thread")
    write(staff, "mine")
    expect(staff.get_by_role("article")).to_have_count(2)
    press(staff, "Close the thread")
    expect(staff.get_by_role("article")).to_contain_text("1 reply")
    assert [message.text for message in slack.thread(card)] == ["mine"]


def test_attached_file_reaches_the_dm_and_downloads_again(slack, page, staff):
    staff.get_by_role("tab", name="Messages").click()
    with page.expect_file_chooser() as chooser:
        press(staff, "Attach a file")
    chooser.value.set_files({"name": "房源.csv", "mimeType": "text/csv", "buffer": b"rent\n3000"})
    press(staff, "Send")
    with page.expect_download() as download:
        staff.get_by_role("link", name="房源.csv").click()
    assert download.value.path().read_bytes() == slack.files(slack.staff[0])[0].content == b"rent\n3000"


def test_modal_shows_errors_and_keeps_what_was_entered(slack, client, app, page, staff):
    form = modal(
        field("note", "plain_text_input"),
        field("flat", "static_select", options=options("north", "south")),
        field("why", "radio_buttons", options=options("let", "late")),
        field("day", "datepicker"),
        field("hour", "timepicker", initial_time="15:00"),
        callback_id="form",
    )
    answers = [{"response_action": "errors", "errors": {"day": "Too late"}}, {}]
    app.command("/house")(lambda ack, body: (ack(), client.views_open(trigger_id=body["trigger_id"], view=form)))
    app.view("form")(lambda ack: ack(**answers.pop(0)))
    press(staff, "/house help")
    dialog = page.get_by_role("dialog", name="Reject")
    dialog.get_by_label("Note").fill("sorry")
    dialog.get_by_label("Flat").select_option("south")
    dialog.get_by_role("radio", name="Late").check()
    dialog.get_by_label("Day").fill("2027-03-01")
    press(dialog, "Send")
    expect(dialog.get_by_label("Day")).to_have_accessible_description("Too late")
    expect(dialog.locator("form")).not_to_have_attribute("aria-busy", "true")
    press(dialog, "Send")
    expect(dialog).to_have_count(0)
    values = slack.envelopes("view_submission")[1].payload["view"]["state"]["values"]
    assert [list(values[name][name].values())[1] for name in values] == [
        "sorry", *options("south", "late"), "2027-03-01", "15:00",
    ]  # fmt: skip


def test_button_that_asks_first_sends_nothing_when_denied(slack, client, page, staff):
    question = {"title": plain("Sure?"), "text": plain("It is final."), "confirm": plain("Yes"), "deny": plain("No")}
    post(slack, client, actions(button("Reject", "reject", confirm=question)))
    for answer in ("No", "Yes"):
        press(staff, "Reject")
        press(page.get_by_role("alertdialog", name="Sure?"), answer)
    assert len(slack.wait_for(lambda: slack.envelopes("block_actions"))) == 1


def test_home_opens_from_the_keyboard(client, app, renter):
    view = {"type": "home", "blocks": [section("Your bookings")]}
    app.event("app_home_opened")(lambda event: client.views_publish(user_id=event["user"], view=view))
    renter.get_by_role("tab", name="Messages").press("ArrowRight")
    expect(renter.get_by_role("tabpanel", name="Home")).to_contain_text("Your bookings")


def test_home_tab_is_missing_unless_the_manifest_has_it(manifest, start, page):
    manifest["features"]["app_home"]["home_tab_enabled"] = False
    page.goto(start()[0].page_url)
    expect(page.get_by_role("tab")).to_have_text(["Messages", "housing-desk", "Messages"])


@pytest.mark.parametrize("timing", [Timing(ack=0.01)])
def test_click_with_no_bot_says_that_nothing_answered(slack, client, page, staff):
    post(slack, client, actions(button("Approve", "approve")))
    expect(page.get_by_role("status")).to_have_text("Bot offline")
    press(staff, "Approve")
    expect(staff.get_by_role("alert")).to_contain_text("did not respond")


def test_phone_shows_one_side_at_a_time_without_sideways_scrolling(slack, client, page, renter, staff):
    page.set_viewport_size({"width": 360, "height": 740})
    post(slack, client, section("x" * 300, accessory=button("Approve", "approve")))
    expect(staff).to_be_hidden()
    press(page, "Staff")
    expect(renter).to_be_hidden()
    expect(staff.get_by_role("button", name="Approve")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
