"""Slack's Web API, with its failures in the bot's terms."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from slack_sdk.webhook.async_client import AsyncWebhookClient

from labmates.bot.chat import RefusedError, UncertainError

Payload = dict[str, Any]

sdk_log = logging.getLogger("labmates.adapters.slack.sdk")
sdk_log.setLevel(logging.WARNING)  # Below that, the SDK logs whole messages.
# Bolt finds SLACK_BOT_TOKEN by itself, and then warns that it was given a client too.
sdk_log.addFilter(lambda record: "`token` will be unused" not in str(record.msg))

TIMEOUT_SECONDS = 30
_RETRY_PAUSES = (0.2, 1.0)
_POSTS = {"chat.postMessage", "chat.postEphemeral", "files.completeUploadExternal"}
_PASSING = {"fatal_error", "internal_error", "service_unavailable", "request_timeout"}
_PASSING |= {"ratelimited", "rate_limited"}
_NOT_A_MEMBER = "labmates is not in this channel. Add it with /invite @labmates."
_REASONS = {
    "not_in_channel": _NOT_A_MEMBER,
    "channel_not_found": _NOT_A_MEMBER,
    "is_archived": "This channel is archived. Unarchive it, or ask in another.",
    "restricted_action_thread_locked": "This thread is locked. Ask in a new one.",
    "restricted_action": "labmates may not post here. Change the channel's posting permissions.",
    "thread_not_found": "This thread was deleted. Ask in a new one.",
    "cannot_reply_to_message": "This message was deleted or takes no replies. Ask in a new one.",
    "messages_tab_disabled": "Direct messages are off. Turn them on in the Slack app's App Home.",
}


class SlackRefusedError(RefusedError):
    """A refusal, with Slack's name for it."""

    def __init__(self, code: str, needed: str = "") -> None:
        self.code = code
        reason = _REASONS.get(code, f"Slack refused that ({code}). Run `labmates doctor`.")
        super().__init__(lacking(needed) if code == "missing_scope" else reason)


def lacking(scopes: str) -> str:
    """Which permissions are missing, and how to grant them."""
    return f"The Slack app lacks {scopes}. Grant that under OAuth & Permissions, and reinstall."


@contextmanager
def translated_errors() -> Iterator[None]:
    """Sort failures into refusals and unknown outcomes. The SDK's own errors quote messages."""
    try:
        yield
    except SlackApiError as error:
        reply = getattr(error.response, "data", None)
        code = reply.get("error") if isinstance(reply, dict) else None
        if code and code not in _PASSING and error.response.status_code < 500:
            raise SlackRefusedError(code, error.response.get("needed", "a scope")) from None
        raise UncertainError("Slack is having trouble. Try again in a minute.") from None
    except aiohttp.ClientError, SlackRequestError, TimeoutError:
        raise UncertainError("Slack did not answer. Check the network, and try again.") from None


async def respond(address: str, mrkdwn: str | None) -> None:
    """Answer in private through a `response_url`, or with None take that answer back."""
    answer = {"text": mrkdwn, "response_type": "ephemeral", "replace_original": False}
    hook = AsyncWebhookClient(address, logger=sdk_log, retry_handlers=[])
    with translated_errors():
        await hook.send_dict(answer if mrkdwn else {"delete_original": True})


class Api(AsyncWebClient):
    """Waits out rate limits, and repeats a failed call unless that could post twice."""

    def __init__(self, token: str | None, url: str | None = None) -> None:
        super().__init__(
            token,
            url or self.BASE_URL,
            timeout=TIMEOUT_SECONDS,
            logger=sdk_log,
            # The default handler would resend a post after a dropped connection.
            retry_handlers=[AsyncRateLimitErrorRetryHandler(max_retry_count=60)],
        )

    async def api_call(self, api_method: str, **request: Any) -> AsyncSlackResponse:  # noqa: ANN401
        """Every method of the SDK's client goes through this one."""
        for pause in () if api_method in _POSTS else _RETRY_PAUSES:
            with suppress(UncertainError), translated_errors():
                return await super().api_call(api_method, **request)
            await asyncio.sleep(pause)
        with translated_errors():
            return await super().api_call(api_method, **request)

    async def listing(self, method: str, field: str, **query: str) -> AsyncIterator[Payload]:
        """The items of every page. A page may be empty and still have a next one."""
        while True:
            page = await self.api_call(method, http_verb="GET", params={"limit": 200, **query})
            for item in page[field]:
                yield item
            query["cursor"] = (page.get("response_metadata") or {}).get("next_cursor", "")
            if not query["cursor"]:
                return

    def messages(
        self, channel: str, thread: str | None, oldest: float = 0
    ) -> AsyncIterator[Payload]:
        """A thread's messages from the oldest, or else a channel's from the newest."""
        query = {"channel": channel} | ({"oldest": f"{oldest:.6f}"} if oldest else {})
        if thread:
            return self.listing("conversations.replies", "messages", ts=thread, **query)
        return self.listing("conversations.history", "messages", **query)

    async def channels(self, **query: str) -> list[str]:
        """The conversations that the bot is in, or with `user`, those that they are in."""
        kinds = "public_channel,private_channel,im,mpim"
        found = self.listing(
            "users.conversations", "channels", types=kinds, exclude_archived="true", **query
        )
        return [channel["id"] async for channel in found]
