"""Discord's HTTP API on loopback, with faults on demand."""

import asyncio
import io
import json
import os
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partialmethod
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import discord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.gateway import DiscordWebSocket, GatewayRatelimiter
from discord.state import ConnectionState
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError

from tests.fakes.discord.gateway import Gateway
from tests.fakes.discord.spec import violation
from tests.fakes.discord.world import World

TOKEN = "fake.discord.token"
_EVENT_TASKS = ("discord.py: on_", "CommandTree-invoker", "discord catch-up")
MESSAGE_CONTENT_FLAG = discord.ApplicationFlags.gateway_message_content_limited.flag


@contextmanager
def redirected(url, heartbeat_timeout=60):
    """Point discord.py at a fake, and spare it the waits that only the real Discord needs."""
    waits = {"guild_ready_timeout": 0, "heartbeat_timeout": heartbeat_timeout}
    with (
        patch.object(discord.http.Route, "BASE", f"{url}/api"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{url}/gateway")),
        patch.object(ConnectionState, "__init__", partialmethod(ConnectionState.__init__, **waits)),
        patch.object(discord.Client, "before_identify_hook", AsyncMock()),
        # `Gateway.delivered` asks for more heartbeats than the 110 a minute that it would send.
        patch.object(GatewayRatelimiter, "block", AsyncMock()),
    ):
        yield


@dataclass
class Fault:
    request: str
    """A pattern such as "POST /webhooks/*"."""
    status: int | None
    """None holds the request until it is released."""
    code: int = 0
    times: int = 1
    lands: bool = False
    """Whether the request takes effect all the same."""
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)


class FakeDiscord:
    """While it is entered, discord.py in this process talks to it."""

    def __init__(self, heartbeat_seconds=30):
        self.token = TOKEN
        self.reads_messages = True
        self.heartbeat_seconds = heartbeat_seconds
        self.world = World()
        self.gateway = Gateway(self)
        self.requests = []
        """Each as its method and path."""
        self._faults = []
        self._violations = []

    async def __aenter__(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn{path:.*}", self._file)
        app.router.add_route("*", "/api{path:.*}", self._api)
        self._server = TestServer(app)
        await self._server.start_server(shutdown_timeout=0.1)
        self.url = str(self._server.make_url(""))
        self._redirection = redirected(self.url, heartbeat_timeout=2 * self.heartbeat_seconds)
        self._redirection.__enter__()
        return self

    async def __aexit__(self, *error):
        self._redirection.__exit__(None, None, None)
        await self._server.close()
        assert not self._violations

    @property
    def launch(self):
        """Arguments with which `tests.process` runs a `labmates` that talks to this fake."""
        paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
        return {
            "module": __package__,
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "FAKE_DISCORD_URL": self.url,
            "DISCORD_TOKEN": TOKEN,
        }

    def fail(self, request, status, **options):
        self._faults.append(Fault(request, status, **options))
        return self._faults[-1]

    def hold(self, request, **options):
        return self.fail(request, None, **options)

    async def handed_over(self):
        """Wait until a bot in this process has passed every event so far to its listener."""
        await self.gateway.delivered()
        while busy := [t for t in asyncio.all_tasks() if t.get_name().startswith(_EVENT_TASKS)]:
            await asyncio.wait(busy)

    def count(self, request):
        return sum(fnmatch(made, request) for made in self.requests)

    def encoded(self, payload):
        return json.dumps(self.world.as_discord_sends(payload)).replace(CDN_BASE, f"{self.url}/cdn")

    async def _file(self, request):
        if "Authorization" in request.headers:
            self._violations.append("The token went along with a download.")
        content = self.world.backend.cdn.get(CDN_BASE + request.match_info["path"])
        return web.Response(body=content, status=404 if content is None else 200)

    async def _api(self, request):
        line = f"{request.method} {request.match_info['path']}"
        self.requests.append(line)
        body, files = await _read(request)
        fault = next((f for f in self._faults if f.times and fnmatch(line, f.request)), None)
        if not fault:
            return self._answer(request, body, files)
        fault.times -= 1
        answer = self._answer(request, body, files) if fault.lands else None
        fault.reached.set()
        if fault.status:
            failure = {"code": fault.code, "message": "Injected", "retry_after": 0.05}
            return self._json(failure, fault.status)
        await fault.released.wait()
        return self._answer(request, body, files) if answer is None else answer

    def _answer(self, request, body, files):
        method, path = request.method, request.match_info["path"]
        by_own_token = path.startswith(("/webhooks/", "/interactions/"))
        if not by_own_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return self._json({"code": 0, "message": "401: Unauthorized"}, 401)
        if found := violation(method, path, body):
            self._violations.append(found)
        try:
            payload = self.world.request(method, path, body, dict(request.query), files)
        except BackendError as error:
            if error.status == 501:
                self._violations.append(error.message)
            return self._json(error.to_json(), error.status)
        if path == "/oauth2/applications/@me":
            payload["flags"] = MESSAGE_CONTENT_FLAG * self.reads_messages
        return web.Response(status=204) if payload is None else self._json(payload)

    def _json(self, payload, status=200):
        # discord.py takes a 429 without "Via" for a ban, and wants no charset in the type.
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(body=self.encoded(payload).encode(), status=status, headers=headers)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if await request.read() else None), []
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    described = (body.get("message") or body.get("data") or body)["attachments"]
    files = []
    for upload, about in zip(form.values(), described, strict=True):
        with upload.file:
            content = io.BytesIO(upload.file.read())
        description = about.get("description")
        files.append(SimpleNamespace(fp=content, filename=upload.filename, description=description))
    return body, files
