"""Discord's gateway: sessions that can be resumed, and sockets that can fail."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import web
from simcord.backend import serializers
from simcord.intents import required_intent

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Link:
    """One socket, and what is waiting to be written to it."""

    socket: web.WebSocketResponse
    transport: asyncio.Transport
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)
    silent: bool = False
    seen: int = 0

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                if not self.silent:
                    await self.socket.send_str(frame)


class Gateway:
    def __init__(self, fake):
        self.sessions = 0
        self.resumptions = 0
        self.twice = False
        """Whether every event is delivered twice."""
        self._fake = fake
        self._link = None
        self._intents = None
        self._frames = []
        fake.world.backend.subscribers.append(self._on_event)

    @property
    def connected(self):
        return self._link is not None

    def drop(self, *, resumable=True):
        """Cut the socket. What follows is replayed only if the session can be resumed."""
        link, self._link = self._link, None
        link.transport.abort()
        if not resumable:
            self._intents = None

    def fall_silent(self):
        """Keep the socket open, and send nothing more on it."""
        self._link.silent = True
        self._link = None

    async def close(self, code):
        await self._link.socket.close(code=code)

    async def delivered(self):
        """Wait until the bot has read every event so far: a heartbeat holds the last one read."""
        while self._link and self._link.seen < len(self._frames):
            self._link.send(HEARTBEAT)
            await asyncio.sleep(0.005)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        link = Link(socket, request.transport)
        writer = asyncio.create_task(link.write())
        link.send(HELLO, {"heartbeat_interval": self._fake.heartbeat_seconds * 1000})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._on_frame(link, **frame.json())
        finally:
            writer.cancel()
            if self._link is link:
                self._link = None
        return socket

    async def _on_frame(self, link, op, d):
        if op == HEARTBEAT:
            link.seen = d or 0
            link.send(HEARTBEAT_ACK)
        elif d["token"] != self._fake.token:
            await link.socket.close(code=4004)
        elif op == RESUME:
            self._resume(link, d)
        elif op == IDENTIFY:
            intents = discord.Intents._from_value(d["intents"])
            if intents.members or intents.presences or not self._fake.reads_messages:
                await link.socket.close(code=4014)
            else:
                self._identify(link, intents)

    def _identify(self, link, intents):
        backend = self._fake.world.backend
        self.sessions += 1
        self._link, self._intents, self._frames = link, intents, []
        # Whole servers come along, so that discord.py need not wait for stragglers.
        guilds = [serializers.guild_create_payload(backend, g) for g in backend.guilds.values()]
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [self._without_members(guild) for guild in guilds],
            "session_id": str(self.sessions),
            "resume_gateway_url": self._fake.url + "/gateway",
        }
        self._dispatch("READY", ready)

    def _resume(self, link, wanted):
        if not self._intents or wanted["session_id"] != str(self.sessions):
            link.send(INVALID_SESSION, False)
            return
        self.resumptions += 1
        self._link = link
        for frame in self._frames[wanted["seq"] :]:
            link.outbox.put_nowait(frame)
        self._dispatch("RESUMED", {})

    def _on_event(self, event, payload):
        needed = required_intent(event, payload)
        if not self._intents or (needed and not getattr(self._intents, needed)):
            return
        if event == "GUILD_CREATE":
            payload = self._without_members(payload)
            del payload["unavailable"]  # Which is how Discord tells that the bot was just added.
        for _ in range(1 + self.twice):
            self._dispatch(event, payload)

    def _without_members(self, guild):
        own_id = str(self._fake.world.backend.bot_user.id)
        return guild | {"members": [m for m in guild["members"] if m["user"]["id"] == own_id]}

    def _dispatch(self, event, payload):
        frame = {"op": DISPATCH, "t": event, "s": len(self._frames) + 1, "d": payload}
        self._frames.append(self._fake.encoded(frame))
        if self._link:
            self._link.outbox.put_nowait(self._frames[-1])
