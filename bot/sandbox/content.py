"""Taking in what an app wants shown: refuse it as Slack would, or return it as Slack would store it."""

import copy
import json
import secrets
from collections.abc import Collection, Iterator
from typing import Any
from urllib.parse import urlsplit

from bot.sandbox import blockkit, markup
from bot.sandbox.errors import SlackError
from bot.sandbox.schema import Rule, problem
from bot.sandbox.workspace import Json

# Slack documents no limit for a message's blocks together. Reports put it near here.
MAX_BLOCKS_JSON = 11_000
MAX_VIEW_JSON = 250_000
MAX_TEXT = 40_000

INTERACTIVE = frozenset({"button", "plain_text_input", *blockkit.PICKERS})


def nodes(value: Any, pointer: str = "") -> Iterator[tuple[Json, str]]:
    """Every object inside a JSON value, with its pointer, in document order."""
    if isinstance(value, dict):
        yield value, pointer
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(child, dict | list):
            yield from nodes(child, f"{pointer}/{key}")


def controls(blocks: list[Json]) -> Iterator[tuple[Json, Json]]:
    """Every button, picker and text box, after the block that holds it."""
    for block in blocks:
        for element in block.get("elements") or [block.get("accessory") or block.get("element") or {}]:
            if element.get("type") in INTERACTIVE:
                yield block, element


def mentions(message: Json) -> list[str]:
    """Whom a message names, once each. The fallback text counts: it is what a notification is made from."""
    named = markup.mentions(message["text"])
    for node, _ in nodes(message.get("blocks", [])):
        if node.get("type") == "mrkdwn":
            named += markup.mentions(node["text"])
        elif node.get("type") in ("user", "broadcast"):
            named.append(node.get("user_id") or node["range"])
    return list(dict.fromkeys(named))


def accept_message(text: Any, blocks: Any, unreachable: Collection[str], *, link_names: bool = False) -> Json:
    """Return the `text` and `blocks` of a message."""
    if not isinstance(text, str | None):
        raise SlackError("invalid_arguments", [problem("must provide a string", "/text")])
    content: Json = {"text": markup.link((text or "")[:MAX_TEXT], crowds=link_names)}
    if blocks not in (None, []):
        content["blocks"] = _accept(blocks, blockkit.MESSAGE_BLOCKS, "/blocks", "invalid_blocks", unreachable)
        if _size(blocks) > MAX_BLOCKS_JSON:
            raise SlackError("msg_blocks_too_long")
        _fill_in(content["blocks"])
    elif not content["text"].strip():
        raise SlackError("no_text")
    return content


def accept_view(view: Any, rule: Rule, unreachable: Collection[str]) -> Json:
    accepted: Json = _accept(view, rule, "/view", "invalid_arguments", unreachable)
    if _size(view) > MAX_VIEW_JSON:
        raise SlackError("view_too_large")
    _fill_in(accepted["blocks"])
    return accepted


def _accept(value: Any, rule: Rule, pointer: str, code: str, unreachable: Collection[str]) -> Any:
    problems = list(rule(value, pointer)) or [
        problem("downloading image failed", f"{at}/image_url")
        for node, at in nodes(value, pointer)
        if "image_url" in node and urlsplit(node["image_url"]).hostname in unreachable
    ]
    if problems:
        raise SlackError(code, problems)
    # The call log keeps the original, as the app sent it.
    return copy.deepcopy(value)


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _fill_in(blocks: list[Json]) -> None:
    """Make up the ids that the app left out, and link what isn't verbatim."""
    for block in blocks:
        block.setdefault("block_id", secrets.token_urlsafe(6))
    for node, _ in nodes(blocks):
        if node.get("type") in INTERACTIVE:
            node.setdefault("action_id", secrets.token_urlsafe(6))
        elif node.get("type") == "mrkdwn" and not node.setdefault("verbatim", False):
            node["text"] = markup.link(node["text"], crowds=True)
