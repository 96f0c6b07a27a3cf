"""A reply as Block Kit, always within Slack's limits. Pure functions.

Text goes out as `plain_text`, or escaped and `verbatim`, so that nothing in it can format, link or mention.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

from agent.replies import PERSON, Attachment, Choice, Choices, Divider, Fact, Facts, Item, Part, Reply, Text
from agent.wording.formats import clip
from bot.slack.text import escape, is_inert, mention

Block = dict[str, Any]

MESSAGE_BLOCKS, VIEW_BLOCKS = 50, 100
# Slack documents no limit on a whole message. Reports put it near 11,000 characters.
MESSAGE_SIZE = 10_000
SECTION, FIELD, HEADER, LABEL, FALLBACK = 3000, 2000, 150, 75, 300
FIELDS_IN_A_SECTION, BUTTONS_IN_A_ROW = 10, 25

_WEB_URL = re.compile(r"https?://(?P<host>[\w.:-]{1,100})(?:[/?#][^\s<>|]{0,600})?")


def message(reply: Reply, *, images: bool = True) -> dict[str, Any]:
    """The arguments of `chat.postMessage` and its kin. A reply that is too big loses its extras, then its detail."""
    for style in (_Style(images=images), *(_Style(images=False, links=False, longest=n) for n in (1500, 500, 200, 80))):
        blocks = style.blocks(reply)
        if _size(blocks) <= MESSAGE_SIZE:
            break
    # A card keeps its one row of buttons. A list loses whole entries from its end, buttons and all.
    rows = [block for block in blocks if block["type"] == "actions"]
    while len(blocks) > MESSAGE_BLOCKS or _size(blocks) > MESSAGE_SIZE:
        blocks.pop(-2 if len(rows) == 1 and blocks[-1] is rows[0] and len(blocks) > 1 else -1)
    return {"text": _fallback(reply), "blocks": blocks}


def home_view(reply: Reply) -> Block:
    return {"type": "home", "blocks": _Style(images=False).blocks(reply)[:VIEW_BLOCKS]}


def plain(text: str, limit: int = SECTION) -> Block:
    return {"type": "plain_text", "text": clip(text, limit) or " ", "emoji": False}


@dataclass(frozen=True)
class _Style:
    images: bool = True
    links: bool = True
    longest: int = SECTION

    def blocks(self, reply: Reply) -> list[Block]:
        return [block for part in reply.parts for block in self._part(part)]

    def _part(self, part: Part) -> list[Block]:
        match part:
            case Text():
                return [self._text(part)]
            case Facts(facts=facts):
                return [
                    {"type": "section", "fields": row}
                    for row in _rows([self._fact(f) for f in facts], FIELDS_IN_A_SECTION)
                ]
            case Item():
                return self._item(part)
            case Choices(choices=choices):
                return [_actions(row) for row in _rows(list(choices), BUTTONS_IN_A_ROW)]
            case Divider():
                return [{"type": "divider"}]
            case Attachment():
                return []  # It follows as a file.

    def _text(self, part: Text) -> Block:
        text = clip(part.text, self.longest)
        match part.style:
            case "heading":
                return {"type": "header", "text": plain(text, HEADER)}
            case "strong":
                return {"type": "section", "text": _titled(text, "", SECTION, part.person)}
            case "code":
                fenced = f"```\n{escape(text)}\n```"
                is_safe = "```" not in text and len(fenced) <= SECTION
                return {"type": "section", "text": _mrkdwn(fenced) if is_safe else plain(text)}
            case "quote":
                quoted = "\n".join(f"> {line}" for line in escape(text).splitlines())
                is_safe = is_inert(text) and 0 < len(quoted) <= SECTION
                return {"type": "section", "text": _mrkdwn(quoted) if is_safe else plain(f"“{text}”")}
        content = _mrkdwn(_naming(text, part.person)) if part.person else plain(text)
        return (
            {"type": "context", "elements": [content]} if part.style == "note" else {"type": "section", "text": content}
        )

    def _fact(self, fact: Fact) -> Block:
        return _titled(fact.label, clip(fact.value, self.longest), FIELD, fact.person)

    def _item(self, item: Item) -> list[Block]:
        section: Block = {
            "type": "section",
            "text": _titled(item.title, clip("\n".join(item.lines), self.longest), SECTION),
        }
        notes = [plain(item.note, self.longest)] if item.note else []
        if self.links and (link := _WEB_URL.fullmatch(item.url or "")):
            notes.append(_mrkdwn(f"<{escape(link[0])}|{link['host']}>"))
        blocks = [section, *([{"type": "context", "elements": notes}] if notes else [])]
        if self.images and item.photo_url and _WEB_URL.fullmatch(item.photo_url):
            section["accessory"] = {"type": "image", "image_url": item.photo_url, "alt_text": clip(item.title, HEADER)}
            return [*blocks, *([_actions([item.choice])] if item.choice else [])]
        if item.choice:
            section["accessory"] = _button(item.choice, 0)
        return blocks


def _titled(title: str, body: str, limit: int, person: str | None = None) -> Block:
    """A bold line over a body, or both plain where the bold would cost them their meaning."""
    marked = f"*{_naming(title, person)}*\n{_naming(body, person)}".rstrip()
    if len(marked) <= limit and (person or is_inert(title + body)):
        return _mrkdwn(marked)
    return plain(f"{title}\n{body}".rstrip().replace(PERSON, person or ""), limit)


def _naming(text: str, person: str | None) -> str:
    return escape(text).replace(PERSON, mention(person), 1) if person else escape(text)


def _mrkdwn(text: str) -> Block:
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def _actions(choices: list[Choice]) -> Block:
    return {"type": "actions", "elements": [_button(choice, position) for position, choice in enumerate(choices)]}


def _button(choice: Choice, position: int) -> Block:
    """The `action_id` is the verb, made unique in its row. The whole action travels in the value."""
    verb = choice.id.partition(":")[0]
    button = {
        "type": "button",
        "action_id": f"{verb}_{position}",
        "text": plain(choice.label, LABEL),
        "value": choice.id,
    }
    return button | {"style": choice.style} if choice.style else button


def _fallback(reply: Reply) -> str:
    """What a notification shows."""
    texts = [part for part in reply.parts if isinstance(part, Text)][:2]
    lines = [_naming(clip(part.text, FALLBACK), part.person) for part in texts]
    titles = (escape(part.title) for part in reply.parts if isinstance(part, Item))
    return next(filter(str.strip, (" · ".join(lines), *titles)), "House Agent")


def _rows(items: list[Any], size: int) -> list[list[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _size(blocks: list[Block]) -> int:
    return len(json.dumps(blocks, ensure_ascii=False))
