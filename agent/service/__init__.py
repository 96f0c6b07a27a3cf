"""The way in for `bot`. It owns the transactions."""

from agent.service.errand import Answer
from agent.service.service import Service

__all__ = ["Answer", "Service"]
