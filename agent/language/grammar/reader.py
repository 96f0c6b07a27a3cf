"""The grammar's pipeline, from a message to its reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import dropwhile, takewhile

from agent.language.grammar.antecedents import with_antecedents
from agent.language.grammar.budgets import currencies_named
from agent.language.grammar.choices import with_choice_made
from agent.language.grammar.clauses import Clause, cut_clauses
from agent.language.grammar.compounds import with_flats_for_compounds
from agent.language.grammar.conditions import read_conditions
from agent.language.grammar.draft import Draft
from agent.language.grammar.ellipses import with_ellipses_filled
from agent.language.grammar.gazetteer import Gazetteer
from agent.language.grammar.intents import choose_intent
from agent.language.grammar.leftovers import BOOKINGS, loose_tokens, unread_spans
from agent.language.grammar.lexicon import common_lexicon
from agent.language.grammar.message import Message
from agent.language.grammar.rules.engine import rewrite
from agent.language.grammar.rules.table import RULES
from agent.language.grammar.tokeniser import condense, tokenise
from agent.language.grammar.tokens import Kind, Token
from agent.language.grammar.words import is_chinese, normalise, split_words
from agent.language.reading import Context, Intent, Reading
from agent.listings.places import Place
from agent.wording import Language

LONGEST_MESSAGE = 2000  # In characters. The rest is reported as unread.

_IN_EITHER_LANGUAGE = ("k", "w", "m", "ok", "okay", "am", "pm")


@dataclass(frozen=True)
class Parse:
    """A reading with its working, for a second reader to build on."""

    reading: Reading
    clauses: Sequence[Clause]
    loose: Sequence[Token]  # The tokens that went into no conclusion.


class GrammarReader:
    def __init__(self, places: Sequence[Place]) -> None:
        common_lexicon()  # Loaded now, so that no renter waits for it.
        self.gazetteer = Gazetteer(places)
        self.regions = [place for place in places if place.kind in ("city", "district") or _is_a_word(place)]

    def read(self, text: str, context: Context) -> Reading:
        return self.parse(text, context).reading

    def parse(self, text: str, context: Context) -> Parse:
        text, overflow = text[:LONGEST_MESSAGE], text[LONGEST_MESSAGE:].strip()
        scanned = tokenise(text, self.gazetteer, context)
        tokens = rewrite(condense(scanned, text), RULES, context)
        is_hedged = any(token.kind is Kind.HEDGE for token in scanned)
        last_message = cache(partial(self._last_message, context))
        clauses = with_antecedents(cut_clauses(tokens, text, context), last_message)
        clauses = with_choice_made(with_flats_for_compounds(clauses, context), last_message, context)
        clauses = with_ellipses_filled(clauses, last_message, context)
        message = Message(clauses, context, is_hedged)
        draft = read_conditions(message.clauses, self.regions, context)
        intent = choose_intent(message, changes_criteria=bool(draft.operations))
        books = intent in BOOKINGS or (intent is Intent.NO and context.awaiting not in (None, "city"))
        if not books:
            intent = _read_move_in(message, intent, draft)
        loose = loose_tokens(message, intent, draft)
        reading = Reading(
            intent,
            tuple(draft.operations),
            language=_language(text, scanned, tokens),
            flats=message.flats.ids,
            missing_position=message.flats.missing_position,
            is_flat_unclear=message.flats.is_unclear,
            compounds=message.last(Kind.COMPOUND) or (),
            topics=message.topics,
            day=message.day.date if books and message.day and message.day.exact else None,
            at=message.at if books else None,
            months=message.months if intent is Intent.LEASE else None,
            asks=message.has(Kind.ASK),
            is_day_unclear=books and message.is_day_unclear,
            hours=message.hours if books else None,
            phone=message.last(Kind.PHONE),
            note=message.last(Kind.NOTE) or None,
            cancels=message.cancels if intent is Intent.CANCEL else None,
            unknown_place=draft.unknown_place,
            protected=message.has(Kind.PROTECTED),
            needs=message.needs,
            lapsed_needs=message.lapsed_needs,
            currencies=currencies_named(message.of(Kind.AMOUNT)) if draft.has_set("rent_max") else (),
            likely_place=_likely_place(text, message),
            unread=(*unread_spans(text, message.clauses, loose), *([overflow[:40] + "…"] if overflow else [])),
        )
        if intent is Intent.LEASE and message.period:
            reading = replace(reading, day=message.period[0], until=message.period[1])
        return Parse(reading, message.clauses, loose)

    def _last_message(self, context: Context) -> list[Clause]:
        text = context.recent[-1] if context.recent else ""
        tokens = rewrite(condense(tokenise(text, self.gazetteer, context), text), RULES, context)
        return cut_clauses(tokens, text, context)


def _is_a_word(place: Place) -> bool:
    """As a neighbourhood called Downtown is."""
    return place.kind == "neighbourhood" and place.name.lower() in common_lexicon()


def _read_move_in(message: Message, intent: Intent, draft: Draft) -> Intent:
    """Outside a booking, a date is the day to move in by, if the words around it say so."""
    for clause in message.clauses:
        for day in clause.of(Kind.DAY):
            is_move = clause.has(Kind.MOVE_IN) or (day.links & {"from", "by"} and intent is not Intent.QUESTION)
            if is_move and day.stance == "wanted" and clause.mood == "wish":
                draft.set("move_in_by", day.value.date, soft=day.soft)
            elif intent in (Intent.SEARCH, Intent.UNKNOWN):
                draft.unused.append(day)
    return Intent.SEARCH if draft.has_set("move_in_by") and intent is not Intent.WATCH else intent


def _likely_place(text: str, message: Message) -> str | None:
    for clause in (clause for clause in message.clauses if clause.mood == "wish" and not clause.has(Kind.WORK)):
        words = dropwhile(lambda word: "in" not in word.links, clause.of(Kind.UNKNOWN))
        if name := list(takewhile(lambda word: text[word.start].isupper(), words)):
            return text[name[0].start : name[-1].end]
    return None


def _language(text: str, scanned: Sequence[Token], tokens: Sequence[Token]) -> Language | None:
    """Renters of both languages write "ok", "5k" and names in Latin letters, so those say nothing."""
    is_one_strange_word = len(scanned) == 1 and scanned[0].kind is Kind.UNKNOWN
    names = [range(token.start, token.end) for token in tokens if _is_a_name(token) or is_one_strange_word]
    words = [word for word in split_words(normalise(text)) if word.text.isalpha()]
    said = [word.text for word in words if not any(word.start in name for name in names)]
    english = sum(word.isascii() and word not in _IN_EITHER_LANGUAGE for word in said)
    if english > sum(map(is_chinese, said)):
        return "en"
    return "zh" if any(is_chinese(word.text) for word in words) else None


def _is_a_name(token: Token) -> bool:
    """A flat is named by its id or title, but "the first one" is English."""
    if token.kind is Kind.FLAT:
        return all(isinstance(flat, str) for flat in token.value)
    return token.kind in (Kind.PLACE, Kind.NOTE)
