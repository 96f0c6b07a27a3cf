"""Comparing drafts with the database."""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from sqlalchemy import Connection, select

from agent.listings.importing.columns.column import having
from agent.listings.importing.columns.measures import Context
from agent.listings.importing.completing import fitting_features, fitting_text
from agent.listings.importing.drafts import Draft
from agent.listings.importing.hiding import owner_hidden
from agent.listings.importing.identity import first_twin, flat_in_query, is_only_described, pair_up
from agent.listings.importing.report import Remark, remark
from agent.listings.importing.stored import FIELDS, LONGEST_SOURCE, RETIRED, Record, batches, load_records
from agent.listings.importing.values.tags import is_answer_to
from agent.listings.tables import listings

_NEW: Record = dict.fromkeys(FIELDS) | {"orientation": (), "metro_lines": (), "features": (), "status": "available"}
# Few rents move this much, and a week's rent taken for a month's moves by more.
_RENT_JUMP = 3

Change = tuple[Record | None, Record]
"""A listing before and after."""


class Differ:
    def __init__(self, connection: Connection, source: str, context: Context) -> None:
        self._connection = connection
        self._source = source
        self._options = context.options
        self._is_own_format = context.is_own_format
        self._lists_features = bool(having(context.columns, "features"))
        self._amenities = [column.name for column in having(context.columns, "amenity")]
        self._amenities += ["no fee"] * bool(having(context.columns, "fees"))
        self._owners = {
            row.id: _owner(row.source) for row in connection.execute(select(listings.c.id, listings.c.source))
        }
        self._ids = set(self._owners)
        self._unrelated: set[str | None] = set()
        self._sources = {source}  # An export names the source of each row.
        self._listed: set[str] = set()
        self._events: Counter[str] = Counter()
        self._rent_jumps: list[tuple[int, float, float]] = []  # The line, and the rent before and after.

    def changes(self, drafts: list[Draft]) -> Iterator[Change]:
        """One for each draft that isn't skipped. Empties the list, so that each draft's memory is freed in turn."""
        groups: defaultdict[str, list[Draft]] = defaultdict(list)
        for draft in sorted(drafts, key=lambda draft: draft.skipped_for is not None):
            groups[draft.identity].append(draft)
            self._sources.add(draft.facts.get("source", self._source))
        drafts.clear()
        families: defaultdict[str, list[str]] = defaultdict(list)
        for listing_id in sorted(self._ids, key=lambda listing_id: (len(listing_id), listing_id)):
            families[listing_id if listing_id in groups else first_twin(listing_id)].append(listing_id)
        self._ids.update(groups)
        self._unrelated = self._unrelated_sources(groups)
        # In the order of the primary key, which is the fastest to write.
        for batch in batches(sorted(groups), 500):
            stored = load_records(self._connection, [twin for identity in batch for twin in families.get(identity, ())])
            for identity in batch:
                family = [stored[twin] for twin in families.get(identity, ()) if twin in stored]
                yield from self._group_changes(identity, groups.pop(identity), family)

    def retirements(self) -> Iterator[Change]:
        """Call after `changes`."""
        offered = select(listings.c.id).where(listings.c.source.in_(self._sources), listings.c.status == "available")
        missing = sorted(set(self._connection.execute(offered).scalars()) - self._listed)
        for batch in batches(missing, 500):
            for _, before in sorted(load_records(self._connection, batch).items()):
                yield before, before | {"status": "off_market", "source": before["source"][:LONGEST_SOURCE] + RETIRED}

    def notes(self) -> list[Remark]:
        notes = [remark(event, count=number) for event, number in sorted(self._events.items()) if number]
        if self._rent_jumps:
            line, old, new = min(self._rent_jumps)
            notes.append(
                remark("rent_jumps", count=len(self._rent_jumps), line=line, old=f"{old:,.0f}", new=f"{new:,.0f}")
            )
        return notes

    def _unrelated_sources(self, identities: Collection[str]) -> set[str | None]:
        """Sources that have little in common with this one, so that it is no later copy of theirs."""
        sizes = Counter(owner for listing_id, owner in self._owners.items() if "~" not in listing_id)
        shared = Counter(self._owners[identity] for identity in identities if identity in self._owners)
        return {owner for owner, size in sizes.items() if shared[owner] < min(size, len(identities)) / 2} - {
            self._source
        }

    def _group_changes(self, identity: str, drafts: Sequence[Draft], family: list[Record]) -> Iterator[Change]:
        has_id = "id" in drafts[0].facts
        is_exact = self._is_own_format and has_id
        if is_exact:
            family = family[: len(drafts)]  # An export's id means that listing, and none of its twins.
        is_free = not any(record["id"] == identity for record in family)
        if self._unrelated and not has_id and is_only_described(drafts[0].facts):
            family = [record for record in family if _owner(record["source"]) not in self._unrelated]
        pairs = pair_up([draft.facts for draft in drafts], family, None if is_exact else self._source)
        names = (f"{identity}~{number}" for number in count(2))
        linked = set(map(flat_in_query, family))
        for draft, before in zip(drafts, pairs, strict=True):
            if before is not None:
                # A row whose rent can't be read is still listed, so it is not retired.
                self._listed.add(before["id"])
            if draft.skipped_for:
                continue
            if before is not None:
                if not 1 / _RENT_JUMP <= before["rent"] / draft.facts["rent"] <= _RENT_JUMP:
                    self._rent_jumps.append((draft.line, before["rent"], draft.facts["rent"]))
                yield before, self._updated(before, draft)
                continue
            listing_id = identity if is_free else next(name for name in names if name not in self._ids)
            flat = () if has_id else flat_in_query(draft.facts)
            self._events["id_taken" if has_id else "twins"] += not is_free and (not flat or flat in linked)
            linked.add(flat)
            is_free = False
            yield None, _NEW | {"source": self._source} | draft.guesses | draft.facts | {"id": listing_id}

    def _updated(self, before: Record, draft: Draft) -> Record:
        facts = _without_stored_owner(self._trusted(draft, before), before)
        after = before | facts | {"id": before["id"]}
        if "features" in facts and not self._lists_features:
            after["features"] = self._features_after(before["features"], facts["features"])
        after["currency"] = after["currency"] or draft.guesses.get("currency")
        if after["description"] != before["description"]:
            after["unmasked_description"] = facts.get("unmasked_description")
        # "Available now" said last week is still true, and no change.
        if after["available_from"] == self._options.today and before["available_from"]:
            after["available_from"] = min(before["available_from"], self._options.today)
        if "source" not in facts:
            after["source"] = self._source_after(before)
            if before["status"] == "off_market" and (before["source"] or "").endswith(RETIRED):
                after["status"] = facts.get("status", "available")
        return after

    def _trusted(self, draft: Draft, before: Record) -> Record:
        """A row's facts, with its guesses only if none is at odds with what is stored, since one leads to another."""
        facts = draft.facts
        is_at_odds = any(before[name] not in (None, (), facts[name]) for name in draft.guessed)
        # Leaving a key out of an export changes nothing.
        is_old_news = self._is_own_format and facts.get("title", before["title"]) == before["title"]
        if is_at_odds or is_old_news:
            return {name: value for name, value in facts.items() if name not in draft.guessed}
        return facts

    def _features_after(self, stored: tuple[str, ...], said: tuple[str, ...]) -> tuple[str, ...]:
        """Columns such as "Pets" or "Property type" leave alone the features that they say nothing about."""
        kept = (tag for tag in stored if not any(is_answer_to(tag, column) for column in self._amenities))
        features = fitting_features((*kept, *said))
        return stored if set(features) == set(stored) else features

    def _source_after(self, before: Record) -> str | None:
        previous = _owner(before["source"])
        # A corrected export leaves listings with their source. A source that is to retire them must own them.
        if self._is_own_format and not (self._options.retire_missing or self._options.source_name):
            return previous
        self._events["other_source"] += previous not in (None, self._source)
        return self._source


def _without_stored_owner(facts: Record, before: Record) -> Record:
    """A file with no column for the owner may still name the one that is stored."""
    if not any(before[name] and name not in facts for name in ("owner_name", "owner_phone")):
        return facts
    hidden = {
        name: fitting_text(name, value) if isinstance(value, str) else value
        for name, value in owner_hidden(before | facts).items()
        if name in facts
    }
    original = {"unmasked_description": facts["description"]} if "description" in hidden else {}
    return original | facts | hidden


def _owner(source: str | None) -> str | None:
    return sys.intern(source.removesuffix(RETIRED)) if source else None
