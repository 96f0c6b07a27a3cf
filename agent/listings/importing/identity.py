"""Which listing a row is.

A row's identity is its id, or else a digest of what doesn't change about a flat. Rows that share an identity are
twins, and stay apart as `id`, `id~2`, `id~3`.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from hashlib import blake2b
from itertools import islice
from typing import Any

from agent.listings.importing.stored import RETIRED, Record

Facts = Mapping[str, Any]

_LONGEST_ID = 120  # Leaves room for a twin's suffix.
_TWIN = re.compile(r"(.+)~\d+", re.DOTALL)
_PLACES = ("city", "district", "neighbourhood", "compound", "address")
_SHAPE = ("bedrooms", "living_rooms", "bathrooms", "size_m2", "floor", "floor_level", "total_floors", "rental_type")
_OWN_PAGE = re.compile(r"https?://[^/?#]+/[^?#]*\d{5}[^?#]*|.*\d{5}.*")
# The part of a query that says which flat a page is of. The rest may be tracking, which changes from file to file.
_IN_QUERY = re.compile(
    r"[?&](?:(?:listing|property|unit|house|home|flat|apartment|apt|room|item|ad|object|offer)[_-]?(?:id|no|ref|code)?|id)"
    r"=([^&#]+)",
    re.IGNORECASE,
)
# A title often quotes the rent.
_FIGURE = re.compile(r"\d[\d,.]{2,}")
_TWINS_TRIED = 20  # Keeps a file of nothing but twins linear.
_TELLTALES = ("title", "neighbourhood", "compound", "address", "bedrooms", "size_m2")


def identity_of(facts: Facts) -> str:
    if given := facts.get("id"):
        return str(given) if len(given) <= _LONGEST_ID else f"{given[: _LONGEST_ID - 13]}-{_digest(given)}"
    if page := _OWN_PAGE.match(facts.get("url") or ""):
        return f"L-{_digest(page[0])}"
    # Whichever field a name was read as, so that a corrected --map makes no new flats.
    marks: list[object] = [*sorted({facts[name].casefold() for name in _PLACES if facts.get(name)})]
    if facts.get("unit"):
        has_building = facts.get("compound") or facts.get("address")
        marks += [facts["unit"].casefold(), None if has_building else facts.get("title")]
    else:
        amount = facts["price"].amount if "price" in facts else None
        title = _FIGURE.sub(lambda figure: _unless_rent(figure[0], amount), facts.get("title") or "")
        marks += [title.casefold(), facts.get("orientation") or (), *map(facts.get, _SHAPE)]
    return f"L-{_digest(repr(marks))}"


def is_only_described(facts: Facts) -> bool:
    """Whether neither a link nor an address singles a flat out, so that another source may list one just like it."""
    return not (facts.get("address") or _OWN_PAGE.match(facts.get("url") or ""))


def flat_in_query(facts: Facts) -> tuple[str, ...]:
    """What tells apart flats whose links have one path, as `/78701/view?id=1` and `/78701/view?id=2` do."""
    url = facts.get("url") or ""
    return tuple(sorted(_IN_QUERY.findall(url))) if _OWN_PAGE.match(url) else ()


def first_twin(listing_id: str) -> str:
    return match[1] if (match := _TWIN.fullmatch(listing_id)) else listing_id


def pair_up(rows: Sequence[Facts], stored: Sequence[Record], source: str | None) -> list[Record | None]:
    """For each row of one identity, the stored twin that it is: the likest first, so that moving rows changes nothing.

    With `source`, an id that another source uses for what is plainly another flat is not a match. Nor, for a row
    with no id, is a flat whose link has the same path but leads to another.
    """
    if not stored:
        return [None] * len(rows)
    names = sorted({name for row in rows for name in row}.intersection(stored[0]) - {"id"})
    rest = [name for name in names if name not in ("rent", "status", "available_from")]
    likenesses: list[Callable[[Facts], Hashable]] = [
        lambda facts: tuple(facts.get(name) or None for name in names),
        lambda facts: tuple(facts.get(name) or None for name in rest),
        lambda facts: (_link(facts), facts.get("rent")),
        _link,
        lambda facts: facts.get("rent"),
        lambda _: None,
    ]
    pairs: list[Record | None] = [None] * len(rows)
    free = {record["id"]: record for record in sorted(stored, key=lambda record: record["source"] != source)}
    for likeness in likenesses if len(rows) + len(stored) > 2 else likenesses[-1:]:
        waiting: defaultdict[Hashable, deque[Record]] = defaultdict(deque)
        for record in free.values():
            waiting[likeness(record)].append(record)
        for index, row in enumerate(rows):
            if pairs[index] is None and (queue := waiting.get(likeness(row))):
                likeliest = islice(queue, _TWINS_TRIED)
                match = next((record for record in likeliest if not _is_another_flat(row, record, source)), None)
                if match is not None:
                    queue.remove(match)
                    pairs[index] = free.pop(match["id"])
    return pairs


def _link(facts: Facts) -> Hashable:
    return flat_in_query(facts) or facts.get("url")


def _is_another_flat(row: Facts, record: Record, source: str | None) -> bool:
    def differs(name: str) -> bool:
        return row.get(name) is not None and record[name] is not None and row[name] != record[name]

    if not row.get("id") and differs("url") and _OWN_PAGE.match(row["url"]):
        listed, stored = flat_in_query(row), flat_in_query(record)
        if (listed != stored) if listed and stored else sum(map(differs, _TELLTALES)) >= 2:
            return True
    if source is None or record["source"] in (source, source + RETIRED):
        return False
    return differs("city") or sum(map(differs, _TELLTALES)) >= 3


def _unless_rent(figure: str, rent: float | None) -> str:
    return "" if rent is not None and re.sub(r"[.,]\d\d$|\D", "", figure) == str(int(rent)) else figure


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()
