"""A local Slack: the Web API, Socket Mode and a browser page, on loopback. See docs/sandbox.md."""

from bot.sandbox.api.gateway import ApiCall
from bot.sandbox.driver import Sandbox
from bot.sandbox.errors import Refused
from bot.sandbox.faults import Fault
from bot.sandbox.seen import Button, Message, View
from bot.sandbox.sockets import Envelope
from bot.sandbox.workspace import File, Person, Timing

__all__ = [
    "ApiCall",
    "Button",
    "Envelope",
    "Fault",
    "File",
    "Message",
    "Person",
    "Refused",
    "Sandbox",
    "Timing",
    "View",
]
