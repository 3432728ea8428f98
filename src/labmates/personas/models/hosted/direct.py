"""An OpenAI-compatible server, asked over plain HTTP."""

import asyncio
import random
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from labmates.personas.models.hosted.client import OPENAI, RETRIES, Endpoint

LONGEST_WAIT_SECONDS = 60
"""Asked to wait longer than this, we report the failure instead."""
_PASSING = {408, 409, 429}


class StatusError(Exception):
    """The server's refusal, in its own words."""

    def __init__(self, status_code: int, text: str, retry_after: str) -> None:
        super().__init__(text)
        self.status_code = status_code
        self.retry_after = retry_after


class DirectClient:
    """A `Client` that takes a twentieth of LiteLLM's time for a call, and knows no prices."""

    def __init__(self, name: str, endpoint: Endpoint, timeout: float) -> None:
        self._model = name.removeprefix(f"{OPENAI}/")
        self._url = f"{(endpoint.base or '').rstrip('/')}/chat/completions"
        self._headers = {"Authorization": f"Bearer {endpoint.key}"}
        self._timeout = aiohttp.ClientTimeout(total=timeout)
        address = urlsplit(self._url)
        self._proxy = None if proxy_bypass(address.netloc) else getproxies().get(address.scheme)

    async def complete(self, **request: Any) -> tuple[Mapping[str, Any], None]:  # noqa: ANN401
        """The response, after any failures that may pass."""
        body = {"model": self._model, **request}
        for attempt in range(RETRIES):
            pause = 0.5 * 2**attempt * random.uniform(0.75, 1)
            try:
                return await self._post(body), None
            except StatusError as error:
                pause = _seconds_asked(error.retry_after) or pause
                may_pass = error.status_code in _PASSING or error.status_code >= 500
                if not may_pass or pause > LONGEST_WAIT_SECONDS:
                    raise
            except aiohttp.ClientError, TimeoutError, ValueError:
                pass
            await asyncio.sleep(pause)
        return await self._post(body), None

    async def _post(self, body: Mapping[str, object]) -> Mapping[str, Any]:
        async with aiohttp.request(
            "POST",
            self._url,
            json=body,
            headers=self._headers,
            timeout=self._timeout,
            proxy=self._proxy,
        ) as response:
            if not response.ok:
                wait = response.headers.get("Retry-After", "")
                raise StatusError(response.status, await response.text(errors="replace"), wait)
            answer: Mapping[str, Any] = await response.json(content_type=None)
            return answer


def _seconds_asked(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time())
    return 0
