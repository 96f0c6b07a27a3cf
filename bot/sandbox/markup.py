"""Slack's text format: how typed text is encoded, what mrkdwn shows, and whom it notifies."""

import re
from collections.abc import Mapping

# Slack knows thousands. These are enough to show that apps get names, not characters.
EMOJI = {
    "+1": "👍", "bell": "🔔", "calendar": "📆", "cat": "🐱", "date": "📅", "dog": "🐶", "eyes": "👀",
    "hourglass": "⌛", "hourglass_flowing_sand": "⏳", "house": "🏠", "key": "🔑", "lock": "🔒", "mag": "🔍",
    "memo": "📝", "metro": "🚇", "moneybag": "💰", "no_entry": "⛔", "no_entry_sign": "🚫", "pray": "🙏",
    "round_pushpin": "📍", "slightly_smiling_face": "🙂", "smile": "😄", "speech_balloon": "💬", "tada": "🎉",
    "warning": "⚠️", "wave": "👋", "white_check_mark": "✅", "x": "❌",
}  # fmt: skip

TOKEN = re.compile(r"<([^<>|\n]+)(?:\|([^<>\n]*))?>")
CODE = re.compile(r"```(.+?)```|`([^`\n]+)`", re.DOTALL)
EMPHASIS = re.compile(r"(?<![^\W_])([*_~])(?=\S)(.+?)(?<=\S)\1(?![^\W_])")
QUOTE_MARK = re.compile(r"^(?:>|&gt;) ?", re.MULTILINE)
SHORTCODE = re.compile(r":([a-z0-9_+-]+):")
MENTION = re.compile(r"<(?:@(\w+)|!(here|channel|everyone)|!subteam\^(\w+))(?:\|[^<>]*)?>")
LINKABLE = re.compile(
    rf"(?P<kept>{TOKEN.pattern}|(?s:{CODE.pattern}))"
    r"|(?P<url>https?://(?:(?!&[lg]t;)[!#-;=?-~])*[\w/=])"
    r"|(?P<email>(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|(?<!\w)@(?P<crowd>here|channel|everyone)\b",
    re.ASCII,
)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def link(text: str, *, crowds: bool) -> str:
    """Turn bare URLs and addresses into tokens, and with `crowds` also @here and its kin."""

    def token(match: re.Match[str]) -> str:
        if url := match["url"]:
            return f"<{url}>"
        if email := match["email"]:
            return f"<mailto:{email}|{email}>"
        if crowds and match["crowd"]:
            return f"<!{match['crowd']}>"
        return match[0]

    return LINKABLE.sub(token, text)


def encode(typed: str) -> str:
    """What an app receives when a person types this."""
    for name, character in EMOJI.items():
        typed = typed.replace(character, f":{name}:")
    return link(escape(typed), crowds=True)


def mentions(mrkdwn: str) -> list[str]:
    """The ids, and the words `here`, `channel` and `everyone`, that this text notifies."""
    return [user or crowd or group for user, crowd, group in MENTION.findall(mrkdwn)]


def visible(mrkdwn: str, names: Mapping[str, str]) -> str:
    """The characters that a reader sees. A date shows as its fallback."""
    literals: list[str] = []

    def set_aside(text: str) -> str:
        literals.append(text)
        return f"\0{len(literals) - 1}\0"

    def label(token: re.Match[str]) -> str:
        target, text = token[1], token[2]
        if target[0] in "@#":
            return target[0] + names.get(target[1:], text or target[1:])
        return text or ("@" + target[1:] if target[0] == "!" else target)

    # Marks inside code and links are not formatting, so both are set aside until the marks are gone.
    text = CODE.sub(lambda code: set_aside(TOKEN.sub(label, code[1] or code[2]).strip("\n")), mrkdwn.replace("\0", ""))
    text = TOKEN.sub(lambda token: set_aside(label(token)), text)
    text = SHORTCODE.sub(lambda code: EMOJI.get(code[1], code[0]), QUOTE_MARK.sub("", text))
    while EMPHASIS.search(text):
        text = EMPHASIS.sub(r"\2", text)
    for index in reversed(range(len(literals))):
        text = text.replace(f"\0{index}\0", literals[index])
    return unescape(text)
