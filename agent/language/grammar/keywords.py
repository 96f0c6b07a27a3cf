"""What a wish that only a listing's text can grant does to the criteria."""

from collections.abc import Sequence
from dataclasses import replace

from agent.language.grammar.clauses import Clause
from agent.language.grammar.draft import Draft
from agent.language.grammar.tokens import Kind, Name, Token
from agent.language.grammar.vocabulary import phrases_in, read_table
from agent.listings.places import Place

DENIED = "not "  # Begins the label of words that refuse a keyword in themselves, as "smoke free" does.


def read_keyword(token: Token, clause: Clause, draft: Draft) -> None:
    keyword = token.value.removeprefix(DENIED)
    is_refused = token.stance == "refused" or (token.stance == "wanted" and keyword != token.value)
    is_put_up_with = token.stance == "waived" or (clause.concedes and not is_refused)  # 老破小也行
    if is_put_up_with and _is_a_drawback(keyword) and keyword not in draft.criteria.keywords:
        draft.remove("not_keywords", keyword)
    elif token.stance == "wanted" and not is_refused:
        draft.add("keywords", keyword)
    elif keyword in draft.criteria.keywords:
        draft.remove("keywords", keyword)
    elif is_refused and _is_a_drawback(keyword):
        draft.add("not_keywords", keyword)
    elif is_refused:
        draft.unused.append(token)


def _is_a_drawback(keyword: str) -> bool:
    return keyword in phrases_in(read_table("drawbacks")["keywords"])


def as_an_area(keyword: Token, clause: Clause, regions: Sequence[Place], draft: Draft) -> Clause | None:
    """In a city that has an area of that name, "downtown" is one. Gives the clause with that as its only place."""
    local = (place for place in regions if place.kind != "city" and place.city == draft.criteria.city)
    if not (named := tuple(place for place in local if place.name.lower() == keyword.value)):
        return None
    is_a_landmark = keyword.links & {"from", "to", "of"} or clause.has(Kind.WORK, Kind.FAR)
    if (
        is_a_landmark
        or (clause.widens and not draft.criteria.areas)
        or (keyword.stance == "waived" and named[0].name not in draft.criteria.areas)
    ):
        return None
    area = replace(keyword, kind=Kind.PLACE, value=Name(named))
    rest = (token for token in clause.tokens if token.kind is not Kind.PLACE)
    return replace(clause, tokens=tuple(area if token is keyword else token for token in rest))
