"""The workspace's HTTP and WebSocket endpoints, and the faults that they can be given."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.fakes.slack import rules
from tests.fakes.slack.methods import Methods
from tests.fakes.slack.people import Person
from tests.fakes.slack.state import APP_TOKEN, BOT, BOT_TOKEN, ApiError, State

_OUR_FAULT = {
    "invalid_blocks",
    "invalid_arguments",
    "msg_blocks_too_long",
    "msg_too_long",
    "no_text",
}


@dataclass
class Fault:
    outcome: int | str
    """An HTTP status, an error's name, "drop" the connection, or "hang" until released."""
    after: bool
    """Whether the call takes effect first."""
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)


class FakeSlack:
    """Leaving the `async with` fails if a request was malformed, would ping, or would unfurl."""

    def __init__(self):
        self.state = State(self.emit)
        self.methods = Methods(self.state)
        self.calls = []
        self.envelopes = []
        self.unacknowledged = set()
        self.violations = []
        self.connections = 0
        self._faults = defaultdict(deque)
        self._injected = []
        self._responses = {}
        self._socket = None
        self._outbox = None
        self._answers_pings = True

    async def __aenter__(self):
        app = web.Application(client_max_size=100_000_000)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_get("/socket", self._serve_socket)
        app.router.add_get("/files/{file}", self._download)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_post("/respond/{channel}/{user}/{trigger}", self._respond)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1_024).start()
        self.state.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/"
        self.api_url = self.state.url + "api/"
        return self

    async def __aexit__(self, *_):
        for fault in self._injected:
            fault.released.set()
        await self._runner.cleanup()
        assert not self.violations

    @property
    def environment(self):
        tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        return {**tokens, "LABMATES_SLACK_API_URL": self.api_url}

    def person(self, name, **account):
        return Person(self.state, name, **account)

    def channel(self, name, kind="channel", with_bot=True):
        return self.state.new_channel(name, kind, {BOT} if with_bot else ())

    def fail(self, method, outcome, after=False):
        """Spoil the next call of a method."""
        self._injected.append(Fault(outcome, after))
        self._faults[method].append(self._injected[-1])
        return self._injected[-1]

    def called(self, method):
        return [arguments for name, arguments in self.calls if name == method]

    @property
    def listening(self):
        return self._outbox is not None

    def emit(self, kind, payload):
        """Send an envelope. With no socket it is lost, as it is once Slack's retries have ended."""
        envelope = {"type": kind, "envelope_id": self.state.new_id("E"), "payload": payload}
        self.envelopes.append(json.loads(json.dumps(envelope)))
        if self.listening:
            self.unacknowledged.add(envelope["envelope_id"])
            self._outbox.put_nowait(self.envelopes[-1])

    def deliver_again(self, envelope):
        self.emit(envelope["type"], envelope["payload"])

    def ask_to_reconnect(self):
        self._outbox.put_nowait({"type": "disconnect", "reason": "refresh_requested"})

    def drop_socket(self):
        self._outbox = None
        self._socket.abort()

    def silence_socket(self, answers_pings):
        self._outbox, self._answers_pings = None, answers_pings

    async def _serve_socket(self, request):
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        self.connections += 1
        self._socket, self._answers_pings = request.transport, True
        self._outbox = outbox = asyncio.Queue()
        self.unacknowledged.clear()
        outbox.put_nowait({"type": "hello", "num_connections": 1})
        sender = asyncio.create_task(_send_all(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self.unacknowledged.discard(frame.json()["envelope_id"])
                elif frame.type is WSMsgType.PING and self._answers_pings:
                    await socket.pong(frame.data)
        except ConnectionError:
            pass
        finally:
            sender.cancel()
            self._outbox = None if self._outbox is outbox else self._outbox
        return socket

    async def _api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json" and request.can_read_body
        arguments = {**request.query, **await (request.json() if is_json else request.post())}
        token = arguments.pop("token", None) or _bearer(request)
        self.calls.append((method, arguments))
        self._inspect(method, arguments)
        fault = self._faults[method].popleft() if self._faults[method] else None
        reply = self._answer(method, token, arguments) if not fault or fault.after else None
        if fault:
            return await _spoiled(request, fault)
        return web.json_response(reply, headers={"x-oauth-scopes": ",".join(self.state.scopes)})

    def _inspect(self, method, arguments):
        self.violations += rules.departures_from_spec(method, arguments)
        self.violations += [f"{method} pings {ping}" for ping in rules.pings(arguments)]
        unfurls = arguments.get("unfurl_links", True) or arguments.get("unfurl_media", True)
        if method == "chat.postMessage" and unfurls:
            self.violations.append("A post's links would unfurl")

    def _answer(self, method, token, arguments):
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            return ApiError("invalid_auth").reply
        try:
            return {"ok": True, **self.methods.call(method, arguments)}
        except ApiError as error:
            if error.reply["error"] in _OUR_FAULT:
                self.violations.append(f"{method}: {error.reply['error']}")
            return error.reply

    async def _download(self, request):
        if _bearer(request) != BOT_TOKEN or "files:read" not in self.state.scopes:
            raise web.HTTPFound("/sign-in")
        if request.match_info["file"] not in self.state.contents:
            raise web.HTTPNotFound
        return web.Response(body=self.state.contents[request.match_info["file"]])

    async def _upload(self, request):
        self.state.contents[request.match_info["file"]] = await request.read()
        return web.Response(text="OK")

    async def _respond(self, request):
        post = await request.json()
        if post.get("delete_original"):
            self._responses.pop(request.path)["deleted"] = True
            return web.Response(text="ok")
        if post.get("replace_original") is not False or rules.pings(post):
            self.violations.append("A response would overwrite a post, or ping")
        where = {"channel": request.match_info["channel"], "to": request.match_info["user"]}
        self.state.ephemerals.append({**post, **where, "ts": self.state.new_ts()})
        self._responses[request.path] = self.state.ephemerals[-1]
        self.state.shown.append(self.state.ephemerals[-1])
        return web.Response(text="ok")


def _bearer(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def _send_all(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await outbox.get())


async def _spoiled(request, fault):
    fault.reached.set()
    match fault.outcome:
        case 429:
            reply = ApiError("ratelimited").reply
            return web.json_response(reply, status=429, headers={"Retry-After": "1"})
        case int(status):
            return web.Response(status=status, text="<h1>Error</h1>", content_type="text/html")
        case "hang" | "drop":
            if fault.outcome == "hang":
                await fault.released.wait()
            if request.transport:
                request.transport.abort()
            return web.Response()
    return web.json_response(ApiError(fault.outcome).reply)
