"""What the agent says, as typed parts that Slack and the terminal each render.

All text in them is literal: no part carries markup, so nothing that a user wrote can become any.
"""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from agent.actions import Action, Verb

PERSON = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Stands in a text where its `person` is to be named."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Choice(_Frozen):
    id: str
    label: str
    style: Literal["primary", "danger"] | None = None


class Text(_Frozen):
    type: Literal["text"] = "text"
    text: str
    style: Literal["plain", "heading", "strong", "note", "quote", "code"] = "plain"
    person: str | None = None


class Fact(_Frozen):
    label: str
    value: str
    person: str | None = None


class Facts(_Frozen):
    type: Literal["facts"] = "facts"
    facts: tuple[Fact, ...]


class Item(_Frozen):
    """One entry of a list: a flat, a booking or a request."""

    type: Literal["item"] = "item"
    title: str
    lines: tuple[str, ...] = ()
    note: str = ""
    url: str | None = None
    photo_url: str | None = None
    choice: Choice | None = None
    match: str | None = None  # The listing's id, where the item is shown as a match.


class Choices(_Frozen):
    type: Literal["choices"] = "choices"
    choices: tuple[Choice, ...]


class Divider(_Frozen):
    type: Literal["divider"] = "divider"


class Attachment(_Frozen):
    type: Literal["attachment"] = "attachment"
    name: str
    content: str


Part = Text | Facts | Item | Choices | Divider | Attachment


class Reply(_Frozen):
    parts: tuple[Annotated[Part, Field(discriminator="type")], ...]

    @classmethod
    def of(cls, *parts: Part | str | None) -> Self:
        """A string is a plain text, and None is left out."""
        return cls(parts=tuple(Text(text=part) if isinstance(part, str) else part for part in parts if part))

    @property
    def choices(self) -> list[Choice]:
        found: list[Choice] = []
        for part in self.parts:
            if isinstance(part, Choices):
                found += part.choices
            elif isinstance(part, Item) and part.choice:
                found.append(part.choice)
        return found

    @property
    def matches(self) -> list[str]:
        return [part.match for part in self.parts if isinstance(part, Item) and part.match]


def choice(label: str, verb: Verb, argument: str = "", style: Literal["primary", "danger"] | None = None) -> Choice:
    return Choice(id=str(Action(verb, argument)), label=label, style=style)


def buttons(*choices: Choice | None) -> Choices | None:
    offered = tuple(filter(None, choices))
    return Choices(choices=offered) if offered else None


def facts(*pairs: Fact | tuple[str, str | None]) -> Facts:
    """A pair with no value is left out."""
    listed = (pair if isinstance(pair, Fact) else Fact(label=pair[0], value=pair[1] or "") for pair in pairs)
    return Facts(facts=tuple(fact for fact in listed if fact.value))


def note(text: str, person: str | None = None) -> Text | None:
    return Text(text=text, style="note", person=person) if text else None
