"""simcord's servers, channels and people, with the rules of Discord that it leaves out."""

import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import discord
import simcord
from simcord._clock import Clock
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType
from simcord.http import router
from simcord.http.routes import interactions

from labmates.adapters.discord.checks import PERMISSIONS

MAX_WEBHOOKS = 15
MAX_UPLOAD_BYTES = 10 * 2**20
_REFUSED_NAME = re.compile(r"discord|clyde|^(here|everyone)$|^.{81}", re.IGNORECASE)


class WallClock(Clock):
    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.elapsed)


class World(simcord.Env):
    """An environment that is never started, so its actors act without waiting for the bot."""

    def __init__(self):
        super().__init__(discord.Client(intents=discord.Intents(guilds=True)))
        self._message_states.add(self.bot._connection)
        self.backend = Backend(clock=WallClock())
        self.backend.bot_user.name = "labmates"
        self._nonces = {}

    async def _settle_internal(self, **_):
        pass

    @contextmanager
    def earlier(self, **duration):
        """Whatever happens in the block happened that long ago."""
        self.backend.clock.elapsed = -timedelta(**duration).total_seconds()
        try:
            yield
        finally:
            self.backend.clock.elapsed = 0

    def add_server(self, name, days_ago=30):
        """A server to which the bot was added by its own invite link."""
        with self.earlier(days=days_ago):
            guild = self.create_guild(name)
        role = guild.roles[self.backend.bot_user.name]
        self.backend.edit_role(guild.id, role.id, {"permissions": PERMISSIONS.value})
        return guild

    def deny(self, channel, *permissions):
        """Take these permissions, and no others, from the bot in one channel."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        self.backend.set_overwrite(channel.id, Overwrite(self.backend.bot_user.id, 1, deny=denied))

    def post_in_forum(self, forum, author, title, content, attachments=()):
        thread = self.backend.create_thread(forum.id, title, author.id, broadcast=False)
        files = self.backend.store_attachments(thread.id, attachments)
        first = self.backend.prepare_message(thread.id, author.id, content, attachments=files)
        self.backend.announce_thread_create(thread)
        return self.backend.commit_message(replace(first, id=thread.id))

    def request(self, method, path, body, params, files):
        """What Discord answers, or the `BackendError` with which it refuses."""
        if sum(len(file.fp.getvalue()) for file in files) > MAX_UPLOAD_BYTES:
            raise BackendError(413, 40005, "Request entity too large")
        route = (method, *path.strip("/").split("/"))
        self._refuse(route)

        def dispatch(**changed):
            options = {"json": body, "params": params | changed, "files": files}
            return router.dispatch(self.backend, method, path, **options)

        match route:
            case _, "webhooks", webhook, *_ if int(webhook) in self.backend.webhooks:
                return self._by_webhook(int(webhook), method, body, params, dispatch)
            case "POST", "channels", channel, "messages":
                return self._post(int(channel), body, dispatch)
            case "GET", "channels", _, "messages" if "after" in params:
                # The page next to `after`, where simcord gives the newest.
                page = dispatch(limit=10**6)[-int(params["limit"]) :]
                return [self._as_the_bot_sees(message) for message in page]
            case "POST", "channels", _, "threads" if "message" in body:
                return self._with_first_message_as_id(dispatch())
            case "DELETE", "webhooks", _, token, "messages", "@original":
                # simcord would take the next follow-up for an edit of the deleted "thinking…".
                self.backend.interaction_by_token(token).complete_deferred()
        return dispatch()

    def as_discord_sends(self, payload):
        """The payload with the fields that simcord omits."""
        if isinstance(payload, list):
            return [self.as_discord_sends(item) for item in payload]
        if not isinstance(payload, dict):
            return payload
        sent = {key: self.as_discord_sends(value) for key, value in payload.items()}
        author = self.backend.users.get(int(sent.get("webhook_id") or 0))
        if author and author.name == "labmates":
            sent["application_id"] = str(self.backend.application_id)
        if sent.get("managed") and "permissions" in sent:
            sent["tags"] = {"bot_id": str(self.backend.bot_user.id)}
        if "threads" in sent and "roles" in sent:
            sent["threads"] = [t for t in sent["threads"] if not t["thread_metadata"]["archived"]]
        return sent

    def _refuse(self, route):
        match route:
            case "POST", "channels", _, "messages", message, "threads":
                if int(message) in self.backend.channels:
                    raise BackendError(400, 160004, "A thread has already been created")
            case "POST", "channels", channel, "webhooks":
                present = [
                    w for w in self.backend.webhooks.values() if w.channel_id == int(channel)
                ]
                if len(present) >= MAX_WEBHOOKS:
                    raise BackendError(400, 30007, "Maximum number of webhooks reached (15)")
            case "PUT" | "PATCH" | "DELETE", "channels", channel, "messages", *_:
                thread = self.backend.get_channel(int(channel)).thread_metadata
                if thread and thread.archived:
                    raise BackendError(400, 50083, "Thread is archived")

    def _as_the_bot_sees(self, payload):
        message = self.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
        return serializers.message_payload(self.backend, message, for_user=self.backend.bot_user.id)

    def _post(self, channel, body, dispatch):
        self._reopen(channel)
        if not body.get("enforce_nonce"):
            return dispatch()
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = dispatch()
        return self._nonces[body["nonce"]]

    def _by_webhook(self, webhook_id, method, body, params, dispatch):
        webhook = self.backend.webhooks[webhook_id]
        target = self.backend.get_channel(int(params.get("thread_id", webhook.channel_id)))
        if webhook.channel_id not in (target.id, target.parent_id):
            raise BackendError(400, 10003, "Unknown Channel")
        if method == "POST":
            if target.type == ChannelType.FORUM:
                raise BackendError(400, 220001, "Webhooks posted to forum channels need a thread")
            if _REFUSED_NAME.search(body.get("username", "")):
                raise BackendError(400, 50035, "Invalid Form Body")
            self._reopen(target.id)
        # simcord knows no `thread_id`, nor that an application's own webhook may send buttons.
        with (
            patch.dict(self.backend.webhooks, {webhook_id: replace(webhook, channel_id=target.id)}),
            patch.object(interactions, "_incoming_webhook_body", lambda ctx: (ctx.body(), True)),
        ):
            return dispatch()

    def _reopen(self, channel):
        thread = self.backend.get_channel(channel).thread_metadata
        if thread and thread.locked:
            raise BackendError(403, 160005, "Thread is locked")
        if thread and thread.archived:
            self.backend.edit_channel(channel, {}, thread_metadata={"archived": False})

    def _with_first_message_as_id(self, thread):
        messages = self.backend.messages[int(thread["id"])]
        first = replace(messages.pop(int(thread["message"]["id"])), id=int(thread["id"]))
        messages[first.id] = first
        return thread | {"message": serializers.message_payload(self.backend, first)}
