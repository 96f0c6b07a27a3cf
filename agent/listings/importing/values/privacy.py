"""Finding phone numbers and e-mail addresses, so that renters and prompts never see them."""

import re

from agent.listings.importing.vocabulary import lexicon

MASK = "•••"
EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}\s?(?:[@＠]|[(\[]at[)\]])\s?[\w-]{1,63}(?:\.[\w-]{1,63})*\.[A-Za-z]{2,}", re.ASCII
)
_BARE_DIGITS = re.compile(r"\d(?:[ \xa0.\-–－/()（）]{0,3}\d){6,}")  # Several times quicker to rule out.
_DIGITS = re.compile(rf"[+＋(（]{{0,2}}{_BARE_DIGITS.pattern}")
_DATE = re.compile(r"(?<![\d./-])(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?!\d)")
# Round figures side by side are rents or sizes: 10000-12000, 1.200.000, 850 / 900 / 1100.
_FIGURES = re.compile(r"[1-9]\d{1,4}0(?:\s*[-–/]\s*[1-9]\d{1,4}0)+|[1-9]\d{0,2}(?:[. ]\d{3})*[. ]000|\d+\.\d+")
_NORTH_AMERICAN = re.compile(r"\d{3}-\d{3}-\d{4}")
_ZIP_PLUS_FOUR = re.compile(r"\d{5}-\d{4}")
_LOCAL = re.compile(r"(?:\d )?[2-9]\d\d-\d{4}|[2-9]\d{3}[- ]\d{4}")
_CUE_WITHIN = 16


def mask(text: str) -> str:
    if "@" in text or "＠" in text or "at)" in text or "at]" in text:
        text = EMAIL.sub(MASK, text)
    return _DIGITS.sub(_masked, text) if _BARE_DIGITS.search(text) else text


def is_phone(text: str) -> bool:
    """Whether a cell is surely a phone number. Ten bare digits could as well be an id."""
    if re.fullmatch(r"1[3-9]\d{9}", text):
        return True
    return not re.fullmatch(r"\d+(?:\.\d+)?", text) and _DIGITS.fullmatch(text) is not None and mask(text) == MASK


def _masked(match: re.Match[str]) -> str:
    run = match[0]
    digits = sum(map(str.isdigit, _DATE.sub("", run)))
    before = match.string[max(0, match.start() - _CUE_WITHIN) : match.start()]
    if digits < 7:
        return run
    if _NORTH_AMERICAN.search(run) or (run[0] in "+＋0" and digits >= 8):
        return MASK
    if _FIGURES.fullmatch(run) or _ZIP_PLUS_FOUR.fullmatch(run):
        return MASK if lexicon("values.calling").first(before[-8:]) else run
    return MASK if digits >= 9 or _LOCAL.fullmatch(run) or lexicon("values.calling").first(before) else run
