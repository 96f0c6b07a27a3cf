"""From text to typed tokens, by longest match against the numerals, the vocabulary and the place names."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent.language.grammar.fair_housing import marked_words
from agent.language.grammar.flat_names import flat_names
from agent.language.grammar.gazetteer import Gazetteer, state_code
from agent.language.grammar.lexicon import Match, Meaning, common_lexicon
from agent.language.grammar.numerals import read_numerals
from agent.language.grammar.spelling import respell, same_sounding
from agent.language.grammar.tokens import Kind, Name, Token
from agent.language.grammar.vocabulary import read_table
from agent.language.grammar.words import Word, is_chinese, normalise, split_words
from agent.language.reading import Context

_LONGEST_GUESS = 3  # In words.
_NOUNS = (Kind.HINT, Kind.FEATURE, Kind.KEYWORD, Kind.HOME, Kind.FILLER)  # Their plurals need no entry.


def tokenise(text: str, gazetteer: Gazetteer, context: Context) -> list[Token]:
    """Every word of the text is in one token."""
    return list(_Scanner(text, gazetteer, context).scan())


def condense(scanned: Sequence[Token], text: str) -> list[Token]:
    """Fillers are left out, and each link is folded into the token after it. The last token is always a break."""
    tokens: list[Token] = []
    links: set[str] = set()
    for token in scanned:
        if token.kind is Kind.LINK:
            links.add(token.value)
        elif token.kind is Kind.NOTE:
            tokens.append(replace(token, value=text[token.end :].strip(" :：,，"), end=len(text)))
            break
        elif token.kind is Kind.FILLER and tokens and _is_refused(token, tokens[-1], text):
            tokens.append(replace(token, kind=Kind.UNKNOWN))
        elif token.kind not in (Kind.FILLER, Kind.HEDGE):
            is_spaced = bool(tokens) and _is_spaced(text, tokens[-1].end, token.start)
            is_alone = not token.text.isascii() and _stands_alone(text, token)
            marked = links or is_spaced or is_alone
            tokens.append(
                replace(token, links=frozenset(links), is_spaced=is_spaced, stands_alone=is_alone) if marked else token
            )
            links = set()
        elif "my" in links:  # It was "my sister", and what follows her is not the renter's.
            links = links - {"my"} | {"subject"}
    return [*tokens, Token(Kind.BREAK, "stop", "", len(text), len(text), frozenset(links))]


def _is_refused(word: Token, before: Token, text: str) -> bool:
    """The last word of 海淀 不要房东 is no filler: without it, the negation would fall on 海淀."""
    is_its_object = before.means(Kind.NOT, "either") and before.is_spaced and before.end == word.start < word.end - 1
    return is_its_object and not is_chinese(text[word.end : word.end + 1] or " ")


def _is_spaced(text: str, end: int, start: int) -> bool:
    """With Chinese on both sides. Beside a figure, a space may only be typography."""
    before, space, after = text[end - 1 : start + 1].partition(" ")
    return bool(space) and is_chinese(before[-1:] or " ") and is_chinese(after.lstrip()[:1] or " ")


def _stands_alone(text: str, token: Token) -> bool:
    return text[token.start - 1 : token.start] in ("", " ") and text[token.end : token.end + 1] in ("", " ", "的")


class _Scanner:
    def __init__(self, text: str, gazetteer: Gazetteer, context: Context) -> None:
        self._original = text
        self._text = normalise(text)
        self._gazetteer = gazetteer
        self._context = context
        flats = (*context.shown, context.focus) if context.focus else context.shown
        self._flats = flat_names(flats, gazetteer.lexicon, context.ids)
        self._words = [self._corrected(word) for word in split_words(self._text)]
        self._index_by_end = {word.end: index for index, word in enumerate(self._words)}

    def scan(self) -> Iterator[Token]:
        at, marked = 0, marked_words(self._words, self._gazetteer.lexicon)
        city = Name() if self._context.awaiting == "city" and len(self._words) == 1 else None
        while at < len(self._words):
            length, (kind, value) = (city and self._state_code(at, city)) or self._fitting(at)
            is_a_share = kind is Kind.RENTAL_TYPE and is_chinese(self._words[at].text)  # 合租 is still asked for.
            if not is_a_share and not marked.protected.isdisjoint(range(at, at + length)):
                kind, value = Kind.PROTECTED, None
            elif kind is Kind.UNKNOWN and at in marked.own:
                kind = Kind.FILLER
            words = self._words[at : at + length]
            yield Token(kind, value, " ".join(word.text for word in words), words[0].start, words[-1].end)
            city = value if kind is Kind.PLACE else city if words[0].text == "," else None
            at += length

    def _fitting(self, at: int) -> Match:
        """The longest match, unless it takes the first character of the next word, as 找房 would in 找房山的."""
        best = self._best(at)
        end = at + best.length
        if best.length > 1 and end < len(self._words) and self._tears_a_word(best, end):
            head = self._words[at : end - 1]
            for lexicon in (common_lexicon(), self._gazetteer.lexicon):
                if (shorter := lexicon.longest(head, 0)) and shorter.length == len(head):
                    return shorter
        return best

    def _tears_a_word(self, match: Match, end: int) -> bool:
        if not is_chinese(self._words[end].text):
            begins_bound = match.meaning.kind is Kind.BOUND_AFTER and self._best(end - 1).meaning.kind is Kind.BOUND
            is_before_sum = self._words[end].text in ("$", "to", "my", "budget") or any(self._numerals(end))
            is_before_than = self._words[end].text == "than" or (begins_bound and self._words[end].text == "then")
            name = self._gazetteer.lexicon.longest(self._words, end - 1)
            tears_a_name = (
                name is not None and name.length > 1 and match.meaning.kind is not Kind.PLACE
            )  # "the El Paso"
            return is_before_than or tears_a_name or (begins_bound and is_before_sum)  # "2 bed and under 1000"
        following = self._best(end - 1)
        is_name = following.meaning.kind is Kind.PLACE and not following.meaning.value.doubtful
        tears_a_name = is_name or following.meaning == (Kind.UNKNOWN, "phrase")  # 北京西 in 北京西二旗
        tears_a_field = following.meaning.kind is Kind.FIELD and match.meaning.kind is Kind.POINTER  # 那套房租多少
        return following.length > 1 and (tears_a_name or tears_a_field or self._best(end).meaning.kind is Kind.UNKNOWN)

    def _best(self, at: int) -> Match:
        """Among matches of one length, the first of these sources wins."""
        common = common_lexicon().longest(self._words, at)
        place = self._gazetteer.lexicon.longest(self._words, at)
        if common and place and common.length == place.length and self._is_name(at, common, place.meaning.value):
            common = None
        numerals = list(self._numerals(at))
        times = [match for match in numerals if match.meaning.kind is Kind.TIME]  # 一点 is also "a little".
        matches = [*times, common, place, self._flats.longest(self._words, at), *numerals]
        best = max(filter(None, matches), key=lambda match: match.length, default=None)
        if best and (best.length > 1 or best.meaning.kind in (Kind.BREAK, Kind.PLACE, Kind.AMOUNT, Kind.ORDINAL)):
            return best
        if not self._words[at].text.isalnum():
            is_emoji = unicodedata.category(self._words[at].text[0]) == "So"
            return best or Match(1, Meaning(Kind.BREAK, "pause") if is_emoji else Meaning(Kind.FILLER))
        guess = self._misspelt_place(at) or _misheard(self._words[at : at + 2])
        return guess or best or _singular(self._words[at]) or Match(1, Meaning(Kind.UNKNOWN))

    def _is_name(self, at: int, common: Match, name: Name) -> bool:
        """Whether everyday words stand for the city of that name, as in "Mountain View" or "in Park City"."""
        is_city = any(place.kind == "city" for place in name.places)
        word = self._words[at]
        is_marked = at > 0 and self._words[at - 1].text == "in" and self._original[word.start].isupper()
        return is_city and common.meaning.kind in (Kind.KEYWORD, Kind.FILLER) and (common.length > 1 or is_marked)

    def _numerals(self, at: int) -> Iterator[Match]:
        for end, meaning in read_numerals(self._text, self._words[at].start, self._context.now.date()):
            last = self._index_by_end.get(end - 1 if self._text[end - 1] == " " else end)
            if last is not None:
                yield Match(last - at + 1, meaning)

    def _misspelt_place(self, at: int) -> Match | None:
        for length in range(_LONGEST_GUESS, 0, -1):
            words = [word.text for word in self._words[at : at + length]]
            if len(words) < length or not all(map(str.isalpha, words)) or all(w in common_lexicon() for w in words):
                continue
            if length > 1 and any(self._numerals(at + length - 1)):  # The 房 三 of 江景房 三房 is not 房山.
                continue
            if name := self._gazetteer.guess(" ".join(words)):
                return Match(length, Meaning(Kind.PLACE, name))
        return None

    def _state_code(self, at: int, city: Name) -> Match | None:
        """After a city, "OR" is Oregon and "or" is not."""
        word = self._words[at]
        code = word.text.upper()
        capitals = self._original[word.start : word.end] == code and not self._original.isupper()
        fits = any(state_code(place.state) == code for place in city.places) and word.text not in ("in", "or")
        is_last = at == len(self._words) - 1 and word.text not in ("ok", "hi", "me")
        if code in read_table("places")["states"] and (
            capitals or fits or is_last or word.text not in common_lexicon()
        ):
            return Match(1, Meaning(Kind.PLACE, Name(state=code)))
        return None

    def _corrected(self, word: Word) -> Word:
        if not word.text.isascii() or word.text in common_lexicon() or self._gazetteer.lexicon.begins_with(word.text):
            return word
        if self._text.endswith("'s", word.start, word.end):
            return word._replace(text=word.text[:-1])
        return word._replace(text=respell(word.text))


def _misheard(pair: Sequence[Word]) -> Match | None:
    is_a_word = len(pair) == 2 and is_chinese(pair[0].text) and pair[0].end == pair[1].start
    meant = is_a_word and same_sounding(f"{pair[0].text} {pair[1].text}")
    return common_lexicon().longest(split_words(meant.replace(" ", "")), 0) if meant else None


def _singular(word: Word) -> Match | None:
    stem = word.text.removesuffix("ies") + "y" if word.text.endswith("ies") else word.text.removesuffix("s")
    match = common_lexicon().longest([word._replace(text=stem)], 0)
    return match if match and len(stem) > 3 and match.meaning.kind in _NOUNS else None
