"""What every paper index offers, and the manners that each expects of its callers."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import ClassVar

import httpx2
from aiolimiter import AsyncLimiter
from cachetools import TTLCache

from labmates.errors import LabmatesError
from labmates.personas.literature.identifiers import Identifier
from labmates.personas.literature.works import Work

CACHE_SECONDS = 24 * 3600
CACHED_WORKS = 5_000
LONGEST_WAIT_SECONDS = 2
"""Asked to wait longer than this, we leave the index alone until then instead."""
REST_SECONDS = 30
"""How long an index is left alone when it is overloaded and does not say."""
_HEADERS = {"User-Agent": "labmates", "Accept-Encoding": "gzip"}
_TIMEOUT = httpx2.Timeout(30).as_dict()
"""For a request by itself. `Indexes` has a shorter deadline for them all."""
_trust = cache(httpx2.create_ssl_context)

Parser = Callable[[bytes], list[Work]]


class UnavailableError(LabmatesError):
    """An index gave no answer. The message is ours: nothing of the index's own is repeated."""


class PaperIndex(ABC):
    """One service. An instance is shared by all projects, as its rate limit is."""

    name: ClassVar[str]
    public_address: ClassVar[str]
    seconds_between_requests: ClassVar[float]
    connections: ClassVar[int] = 4
    key_setting: ClassVar[str | None] = None

    def __init__(self, address: str | None, key: str | None) -> None:
        self._address = (address or self.public_address).rstrip("/")
        self._key = (key or "").strip()
        self._pace = AsyncLimiter(1, self.seconds_between_requests)
        self._connections = asyncio.Semaphore(self.connections)
        self._cache = TTLCache[str, list[Work]](
            CACHED_WORKS, CACHE_SECONDS, getsizeof=lambda works: len(works) + 1
        )
        self._resting_until = 0.0

    @abstractmethod
    async def search(self, keywords: Sequence[str], limit: int) -> list[Work]:
        """The works that best match all the keywords."""

    @abstractmethod
    async def look_up(self, identifiers: Sequence[Identifier]) -> list[Work]:
        """Those of the works that it knows."""

    async def references(self, work: Work, limit: int) -> list[Work] | None:  # noqa: ARG002
        """The works that one cites. None if this index cannot tell."""
        return None

    async def citers(self, work: Work, limit: int) -> list[Work] | None:  # noqa: ARG002
        """The works that cite one. None if this index cannot tell."""
        return None

    async def titled(self, title: str) -> list[Work] | None:  # noqa: ARG002
        """The work whose title is nearest. None if this index cannot tell."""
        return None

    def _credentials(self) -> dict[str, str]:
        """The headers that carry the key, which so stays out of logged addresses."""
        return {}

    async def _ask(
        self, path: str, query: Mapping[str, str | int], parse: Parser, body: object = None
    ) -> list[Work]:
        request = httpx2.Request(
            "GET" if body is None else "POST",
            self._address + path,
            params=query,
            json=body,
            extensions={"timeout": _TIMEOUT},
            headers=_HEADERS | (self._credentials() if self._key else {}),
        )
        question = f"{request.url} {body}"
        if (works := self._cache.get(question)) is None:
            works = self._cache[question] = await self._read(await self._send(request), parse)
        return works

    async def _send(self, request: httpx2.Request) -> httpx2.Response:
        response = await self._send_once(request)
        wait = _wait_asked(response)
        if wait is not None and wait <= LONGEST_WAIT_SECONDS:
            await asyncio.sleep(wait)
            response = await self._send_once(request)
            wait = _wait_asked(response)
        if wait is not None:
            self._resting_until = time.monotonic() + max(wait, REST_SECONDS)
            self._check_rested()
        return response

    async def _send_once(self, request: httpx2.Request) -> httpx2.Response:
        self._check_rested()
        async with self._connections, self._pace:
            self._check_rested()
            try:
                # Requests are too far apart for a connection to be worth keeping open.
                async with httpx2.AsyncClient(verify=await asyncio.to_thread(_trust)) as client:
                    return await client.send(request, follow_redirects=True)
            except httpx2.HTTPError as error:
                raise UnavailableError(f"{self.name} could not be reached") from error

    def _check_rested(self) -> None:
        left = self._resting_until - time.monotonic()
        if left > 3600:
            fix = f" (set {self.key_setting} for more)" if self.key_setting else ""
            raise UnavailableError(
                f"{self.name} allows no more requests for {left / 3600:.0f} h"
                + ("" if self._key else fix)
            )
        if left > 0:
            raise UnavailableError(f"{self.name} is overloaded")

    async def _read(self, response: httpx2.Response, parse: Parser) -> list[Work]:
        status = response.status_code
        if status == HTTPStatus.NOT_FOUND and self._may_be_absent(response.request.url.path):
            return []
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) and self._key:
            raise UnavailableError(f"{self.name} refused the key (check {self.key_setting})")
        if not response.is_success:
            raise UnavailableError(f"{self.name} answered with error {status}")
        try:
            works = await asyncio.to_thread(parse, response.content)
        except (ValueError, LookupError, TypeError, AttributeError, SyntaxError) as error:
            raise UnavailableError(f"{self.name} sent something unreadable") from error
        return [work.model_copy(update={"found_in": (self.name,)}) for work in works]

    def _may_be_absent(self, path: str) -> bool:  # noqa: ARG002
        """Whether a 404 here means that there is no such work, rather than no such service."""
        return False


def _wait_asked(response: httpx2.Response) -> float | None:
    """The seconds after which an overloaded index may be asked again, or None if it is not."""
    if response.status_code != HTTPStatus.TOO_MANY_REQUESTS and not response.is_server_error:
        return None
    with suppress(KeyError, ValueError):
        return int(response.headers["Retry-After"])
    return 0.5
