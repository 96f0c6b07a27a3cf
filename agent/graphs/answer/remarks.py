"""Whether the model's own sentence may be shown above the rows.

A list of forbidden claims could always be talked around. So the sentence may be made only of values in the rows and
of plain words for comparing them, among which there is none for doing, booking or changing anything.
"""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files

MAX_REMARK = 400
# A longer cell is prose, such as a description, and repeating it would make its claims ours.
MAX_TERM = 40

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "一": "1", "两": "2", "二": "2", "三": "3", "四": "4"}
_ROOMS = {
    "bed": "bedrooms",
    "室": "bedrooms",
    "居": "bedrooms",
    "厅": "living_rooms",
    "bath": "bathrooms",
    "卫": "bathrooms",
}
_LAYOUT = rf"(\d+(?:\.\d+)?|{'|'.join(_NUMBERS)})[ -]?({'|'.join(_ROOMS)})(?:room|室)?s?"
_PUNCTUATION = r"[\s,.:;()'’\"“”，。：；、（）$¥€£㎡-]"


def vouched_for(remark: str, terms: Collection[str], values: Collection[tuple[str, str]]) -> str | None:
    """The remark as plain text, or None if it holds anything else. "Two-bedroom" needs the value ("bedrooms", "2")."""
    text = " ".join(remark.replace("**", "").split())
    if not terms or len(text) > MAX_REMARK:
        return None
    layouts = re.findall(_LAYOUT, text.lower())
    if any((_ROOMS[room], _NUMBERS.get(count, count)) not in values for count, room in layouts):
        return None
    words = sorted({*_vocabulary(), *(term for term in terms if 0 < len(term) <= MAX_TERM)}, key=len, reverse=True)
    known = "|".join([_whole(_LAYOUT), *(_whole(re.escape(word)) for word in words), _PUNCTUATION])
    plain_figures = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+(?!\d)", "", text)
    return text if text and not re.sub(known, "", plain_figures, flags=re.IGNORECASE) else None


def _whole(pattern: str) -> str:
    """Not a part of a longer word or figure, or the rows' 1 and 50 would vouch for 150 and 1.50."""
    inside = r"(?<=[a-z0-9])(?=[a-z0-9])|(?<=\d)(?=\.\d)|(?<=\d\.)(?=\d)"
    return f"(?:{pattern})(?!{inside})"


@cache
def _vocabulary() -> list[str]:
    words = tomllib.loads(files(__package__).joinpath("plain_words.toml").read_text(encoding="utf-8"))
    return " ".join(words.values()).split()
