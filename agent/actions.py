"""What buttons do.

An action is written `verb:argument`. That text sits in messages that outlive releases, so a verb is never renamed.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class Verb(StrEnum):
    # In a conversation
    SAY = "say"  # text, taken as if typed
    SEARCH = "search"  # offset:criteria as JSON
    DETAILS = "details"  # listing id
    BOOK = "book"  # listing id
    SLOT = "slot"  # Unix time:listing id
    RENT = "rent"  # listing id
    MOVE_IN = "move_in"  # date:listing id
    TERM = "term"  # date+months:listing id
    MOVE = "move"  # booking id[:Unix time]
    END = "end"  # booking id[:date]
    CANCEL = "cancel"  # booking id
    WATCH = "watch"  # criteria as JSON
    UNWATCH = "unwatch"  # saved search id
    FORGET = "forget"
    ERASE = "confirm_erase"
    PERSON = "person"
    ANSWER = "answer"  # staff thread, or nothing to decline

    # By a renter, on a request of their own, named by its id
    CONFIRM = "confirm"
    DISCARD = "discard"
    WITHDRAW = "withdraw"
    ACCEPT = "confirm_offer"

    # By staff, on a request
    APPROVE = "approve"
    REJECT = "reject"
    REASON = "reason"
    PROPOSE = "propose"
    MESSAGE = "message"
    CONTACT = "contact"  # Like MESSAGE, for a renter with no request: their user id

    # By staff: each does what `/house <verb> <argument>` does
    UNDO = "undo"
    REVISE = "revise"
    SQL = "sql"


RENTERS_REQUEST_VERBS = frozenset({Verb.CONFIRM, Verb.DISCARD, Verb.WITHDRAW, Verb.ACCEPT})
FORM_VERBS = frozenset({Verb.REASON, Verb.PROPOSE, Verb.MESSAGE, Verb.CONTACT})
"""The button opens a form, and the action happens when that is sent."""
COMMAND_VERBS = frozenset({Verb.UNDO, Verb.REVISE, Verb.SQL})
STAFF_VERBS = FORM_VERBS | COMMAND_VERBS | {Verb.APPROVE, Verb.REJECT}


@dataclass(frozen=True)
class Action:
    verb: Verb
    argument: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError for a verb that is not ours."""
        verb, _, argument = text.partition(":")
        return cls(Verb(verb), argument)

    def __str__(self) -> str:
        return f"{self.verb}:{self.argument}" if self.argument else self.verb.value
