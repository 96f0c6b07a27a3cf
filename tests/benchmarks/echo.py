"""The yardstick for speed: a bare Bolt app that only echoes."""

import os

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

from bot.slack.client import web_client

if __name__ == "__main__":
    client = web_client(os.environ.pop("SLACK_BOT_TOKEN"), os.environ["SLACK_API_URL"])
    app = App(client=client)

    @app.event("message")
    def echo(event):
        client.chat_postMessage(channel=event["channel"], text=event["text"])

    SocketModeHandler(app, os.environ["SLACK_APP_TOKEN"]).start()
