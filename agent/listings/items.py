"""A listing as an entry of a reply. Code builds it from the row, and never the model."""

from collections.abc import Collection

from agent.actions import Verb
from agent.listings import describe
from agent.listings.criteria import Criteria
from agent.listings.listing import Listing
from agent.listings.search import Match
from agent.replies import Item, choice
from agent.wording import Wording
from agent.wording.formats import clip, dotted, money

MAX_FEATURES = 6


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


def match_item(say: Wording, match: Match, criteria: Criteria, position: int) -> Item:
    """With a few words on why it fits: the wishes that it grants or lacks, and what it leaves of the budget."""
    listing = match.listing
    wishes = [
        say("search.has_wish" if granted else "search.lacks_wish", wish=describe.phrase(say, wish, listing.currency))
        for wish, granted in match.wishes.items()
        if granted or wish.topic != "keywords"  # A text that doesn't mention a thing doesn't deny it.
    ]
    spare = (criteria.rent_max or 0) - listing.rent
    saving = say("search.under_budget", amount=money(spare, listing.currency)) if spare > 0 else None
    why = dotted(*wishes, saving) or say("search.fits")
    item = flat_item(say, listing, position=position, why=why, wanted=criteria.features)
    return item.model_copy(update={"match": listing.id})
