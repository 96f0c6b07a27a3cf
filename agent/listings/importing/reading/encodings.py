"""From bytes to text."""

import codecs
import re

from charset_normalizer import from_bytes

from agent.listings.importing.report import ImportRefused, Remark, remark

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LEGACY = ["gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1250", "cp1252", "cp1253", "cp1254", "cp1256", "cp874"]
_PROBE_BYTES = 2**20
# Statistics are unsure of a short file, but a Chinese list of flats has some of these and a wrong reading has none.
_HOUSING_CHARACTERS = re.compile("[室厅廳租房元区區层層楼樓京海市路南北]")
# In Latin script an accented letter stands between plain ones. Other scripts come in runs.
_RUN = re.compile(rb"[\x80-\xff]{3,}|(?:[\x81-\x9f][\x40-\xfc]){2,}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_DAMAGE = "\ufffd"


def decode(content: bytes, encoding: str | None) -> tuple[str, list[Remark]]:
    """The text, and what the report should say of how it was read."""
    chosen = encoding or _detect(content)
    notes = [] if encoding or chosen.startswith("utf") else [remark("encoding", encoding=chosen)]
    try:
        text = content.decode(chosen)
    except LookupError as error:
        raise ImportRefused("unknown_encoding", encoding=chosen) from error
    except UnicodeError:
        text = content.decode(chosen, errors="replace")
        line = text.count("\n", 0, text.find(_DAMAGE)) + 1
        notes.append(remark("damaged_text", count=text.count(_DAMAGE), encoding=chosen, line=line))
    start = text[:4096]
    if len(_CONTROL.findall(start)) > max(2, len(start) // 50):
        raise ImportRefused("not_a_table")
    return text.removeprefix("\ufeff").removesuffix("\x1a"), notes


def _detect(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[0:4096:2], content[1:4096:2]
    if abs(even.count(0) - odd.count(0)) > len(even) / 10:
        return "utf-16-be" if even.count(0) > odd.count(0) else "utf-16-le"
    first = _HIGH_BYTE.search(content)
    if first is None:
        return "utf-8"
    probe = content[max(0, first.start() - 200) : first.start() + _PROBE_BYTES]
    return "utf-8" if _is_mostly(probe, "utf-8") else _detect_legacy(probe)


def _detect_legacy(probe: bytes) -> str:
    if sum(map(len, _RUN.findall(probe))) < len(_HIGH_BYTE.findall(probe)) / 3:
        return _detect_western(probe)
    for encoding in ("gb18030", "cp932", "cp950"):
        if _is_mostly(probe, encoding) and _reads_as_housing(probe.decode(encoding, errors="replace")):
            return encoding
    best = from_bytes(probe[: probe.rfind(b"\n") + 1] or probe, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"


def _detect_western(probe: bytes) -> str:
    """Windows has punctuation where the Mac and DOS have their commonest accented letters."""
    inside_words = re.findall(rb"[A-Za-z]([\x80-\xff])(?=[a-z])", probe)
    odd = sum(byte[0] < 0xA0 and byte not in b"\x85\x92\x96\x97\x9a\x9c\x9e" for byte in inside_words)
    if odd <= len(inside_words) / 4:
        # Polish ł, ą and ż are signs such as ³ in the West, which no word has inside it.
        return "cp1250" if re.search(rb"[a-z][\xb3\xb9\xbf][a-z]|\d ?z\xb3", probe) else "cp1252"
    return max(("mac_roman", "cp850"), key=lambda name: sum(letter in "äöüéèãñ" for letter in probe.decode(name)))


def _is_mostly(probe: bytes, encoding: str) -> bool:
    """Whether it decodes, apart from the odd character that was cut in two."""
    text = codecs.getincrementaldecoder(encoding)("replace").decode(probe)
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return beyond_ascii > 0 and text.count(_DAMAGE) <= beyond_ascii / 10


def _reads_as_housing(text: str) -> bool:
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return len(_HOUSING_CHARACTERS.findall(text)) > beyond_ascii / 50
