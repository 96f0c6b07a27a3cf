"""Messages and views as a person sees them. Each is a snapshot: it stays as it is when the app changes the original."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.sandbox import content, markup
from bot.sandbox.workspace import Json


@dataclass(frozen=True)
class Button:
    label: str
    action_id: str
    block_id: str
    value: str | None
    style: str | None
    url: str | None


@dataclass(frozen=True, repr=False)
class Surface:
    raw: Json
    """As the Web API returns it."""
    names: Mapping[str, str] = field(compare=False)

    @property
    def blocks(self) -> list[Json]:
        return list(self.raw.get("blocks", []))

    @cached_property
    def text(self) -> str:
        """All the visible text but the buttons' labels, without formatting marks. A mention shows as @Name."""
        if not self.blocks:
            return markup.visible(self.raw.get("text", ""), self.names)
        return "\n".join(line for block in self.blocks for line in self._lines(block))

    @cached_property
    def buttons(self) -> list[Button]:
        return [
            Button(
                label=element["text"]["text"],
                action_id=element["action_id"],
                block_id=block["block_id"],
                value=element.get("value"),
                style=element.get("style"),
                url=element.get("url"),
            )
            for block, element in content.controls(self.blocks)
            if element["type"] == "button"
        ]

    def buttons_named(self, name: str) -> list[Button]:
        """The buttons that have this label, or whose action_id starts with it."""
        return [button for button in self.buttons if button.label == name or button.action_id.startswith(name)]

    def button(self, name: str) -> Button:
        if found := self.buttons_named(name):
            return found[0]
        raise AssertionError(f"No button {name!r} in {self!r}")

    def _lines(self, block: Json) -> Iterator[str]:
        if block["type"] == "rich_text":
            for part in block["elements"]:
                for line in part["elements"] if part["type"] == "rich_text_list" else [part]:
                    yield "".join(map(self._run, line["elements"]))
            return
        captions = [block[key] for key in ("title", "text", "label", "hint") if key in block]
        for text in [*captions, *block.get("fields", []), *block.get("elements", [])]:
            if text["type"] == "mrkdwn":
                yield markup.visible(text["text"], self.names)
            elif text["type"] == "plain_text":
                yield text["text"]

    def _run(self, run: Json) -> str:
        match run["type"]:
            case "user":
                return f"@{self.names.get(run['user_id'], run['user_id'])}"
            case "broadcast":
                return f"@{run['range']}"
            case "emoji":
                return markup.EMOJI.get(run["name"], f":{run['name']}:")
            case _:
                return str(run.get("text") or run["url"])

    def _summary(self) -> str:
        return repr(self.text) + "".join(f" [{button.label}|{button.action_id}]" for button in self.buttons)


@dataclass(frozen=True, repr=False)
class Message(Surface):
    channel: str

    @property
    def ts(self) -> str:
        return str(self.raw["ts"])

    @property
    def thread_ts(self) -> str | None:
        """The ts of the message that this one replies to."""
        parent: str | None = self.raw.get("thread_ts")
        return None if parent == self.ts else parent

    @property
    def user(self) -> str:
        return str(self.raw["user"])

    @property
    def from_bot(self) -> bool:
        return "bot_id" in self.raw

    @property
    def mentions(self) -> list[str]:
        return content.mentions(self.raw)

    def __repr__(self) -> str:
        return f"<{self.ts} {self.names[self.user]}: {self._summary()}>"


@dataclass(frozen=True, repr=False)
class View(Surface):
    errors: Mapping[str, str] = field(default_factory=dict)
    """What a modal shows under its fields, by block_id."""

    @property
    def title(self) -> str:
        return str(self.raw["title"]["text"]) if "title" in self.raw else "Home"

    def __repr__(self) -> str:
        return f"<{self.title}: {self._summary()}>"
