"""Keeping people's names, phones and e-mail addresses out of a listing's public side."""

import re
from functools import lru_cache

from agent.listings.importing.columns.measures import Facts
from agent.listings.importing.values.people import lone_names, mask_mentions, mask_names, names_in
from agent.listings.importing.values.privacy import MASK, mask

_PROSE = ("title", "description", "deposit", "fees")
_PLACES = ("address", "compound", "neighbourhood", "district", "city", "state", "station")
_CONTACT_LINK = re.compile(r"//(?:wa\.me|api\.whatsapp\.com|t\.me)/|[?&](?:phone|tel|e?mail)=", re.IGNORECASE)


def hide_contacts(facts: Facts) -> bool:
    """Mask the public text, keep the description as it was for staff, and tell whether anything was masked."""
    masked: Facts = {name: _masked(text) for name in (*_PROSE, *_PLACES) if (text := facts.get(name))}
    _hide_owner(masked, facts)
    if _CONTACT_LINK.search(facts.get("url") or ""):
        masked["url"] = None
    if masked.get("description") != facts.get("description"):
        facts["unmasked_description"] = facts["description"]
    changed = not masked.items() <= facts.items()
    facts.update(masked)
    return changed


def owner_hidden(listing: Facts) -> Facts:
    """The public fields that give away a listing's owner, as they are without the name and the phone."""
    masked: Facts = {name: text for name in (*_PROSE, *_PLACES) if (text := listing.get(name))}
    _hide_owner(masked, listing)
    return {name: value for name, value in masked.items() if value != listing[name]}


def is_public(text: str) -> bool:
    return _masked(text) == text


def _hide_owner(masked: Facts, facts: Facts) -> None:
    if owner := facts.get("owner_name"):
        _hide_names(masked, facts, names_in(owner))
    if (phone := facts.get("owner_phone")) and len(phone) > 5:
        masked |= {name: masked[name].replace(phone, MASK) for name in _PROSE if name in masked}


def _hide_names(masked: Facts, facts: Facts, names: tuple[str, ...]) -> None:
    # A building that lets its own flats is no person, and Miller Road is not named after Mr Miller.
    names = tuple(name for name in names if name != facts.get("compound"))
    full_names = [name for name in names if " " in name or not name.isascii()]
    masked |= {field: mask_names(masked[field], full_names) for field in ("address", "compound") if field in masked}
    place = " ".join(masked.get(field, "") for field in _PLACES)
    any_names = [*full_names, *(name for name in (*names, *lone_names(names)) if name not in place)]
    masked |= {field: mask_names(masked[field], any_names) for field in _PROSE if field in masked}
    if tags := facts.get("features"):
        masked["features"] = tuple(tag for tag in tags if mask_names(tag, names) == tag)


@lru_cache(maxsize=8192)
def _masked(text: str) -> str:
    return mask_mentions(mask(text))
