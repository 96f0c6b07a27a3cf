"""The way in for `bot`. It owns the transactions."""

from agent.service.errand import Answer
from agent.service.service import Load, Service

__all__ = ["Answer", "Load", "Service"]
