"""A reply as plain text."""

from agent.replies import PERSON, Attachment, Choices, Divider, Facts, Item, Part, Reply, Text


def plain_text(reply: Reply) -> str:
    return "\n".join(line for part in reply.parts for line in _lines(part))


def _lines(part: Part) -> list[str]:
    match part:
        case Text():
            text = _naming(part.text, part.person)
            return [f"> {line}" for line in text.splitlines()] if part.style == "quote" else [text]
        case Facts():
            return [f"{fact.label}: {_naming(fact.value, fact.person)}".replace("\n", "\n   ") for fact in part.facts]
        case Item():
            return [part.title, *(f"   {line}" for line in (*part.lines, part.note, part.url, part.photo_url) if line)]
        case Choices():
            return ["  ".join(f"[{choice.label}]" for choice in part.choices)]
        case Attachment():
            return [part.content]
        case Divider():
            return [""]


def _naming(text: str, person: str | None) -> str:
    return text.replace(PERSON, person, 1) if person else text
