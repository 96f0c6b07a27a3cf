"""What the agent may ask of Slack: who is staff, where people are, and what a file holds."""

import logging
import time
from copy import copy
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from agent.incoming import File
from agent.storage.workers import TryLater
from bot.slack.client import error_of, waiting_out_faults
from bot.slack.files import download

log = logging.getLogger(__name__)

ZONE_CACHE_SECONDS = 3600
ZONE_TIMEOUT_SECONDS = 2


class SlackDirectory:
    def __init__(self, client: WebClient, staff_channel: str) -> None:
        self._client = client
        self._hasty_client = copy(client)
        self._hasty_client.timeout = ZONE_TIMEOUT_SECONDS
        self._staff_channel = staff_channel
        self._zone_during = lru_cache(maxsize=1000)(self._ask_zone)

    def is_staff(self, user: str) -> bool:
        """Asked afresh each time, so that someone who has left the channel can decide nothing."""
        try:
            with waiting_out_faults(1):
                pages = self._client.conversations_members(channel=self._staff_channel, limit=1000)
                return any(user in page["members"] for page in pages)
        except SlackApiError as error:
            if error_of(error) not in ("channel_not_found", "not_in_channel"):
                raise
        log.error("The bot is not in the staff channel, so nobody counts as staff. Invite it again.")
        return False

    def zone_of(self, user: str) -> ZoneInfo | None:
        """A courtesy, which no reply fails for, or waits long for."""
        try:
            return self._zone_during(user, time.monotonic() // ZONE_CACHE_SECONDS)
        except (TryLater, SlackApiError, ZoneInfoNotFoundError, ValueError) as error:
            log.info("No time zone for %s: %s", user, type(error).__name__)
            return None

    def download(self, file: File, limit: int) -> bytes:
        return download(self._client, file.url, limit)

    def _ask_zone(self, user: str, _period: float) -> ZoneInfo | None:
        with waiting_out_faults(0):
            name = self._hasty_client.users_info(user=user)["user"].get("tz")
        return ZoneInfo(name) if name else None
