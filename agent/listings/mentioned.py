"""The listing ids that a message has in it, whether or not those flats are on show."""

import re
from collections.abc import Sequence

from sqlalchemy import Connection

from agent.listings.store import get_listings

# Not "2br", "3pm" or "3000-5000", which would cost most messages a query.
_LIKE_AN_ID = re.compile(
    r"\b(?=[\w~-]*\d)(?:[a-z][\w~-]+|\d{7,}|(?=[\d-]*[a-z])\d[\w~-]{7,})", re.ASCII | re.IGNORECASE
)
_DIGITS = re.compile(r"\d+")
_MOST = 5


def ids_in(connection: Connection, text: str, shown: Sequence[str]) -> tuple[str, ...]:
    """Also words that are shaped like the ids on show and are no listing's, so that no other flat is taken for them."""
    words = [word.rstrip("-~") for word in _LIKE_AN_ID.findall(text)[:_MOST]]
    spellings = [spelt for word in words for spelt in (word, word.upper(), word.lower())]
    listed = {flat.lower(): flat for flat in get_listings(connection, spellings)}
    shapes = {_shape(flat) for flat in shown if not flat.isdigit()}  # Digits alone may be a phone number.
    return tuple(listed.get(word.lower(), word) for word in words if word.lower() in listed or _shape(word) in shapes)


def _shape(word: str) -> str:
    return _DIGITS.sub("0", word.lower())
