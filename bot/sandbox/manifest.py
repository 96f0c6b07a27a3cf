"""What an app's manifest allows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

EVENT_SCOPES = {"message.im": "im:history", "message.groups": "groups:history"}


@dataclass(frozen=True)
class Manifest:
    name: str
    description: str
    scopes: tuple[str, ...]
    events: frozenset[str]
    commands: Mapping[str, Mapping[str, Any]]
    has_home: bool
    takes_messages: bool
    is_interactive: bool

    @classmethod
    def read(cls, manifest: Mapping[str, Any]) -> Self:
        """Read a parsed manifest. An event or a command whose scope is missing counts as not asked for."""
        display = manifest.get("display_information", {})
        features = manifest.get("features", {})
        settings = manifest.get("settings", {})
        tabs = features.get("app_home", {})
        scopes = tuple(manifest.get("oauth_config", {}).get("scopes", {}).get("bot", ()))
        events = settings.get("event_subscriptions", {}).get("bot_events", ())
        commands = features.get("slash_commands", ()) if "commands" in scopes else ()
        read_only = tabs.get("messages_tab_read_only_enabled", True)
        return cls(
            name=features.get("bot_user", {}).get("display_name") or display.get("name", "App"),
            description=display.get("description", ""),
            scopes=scopes,
            events=frozenset(event for event in events if event not in EVENT_SCOPES or EVENT_SCOPES[event] in scopes),
            commands={command["command"]: command for command in commands},
            has_home=tabs.get("home_tab_enabled", False),
            takes_messages=tabs.get("messages_tab_enabled", True) and not read_only,
            is_interactive=settings.get("interactivity", {}).get("is_enabled", False),
        )
