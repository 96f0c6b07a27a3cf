"""What the nodes of a conversation share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypedDict

from sqlalchemy import Connection

from agent.actions import Action
from agent.approvals.request import Desk
from agent.graphs.answer import Answerer
from agent.graphs.memory import Memory
from agent.incoming import Directory
from agent.language.reading import Intent, Reader, Reading
from agent.listings.criteria import Criteria
from agent.listings.inventory import Inventory
from agent.listings.search import Results, Search
from agent.office import Office
from agent.outbox import Address
from agent.renters.profile import Profile
from agent.replies import Reply
from agent.wording import Wording

Effect = Callable[[Connection], Reply | None]
"""A write, which the service makes in the turn's one commit. If it returns a reply, that is the turn's reply."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    """The runtime context: who did what, and the means to answer. Identity comes from here alone."""

    sender: Address
    text: str
    action: Action | None
    connection: Connection  # For reading. Nodes write nothing.
    desk: Desk
    directory: Directory
    inventory: Inventory
    reader: Reader
    answerer: Answerer

    @property
    def office(self) -> Office:
        return self.desk.office

    @property
    def search(self) -> Search:
        return Search(self.connection, self.inventory, self.office.now().date())


@dataclass
class State:
    """Only `memory` reaches the checkpoint. The rest lasts for one turn."""

    memory: Memory = field(default_factory=Memory)
    profile: Profile = field(default_factory=Profile)
    reading: Reading = field(default_factory=lambda: Reading(Intent.UNKNOWN))
    before: Criteria = field(default_factory=Criteria)  # The criteria before this turn.
    carried: Criteria | None = None  # The preferences that this turn applied.
    dropped_budget: bool = False  # The search moved to a city with another currency.
    offset: int = 0
    results: Results | None = None
    when: str | None = None
    model_calls: int = 0  # Beyond the reading's.
    reply: Reply | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def say(self) -> Wording:
        return Wording(self.memory.language or "en")


class Update(TypedDict, total=False):
    memory: Memory
    profile: Profile
    reading: Reading
    before: Criteria
    carried: Criteria | None
    dropped_budget: bool
    offset: int
    results: Results
    when: str | None
    model_calls: int
    reply: Reply | None
    effects: tuple[Effect, ...]


Node = Callable[[State, Turn], Update]
