"""Slack's text encoding, in both directions."""

import re

_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r"(?<![0-9A-Za-z]):(?:[a-z][a-z0-9_+'-]*|[+-]1|100):")
_THUMBS_UP = re.compile(r":(\+1|thumbsup|ok_hand):(:skin-tone-\d:)?")
_USER_ID = re.compile(r"[UW][A-Z0-9_]+")


def decode(text: str) -> str:
    """What a person typed. Tokens are unwrapped before the unescaping, which could otherwise make new ones."""
    if _THUMBS_UP.fullmatch(text.strip()):
        return "ok"
    unwrapped = _TOKEN.sub(lambda token: _unwrap(token[1], token[2]), _EMOJI.sub(" ", text))
    return unwrapped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def is_inert(text: str) -> bool:
    """Whether mrkdwn would show it as it is. Slack has no escape for its formatting marks."""
    return not ("*" in text or "`" in text or text.count("_") > 1 or text.count("~") > 1)


def is_slack_user(user: str) -> bool:
    """`house-agent chat` lets renters have any name."""
    return bool(_USER_ID.fullmatch(user))


def mention(user: str) -> str:
    return f"<@{user}>" if is_slack_user(user) else escape(user)


def _unwrap(target: str, label: str | None) -> str:
    if target.startswith(("@", "#")) and not label:
        return ""  # A bare id is nothing that they typed, and its digits would read as figures.
    if target.startswith(("@", "!", "#")):
        sign = "#" if target[0] == "#" else "@"
        return sign + (label or target[1:]).lstrip(sign)
    return label or target.removeprefix("mailto:").removeprefix("tel:")
