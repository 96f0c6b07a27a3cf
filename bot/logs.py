"""Logs as JSON lines, with no token and none of anyone's words."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

_SECRET = re.compile(r"\b(xox[a-z]-|xapp-|sk-|Bearer |ticket=)[\w.-]+")
# What our own code passes as `extra`.
FIELDS = ("reference", "job", "kind")


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("agent", "bot"):  # Below warnings, the libraries log whole payloads.
        logging.getLogger(ours).setLevel(level.upper())


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{name: getattr(record, name) for name in FIELDS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry["message"] = entry["message"].replace(str(error), "…") if str(error) else entry["message"]
            entry["error"] = _describe(error)
        return _SECRET.sub(r"\1…", json.dumps(entry, ensure_ascii=False))


def _describe(error: BaseException) -> dict[str, Any]:
    """Its type, its code and where it arose. Its own text is left out, since that may quote a message."""
    response = getattr(error, "response", None)
    code = response.get("error") if hasattr(response, "get") else next(iter(error.args), None)  # type: ignore[union-attr]
    is_a_code = isinstance(code, int) or (response is not None and isinstance(code, str))
    cause = error.__cause__
    return {
        "type": type(error).__name__,
        **({"code": code} if is_a_code else {}),
        "trace": [
            f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)
        ],
        **({"cause": _describe(cause)} if cause else {}),
    }
