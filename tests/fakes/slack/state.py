"""What the workspace holds."""

import itertools
import time
from dataclasses import dataclass, field

from labmates.adapters.slack.manifest import manifest

TEAM = "T0LAB"
BOT = "U0BOT"
BOT_ID = "B0BOT"
BOT_TOKEN = "xoxb-fake"
APP_TOKEN = "xapp-fake"


class ApiError(Exception):
    def __init__(self, code, **details):
        self.reply = {"ok": False, "error": code, **details}


@dataclass
class Conversation:
    id: str
    name: str
    kind: str  # channel, group, im or mpim
    members: set[str]
    messages: dict[str, dict] = field(default_factory=dict)
    archived: bool = False

    def replies(self, thread):
        return [m for m in self.messages.values() if m.get("thread_ts") == thread != m["ts"]]


class State:
    def __init__(self, emit):
        self.emit = emit
        self.url = ""
        self.manifest = manifest()
        self.scopes = set(self.manifest["oauth_config"]["scopes"]["bot"])
        self.paid = True
        self.users = {BOT: {"id": BOT, "team_id": TEAM, "name": "labmates", "is_bot": True}}
        self.channels: dict[str, Conversation] = {}
        self.groups = []
        self.files = {}
        self.contents = {}
        self.triggers = {}
        self.trigger_seconds = 3
        self.ephemerals = []
        self.modals = []
        self.homes = {}
        self.shown = []
        """Every post and ephemeral message of the app's, in order, with its channel."""
        self._numbers = itertools.count(1)
        self._last_ts = 0

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):08d}"

    def new_ts(self, age=0):
        self._last_ts = max(self._last_ts + 1, time.time_ns() // 1_000)
        micros = self._last_ts - int(age * 1e6)
        return f"{micros // 10**6}.{micros % 10**6:06d}"

    def new_trigger(self, user):
        trigger = f"{self.new_ts()}.{self.new_id('')}"
        self.triggers[trigger] = {"user": user, "until": time.monotonic() + self.trigger_seconds}
        return trigger

    def new_channel(self, name, kind, members):
        channel = Conversation(self.new_id("D" if kind == "im" else "C"), name, kind, set(members))
        self.channels[channel.id] = channel
        return channel

    def direct(self, user):
        found = (c for c in self.channels.values() if c.kind == "im" and c.members == {user, BOT})
        return next(found, None) or self.new_channel("", "im", {user, BOT})

    def new_file(self, name, content):
        file = self.new_id("F")
        self.contents[file] = content
        self.files[file] = {
            "id": file,
            "name": name,
            "title": name,
            "size": len(content),
            "mode": "hosted",
            "is_external": False,
            "url_private_download": f"{self.url}files/{file}",
        }
        return self.files[file]

    def add(self, channel, thread=None, age=0, **fields):
        message = {"type": "message", "ts": self.new_ts(age), **fields}
        if thread:
            message["thread_ts"] = thread
            root = channel.messages[thread]
            count = root.get("reply_count", 0) + 1
            root.update(thread_ts=thread, reply_count=count, latest_reply=message["ts"])
        channel.messages[message["ts"]] = message
        self.announce(channel, **message)
        return message

    def remove(self, channel, ts):
        previous = channel.messages[ts]
        if channel.replies(ts):
            kept = {k: previous[k] for k in ("ts", "thread_ts", "reply_count", "latest_reply")}
            stub = {
                "subtype": "tombstone",
                "user": "USLACKBOT",
                "text": "This message was deleted.",
            }
            self.change(channel, {"type": "message", **kept, **stub})
        else:
            del channel.messages[ts]
            self.announce(
                channel, subtype="message_deleted", deleted_ts=ts, previous_message=previous
            )

    def change(self, channel, message):
        previous, channel.messages[message["ts"]] = channel.messages[message["ts"]], message
        self.announce(
            channel, subtype="message_changed", message=message, previous_message=previous
        )

    def react(self, channel, ts, user, name, added):
        reactions = channel.messages[ts].setdefault("reactions", [])
        entry = {"name": name, "users": [user], "count": 1}
        if (entry in reactions) == added:
            raise ApiError("already_reacted" if added else "no_reaction")
        (reactions.append if added else reactions.remove)(entry)
        kind = "reaction_added" if added else "reaction_removed"
        item = {"type": "message", "channel": channel.id, "ts": ts}
        self.event(kind, {"type": kind, "user": user, "reaction": name, "item": item})

    def announce(self, channel, **fields):
        if BOT in channel.members:
            event = {"type": "message", "ts": self.new_ts(), **fields}
            kind = {"channel": "channels", "group": "groups"}.get(channel.kind, channel.kind)
            self.event(
                f"message.{kind}", event | {"channel": channel.id, "channel_type": channel.kind}
            )

    def event(self, subscription, event):
        if subscription in self.manifest["settings"]["event_subscriptions"]["bot_events"]:
            payload = {
                "type": "event_callback",
                "team_id": TEAM,
                "event_id": self.new_id("Ev"),
                "event": {"event_ts": self.new_ts(), **event},
                "authorizations": [{"team_id": TEAM, "user_id": BOT, "is_bot": True}],
            }
            self.emit("events_api", payload)
