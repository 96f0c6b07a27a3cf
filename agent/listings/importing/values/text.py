"""Text without what scrapers leave in it."""

import html
import re

_BREAK = re.compile(r"<br\s*/?>|</p>|</li>|\r\n?", re.IGNORECASE)
_TAG = re.compile(r"</?(?:p|b|i|u|a|ul|ol|li|div|span|strong|em|h\d)\b[^<>]*>", re.IGNORECASE)
# Only whole entities: `html.unescape` alone would make a ® of the "&reg" in "quiet&regal".
_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z]{2,8}|#\d{2,5});")


def without_html(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    return _TAG.sub("", _BREAK.sub("\n", text)).strip()


def one_line(text: str) -> str:
    return " ".join(without_html(text).split())
