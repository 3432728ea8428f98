"""The Slack app's manifest. `python -m labmates.adapters.slack.manifest` prints it."""

import json
import sys
from functools import cache
from typing import Any
from urllib.parse import quote

from labmates.bot.chat import CommandEntry
from labmates.bot.commands import CommandTable
from labmates.bot.events import BOT_HANDLE
from labmates.bot.feature import all_features

SCOPES = (
    "channels:history",
    "channels:read",
    "chat:write",
    "chat:write.customize",
    "commands",
    "files:read",
    "files:write",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "mpim:history",
    "mpim:read",
    "reactions:read",
    "reactions:write",
    "users:read",
)
OPTIONAL_SCOPES = ("usergroups:read", "usergroups:write")
"""Without these, handles work but do not autocomplete."""
_EVENTS = (
    "app_home_opened",
    "channel_left",
    "group_left",
    "member_joined_channel",
    # Not app_mention, which would report a mention a second time.
    "message.channels",
    "message.groups",
    "message.im",
    "message.mpim",
    "reaction_added",
    "reaction_removed",
)


def manifest() -> dict[str, Any]:
    """Everything that Slack needs to create the app."""
    return {
        "display_information": {
            "name": BOT_HANDLE,
            "description": "A panel of AI colleagues for your research group.",
        },
        "features": _features(),
        "oauth_config": {"scopes": {"bot": [*SCOPES, *OPTIONAL_SCOPES]}},
        "settings": {
            "event_subscriptions": {"bot_events": list(_EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "token_rotation_enabled": False,
        },
    }


def create_app_link() -> str:
    """Slack's page for a new app, with the manifest filled in."""
    filled = quote(json.dumps(manifest(), separators=(",", ":")), safe="")
    return f"https://api.slack.com/apps?new_app=1&manifest_json={filled}"


@cache
def commands() -> list[CommandEntry]:
    """Those that can follow `/labmates`."""
    return CommandTable(command for it in all_features() for command in it.commands).entries()


def _features() -> dict[str, Any]:
    slash_command = {
        "command": f"/{BOT_HANDLE}",
        "description": "Run a labmates command",
        "usage_hint": "help",
        "should_escape": True,
    }
    shortcuts = [
        {"type": "message", "callback_id": it.name, "name": it.shortcut, "description": it.summary}
        for it in commands()
        if it.shortcut
    ]
    return {
        "app_home": {
            "home_tab_enabled": True,
            "messages_tab_enabled": True,
            "messages_tab_read_only_enabled": False,
        },
        "bot_user": {"display_name": BOT_HANDLE, "always_online": True},
        "slash_commands": [slash_command],
        "shortcuts": shortcuts,
    }


if __name__ == "__main__":
    sys.stdout.write(json.dumps(manifest(), indent=2) + "\n")
