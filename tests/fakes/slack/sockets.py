"""Slack as several workers meet it."""

import asyncio
import random
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.fakes.slack.server import FakeSlack


class SharedSlack(FakeSlack):
    """Each envelope goes to any one socket, and to another if that one closes unanswered."""

    def __init__(self, doubled=0.0):
        super().__init__()
        self.sockets = []
        self.only = None
        """The index of the socket that gets everything, if a test chooses."""
        self._doubled = doubled
        self._dice = random.Random(0)

    def emit(self, kind, payload):
        for _ in range(1 + (self._dice.random() < self._doubled)):
            self._send({"type": kind, "envelope_id": self.state.new_id("E"), "payload": payload})

    def _send(self, envelope):
        if self.sockets:
            chosen = (
                self._dice.choice(self.sockets) if self.only is None else self.sockets[self.only]
            )
            outbox, unanswered = chosen
            unanswered[envelope["envelope_id"]] = envelope
            outbox.put_nowait(envelope)

    async def _serve_socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(line := (outbox := asyncio.Queue(), unanswered := {}))
        outbox.put_nowait({"type": "hello", "num_connections": len(self.sockets)})

        async def send():
            with suppress(ConnectionError):
                while True:
                    await socket.send_json(await outbox.get())

        sender = asyncio.create_task(send())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    unanswered.pop(frame.json()["envelope_id"], None)
        finally:
            sender.cancel()
            self.sockets.remove(line)
            self.only = None
            for envelope in unanswered.values():
                self._send(envelope)
        return socket
