"""A listing as an entry of a reply. Code builds it from the row, and never the model."""

from collections.abc import Collection, Iterator, Sequence

from agent.actions import Verb
from agent.listings import describe
from agent.listings.criteria import Criteria
from agent.listings.listing import Listing
from agent.listings.orders import leading, measured
from agent.listings.search import Match
from agent.replies import Item, choice
from agent.wording import Wording
from agent.wording.formats import clip, dotted, money

MAX_FEATURES = 6
_MERITS = ("rent_asc", "size_desc", "metro_asc")


def flat_item(
    say: Wording, listing: Listing, *, position: int | None = None, why: str = "", wanted: Collection[str] = ()
) -> Item:
    name = describe.name(listing)
    tags = sorted(
        describe.telling_features(listing), key=lambda tag: (tag not in wanted, not say.has(f"feature.{tag}"))
    )
    lines = (
        describe.costs(say, listing),
        dotted(describe.place(listing), describe.summary(say, listing)),
        dotted(describe.metro(say, listing), describe.features(say, tags[:MAX_FEATURES])),
    )
    return Item(
        title=f"{position}. {name}" if position else name,
        lines=tuple(clip(line, 200) for line in lines if line),
        note=dotted(clip(why, 150), describe.reference(say, listing)),
        url=listing.url,
        photo_url=listing.photo_url,
        choice=choice(say("flat.book"), Verb.BOOK, listing.id),
    )


def match_items(say: Wording, page: Sequence[Match], criteria: Criteria, *, is_all_checked: bool = True) -> list[Item]:
    """Numbered, each with a few words on why it fits. Unless `is_all_checked`, some condition had no data."""
    merits = _merits([match.listing for match in page])
    otherwise = say("search.fits" if is_all_checked else "search.fits_the_rest")
    items = []
    for position, match in enumerate(page, 1):
        listing = match.listing
        best_at = (say(f"search.best_{order}") for order, best in merits.items() if best is listing)
        why = dotted(*_wishes(say, match), _saving(say, listing, criteria), *best_at) or otherwise
        item = flat_item(say, listing, position=position, why=why, wanted=criteria.features)
        items.append(item.model_copy(update={"match": listing.id}))
    return items


def _wishes(say: Wording, match: Match) -> Iterator[str]:
    """A listing that leaves a thing out does not deny it."""
    for wish, granted in match.wishes.items():
        phrase = describe.phrase(say, wish, match.listing.currency)
        match wish.topic, granted:
            case ("keywords", False) | ("not_keywords", True):
                continue
            case "not_keywords", False:
                yield say("search.has_unwanted", word=clip(wish.values[0], 40))
            case "features", False:
                yield say("search.wish_not_listed", wish=phrase)
            case _:
                yield say("search.has_wish" if granted else "search.lacks_wish", wish=phrase)


def _saving(say: Wording, listing: Listing, criteria: Criteria) -> str | None:
    spare = (criteria.rent_max or 0) - listing.rent
    return say("search.under_budget", amount=money(spare, listing.currency)) if spare > 0 else None


def _merits(flats: Sequence[Listing]) -> dict[str, Listing]:
    """For each order, the flat that is known to come before all the others."""
    leaders = {order: leading(flats, order) for order in _MERITS if len(measured(flats, order)) == len(flats) > 1}
    return {order: best[0] for order, best in leaders.items() if len(best) == 1}
