"""The answer graph: open questions."""

from dataclasses import dataclass

from agent.approvals.request import Desk
from agent.language.chat_model import ChatModel
from agent.storage.database import Database


@dataclass
class Answerer:
    database: Database
    desk: Desk
    model: ChatModel | None
