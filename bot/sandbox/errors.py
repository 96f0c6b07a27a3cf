"""The two ways in which Slack says no."""

from collections.abc import Sequence


class SlackError(Exception):
    """What the Web API tells an app: an error code, perhaps with reasons and further fields."""

    def __init__(self, code: str, reasons: Sequence[str] = (), **fields: str) -> None:
        super().__init__("; ".join([code, *reasons]))
        self.code = code
        self.body: dict[str, object] = {"ok": False, "error": code, **fields}
        if reasons:
            self.body["errors"] = list(reasons)
            self.body["response_metadata"] = {"messages": [f"[ERROR] {reason}" for reason in reasons]}


class Refused(Exception):
    """A person tried something that Slack's own client would not let them do."""
