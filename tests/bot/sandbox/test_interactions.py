import pytest
from slack_sdk.webhook import WebhookClient

from bot.sandbox import Refused, Timing
from tests.bot.sandbox.kit import actions, button, field, modal, options, post, refused, section

FORM = modal(
    field("note", "plain_text_input", max_length=10),
    field("why", "radio_buttons", options=options("let", "late"), optional=True),
    field("day", "datepicker", initial_date="2027-03-01"),
    callback_id="reject",
)


@pytest.fixture
def card(slack, client):
    return post(
        slack, client, section("Viewing"), actions(button("Approve", "approve", value="7"), button("No", "reject"))
    )


@pytest.fixture
def grace(slack):
    return slack.staff[0]


@pytest.fixture
def form(slack, client, grace):
    client.views_open(trigger_id=slack.command(grace, "/house").payload["trigger_id"], view=FORM)
    return slack.modal(grace)


def test_click_on_a_stale_copy_by_a_non_member_still_reaches_the_app(slack, client, app, card):
    bodies = []
    app.action("approve")(lambda ack, body: (bodies.append(body), ack()))
    client.chat_update(channel=card.channel, ts=card.ts, text="decided")
    slack.wait_for_ack(slack.click(slack.en_renter, card, "approve"))
    (body,) = bodies
    assert (body["user"]["id"], body["actions"][0]["value"]) == (slack.en_renter.id, "7")
    assert (body["container"]["message_ts"], body["message"]["blocks"]) == (card.ts, card.blocks)


def test_clicks_released_together_all_arrive(slack, app, card):
    for action_id in ("approve", "reject"):
        app.action(action_id)(
            lambda ack, action, respond: (ack(), respond(action["action_id"], replace_original=False))
        )
    slack.click_together((slack.staff[0], card, "approve"), (slack.staff[1], card, "reject"))
    assert [slack.wait_for_ephemeral(person).text for person in slack.staff] == ["approve", "reject"]


def test_menu_in_a_message_sends_the_chosen_option(slack, client, grace):
    menu = post(
        slack, client, actions({"type": "static_select", "action_id": "why", "options": options("let", "late")})
    )
    assert slack.choose(grace, menu, "why", "late").payload["actions"][0]["selected_option"]["value"] == "late"
    with pytest.raises(Refused, match="no option"):
        slack.choose(grace, menu, "why", "other")


def test_response_url_replaces_the_clicked_message_and_works_five_times(slack, card, grace):
    webhook = WebhookClient(slack.click(grace, card, "approve").payload["response_url"])
    assert [webhook.send(text=f"answer {n}").status_code for n in range(1, 7)] == [200] * 5 + [404]
    assert slack.wait_for_update(card).text == "answer 5"


def test_click_on_an_ephemeral_carries_no_message_and_can_delete_it(slack, client, grace):
    client.chat_postEphemeral(
        channel=slack.staff_channel, user=grace.id, text="x", blocks=[actions(button("OK", "ok"))]
    )
    payload = slack.click(grace, slack.wait_for_ephemeral(grace), "ok").payload
    assert payload["container"]["is_ephemeral"]
    assert "message" not in payload
    WebhookClient(payload["response_url"]).send(delete_original=True)
    assert slack.ephemerals(grace) == []


def test_ack_of_a_slash_command_shows_as_an_ephemeral(slack, app, grace):
    app.command("/house")(lambda ack, command: ack(f"You said {command['text']}"))
    envelope = slack.command(grace, "/house rent < 3000")
    answer = slack.wait_for_ephemeral(grace)
    assert (answer.text, answer.channel) == ("You said rent < 3000", slack.staff_channel)
    assert envelope.payload["text"] == "rent &lt; 3000"


def test_malformed_ack_of_a_slash_command_shows_as_a_failure(slack, app, grace):
    app.command("/house")(lambda ack: ack(blocks=[section("")]))
    slack.command(grace, "/house")
    assert "invalid_blocks" in slack.wait_for_ephemeral(grace).text


def test_home_is_published_on_opening_and_its_buttons_work(slack, app, grace):
    @app.event("app_home_opened")
    def publish(event, client):
        client.views_publish(user_id=event["user"], view={"type": "home", "blocks": [actions(button("Go", "go"))]})

    @app.action("go")
    def go(ack, body, client):
        ack()
        client.views_update(view_id=body["container"]["view_id"], view={"type": "home", "blocks": [section("Gone")]})

    slack.open_home(grace)
    slack.click(grace, slack.wait_for_home(grace), "go")
    assert slack.wait_for_home(grace, "Gone").buttons == []


def test_trigger_works_once(slack, client, card, grace):
    trigger_id = slack.click(grace, card, "reject").payload["trigger_id"]
    client.views_open(trigger_id=trigger_id, view=FORM)
    assert slack.wait_for_modal(grace).title == "Reject"
    with refused("exchanged_trigger_id"):
        client.views_open(trigger_id=trigger_id, view=FORM)


@pytest.mark.parametrize("timing", [Timing(trigger=0)])
def test_trigger_expires(slack, client, card, grace):
    with refused("expired_trigger_id"):
        client.views_open(trigger_id=slack.click(grace, card, "reject").payload["trigger_id"], view=FORM)


def test_view_update_with_an_old_hash_is_refused(client, form):
    client.views_update(view_id=form.raw["id"], hash=form.raw["hash"], view=FORM)
    with refused("hash_conflict"):
        client.views_update(view_id=form.raw["id"], hash=form.raw["hash"], view=FORM)


def test_submission_carries_every_field_and_an_empty_ack_closes_the_modal(slack, app, form, grace):
    states = []
    app.view("reject")(lambda ack, view: (states.append(view["state"]["values"]), ack()))
    assert slack.submit(grace, {"note": "sorry"}) is None
    assert states == [
        {
            "note": {"note": {"type": "plain_text_input", "value": "sorry"}},
            "why": {"why": {"type": "radio_buttons", "selected_option": None}},
            "day": {"day": {"type": "datepicker", "selected_date": "2027-03-01"}},
        }
    ]


def test_ack_can_show_errors_update_the_modal_and_clear_it(slack, app, form, grace):
    answers = [
        {"response_action": "errors", "errors": {"day": "Too late"}},
        {"response_action": "update", "view": modal(section("Sure?"), callback_id="reject")},
        {"response_action": "clear"},
    ]
    app.view("reject")(lambda ack: ack(**answers.pop(0)))
    assert slack.submit(grace, {"note": "a"}).errors == {"day": "Too late"}
    assert slack.submit(grace, {"note": "a"}).text == "Sure?"
    assert slack.submit(grace) is None


def test_form_that_the_client_objects_to_is_never_sent(slack, form, grace):
    assert slack.submit(grace, {"note": "x" * 11, "day": ""}).errors.keys() == {"note", "day"}
    assert slack.envelopes("view_submission") == []
    slack.close_modal(grace)
    with pytest.raises(Refused, match="no modal"):
        slack.submit(grace)
