"""The Socket Mode connection, and keeping it alive."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from labmates.adapters.marks import Marks
from labmates.adapters.slack import checks, home
from labmates.adapters.slack.api import TIMEOUT_SECONDS, Api, Payload, sdk_log
from labmates.adapters.slack.chat import SlackChat
from labmates.adapters.slack.inbox import Inbox
from labmates.adapters.slack.interactions import Interactions
from labmates.adapters.slack.reactions import Reactions
from labmates.adapters.slack.workspace import Installation, Workspace
from labmates.bot.chat import Listener
from labmates.bot.failures import log_failure
from labmates.errors import LabmatesError

log = logging.getLogger(__name__)

_ANY = re.compile(".*")


class Slack:
    """One Slack app in one workspace."""

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        api_url: str | None = None,
        *,
        ping_seconds: float = 10,
        poll_seconds: float = 120,
    ) -> None:
        self._api = Api(bot_token, api_url)
        self._app_token = app_token
        self._ping_seconds = ping_seconds
        self._poll_seconds = poll_seconds
        self._workspace = Workspace(self._api)
        self._marks = Marks()
        self._reactions = Reactions(self._api, self._marks)
        self._listening = AsyncExitStack()
        self._socket: SocketModeClient | None = None
        self._greeted = asyncio.Event()
        self._heard_at = 0.0
        self.chat = SlackChat(self._workspace, self._marks, self._reactions)

    @property
    def alive(self) -> bool:
        """Whether events can arrive."""
        socket = self._socket
        return bool(socket and socket.current_session and not socket.current_session.closed)

    @asynccontextmanager
    async def connected(self, listener: Listener) -> AsyncIterator[None]:
        """Hand events to the listener, beginning with those missed in the last hour."""
        timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        # Without a session of ours, the SDK would open a connection for each call.
        async with aiohttp.ClientSession(timeout=timeout) as self._api.session:
            try:
                await self._listen(listener)
                yield
            finally:
                await self.stop_listening()
                await self._marks.drain()

    async def stop_listening(self) -> None:
        """Take no more events, but go on posting. The next start finds what was missed."""
        await self._listening.aclose()

    async def _listen(self, listener: Listener) -> None:
        with checks.explained("SLACK_BOT_TOKEN"):
            installation = await self._workspace.installation()
        try:
            checks.check_scopes(installation)
        except LabmatesError as error:
            log.warning("%s", error)
        inbox = Inbox(self._workspace, self._reactions, listener)
        app = self._app(installation, listener, inbox)
        handler = AsyncSocketModeHandler(app, self._app_token, ping_interval=self._ping_seconds)
        self._socket = socket = handler.client
        self._listening.push_async_callback(socket.close)
        socket.message_listeners.append(self._heard)
        # Left to itself, the SDK would try a wrong token for ever.
        socket.wss_uri = await checks.check_app_token(self._app_token, self._api.base_url)
        await socket.connect()  # type: ignore[no-untyped-call]
        watch = asyncio.create_task(self._watch(socket, inbox))
        self._listening.push_async_callback(asyncio.wait, [watch])
        self._listening.callback(watch.cancel)
        log.info("Connected to the Slack workspace %s.", installation.team_name)

    def _app(self, installation: Installation, listener: Listener, inbox: Inbox) -> AsyncApp:
        interactions = Interactions(self._workspace, self._reactions, listener)

        async def authorize() -> AuthorizeResult:
            team, user, bot = installation.team, installation.user, installation.bot
            return AuthorizeResult(enterprise_id=None, team_id=team, bot_user_id=user, bot_id=bot)

        async def on_event(event: Payload) -> None:
            if event["type"] in {"channel_left", "group_left"}:
                self._workspace.channel.cache_invalidate(event["channel"])
            elif event["type"] == "app_home_opened" and event.get("tab") == "home":
                await home.publish(self._api, listener, event["user"])
            else:
                await inbox.receive(event)

        async def on_interaction(body: Payload, ack: AsyncAck) -> None:
            await interactions.receive(body)
            await ack()

        app = AsyncApp(
            client=Api(None, self._api.base_url),
            authorize=authorize,
            logger=sdk_log,
            # A failure or a crash then leaves the event unacknowledged, and Slack sends it again.
            process_before_response=True,
            request_verification_enabled=False,
        )
        app.event(_ANY)(on_event)
        for register in (app.command, app.action, app.shortcut, app.view):
            register(_ANY)(on_interaction)
        app.error(_log_failure)
        return app

    async def _heard(self, _socket: object, message: Payload, _raw: str | None) -> None:
        self._heard_at = time.time()
        if message.get("type") == "hello":
            self._greeted.set()
            if message.get("num_connections", 1) > 2:  # Two overlap while one is renewed.
                log.warning("Other programs use this Slack app, and get a share of its events.")

    async def _watch(self, socket: SocketModeClient, inbox: Inbox) -> None:
        """Catch up after each connection, and now and then: a socket can die and still ping."""
        everywhere = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._poll_seconds):
                    await self._greeted.wait()
            everywhere |= self._greeted.is_set()
            self._greeted.clear()
            try:
                newest = await inbox.catch_up(everywhere=everywhere)
                everywhere = False
                await self._replace_if_silent(socket, newest)
            except Exception as error:  # noqa: BLE001
                log_failure(error)

    async def _replace_if_silent(self, socket: SocketModeClient, last_written: float) -> None:
        def silent() -> bool:
            return last_written > self._heard_at or not self.alive

        if silent():
            await asyncio.sleep(self._ping_seconds)  # The event may be on its way.
        if silent():
            log.warning("Slack's socket has gone silent. Opening another.")
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await socket.connect_to_new_endpoint(force=True)


async def _log_failure(error: Exception) -> None:
    """Bolt awaits its error handler."""
    log_failure(error)
