"""The real bot in the sandbox: in this process with a clock to move, or as `house-agent run`."""

import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from agent.exports import rows_of
from bot.app import running_bot
from bot.settings import Settings
from tests.flats import AUSTIN_SEARCH, VIEWING, Clock

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]


def environment(**settings):
    """The machine's environment, with none of its own settings for the bot."""
    ours = {field.alias for field in Settings.model_fields.values()}
    return (
        {name: value for name, value in os.environ.items() if name not in ours} | {"PYTHONPATH": str(ROOT)} | settings
    )


def house_agent(*arguments, cwd, stdin="", **settings):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120, "input": stdin}
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, env=environment(**settings), check=False, **options
    )


def slack_settings(slack, database_url, **more):
    return {
        "SLACK_BOT_TOKEN": slack.bot_token,
        "SLACK_APP_TOKEN": slack.app_token,
        "SLACK_APPROVAL_CHANNEL": slack.staff_channel,
        "SLACK_API_URL": slack.api_url,
        "DATABASE_URL": database_url,
        "TIMEZONE": "Asia/Shanghai",
    } | more


class Workspace:
    def __init__(self, slack, database):
        self.slack, self.database, self.clock = slack, database, Clock()
        self.renter, self.other = slack.en_renter, slack.zh_renter
        self.sam, self.sue = slack.staff
        self.settings = slack_settings(slack, database.url.render_as_string(hide_password=False))
        self._running = ExitStack()

    def start(self, **more):
        settings = Settings.model_validate(self.settings | more)
        self._running.enter_context(running_bot(settings, replace(settings.office(), clock=self.clock)))
        self.slack.wait_for_bot()
        return self

    def stop(self):
        self._running.close()

    def press(self, person, message, button):
        """Click in a DM, and give the bot's next message there."""
        last = self.slack.messages(person)[-1]
        self.slack.click(person, message, button)
        return self.slack.wait_for_message(person, after=last)

    def ask_for(self, booking=VIEWING, renter=None, search=AUSTIN_SEARCH):
        """Search, ask and confirm. Gives the card."""
        renter = renter or self.renter
        if search:
            self.slack.ask(renter, search)
        draft = self.slack.ask(renter, booking)
        self.press(renter, draft, "confirm")
        return self.slack.wait_for_message(self.slack.staff_channel, request_id(draft), button="approve")

    def card_saying(self, card, text):
        def probe():
            current = self.slack.current(card)
            return current if text in current.text else None

        return self.slack.wait_for(probe, f"the card to say {text!r}")

    def rows(self, table):
        return list(rows_of(self.database, table, Settings.model_validate(self.settings).timezone))


def request_id(message):
    return message.buttons[0].value.partition(":")[2]
