"""Putting a booking together: ask only for what is missing, then show a draft to confirm."""

from agent.graphs.booking.nodes import add_to_request, book, settle_plan
from agent.graphs.booking.plans import KINDS

__all__ = ["KINDS", "add_to_request", "book", "settle_plan"]
