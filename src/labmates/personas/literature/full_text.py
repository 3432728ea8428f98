"""Fetching an open-access PDF from an address that a stranger chose."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx2
from safehttpx import AsyncSecureTransport, is_public_ip

from labmates.errors import LabmatesError
from labmates.limits import MEGABYTE, Limits

MAX_REDIRECTS = 5
DEADLINE_SECONDS = 60
# Left uncompressed, a body cannot outgrow the limit between two chunks.
HEADERS = {"User-Agent": "labmates", "Accept": "application/pdf", "Accept-Encoding": "identity"}


class NotFetchedError(LabmatesError):
    """The paper stays known by its abstract."""


async def fetch_pdf(address: str, limits: Limits) -> bytes:
    """The PDF at a public https address, every redirect of which is one too."""
    try:
        async with asyncio.timeout(DEADLINE_SECONDS):
            return await _follow(httpx2.URL(address), limits)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        raise NotFetchedError("The full text could not be reached.") from error


async def _follow(url: httpx2.URL, limits: Limits) -> bytes:
    # Indexes still list many repositories under http, which nearly all serve https as well.
    url = url.copy_with(scheme="https") if url.scheme == "http" else url
    for _ in range(MAX_REDIRECTS + 1):
        async with _opened(url) as response:
            if not response.has_redirect_location:
                return await _pdf(response.raise_for_status(), limits)
            url = url.join(response.headers["Location"])
    raise NotFetchedError("The full text's address redirects without end.")


@asynccontextmanager
async def _opened(url: httpx2.URL) -> AsyncIterator[httpx2.Response]:
    """Connect to the very address that was checked, so that a second look-up cannot differ.

    `safehttpx.get` would follow a redirect to http, and tell Google's DNS the names it refuses.
    """
    transport = AsyncSecureTransport(await _public_ip(url))
    async with (
        httpx2.AsyncClient(transport=transport, headers=HEADERS, timeout=20) as client,
        client.stream("GET", url) as response,
    ):
        yield response


async def _public_ip(url: httpx2.URL) -> str:
    if url.scheme != "https" or not url.host or url.userinfo:
        raise NotFetchedError("The full text is not at an https address.")
    found = await asyncio.get_running_loop().getaddrinfo(url.host, None, type=socket.SOCK_STREAM)
    addresses = [str(address[0]) for *_, address in found]
    if not all(map(is_public_ip, addresses)):
        raise NotFetchedError("The full text is not at a public address.")
    return addresses[0]


async def _pdf(response: httpx2.Response, limits: Limits) -> bytes:
    too_large = NotFetchedError(f"The full text is larger than {limits.file_mb} MB.")
    if int(response.headers.get("Content-Length", 0)) > limits.file_mb * MEGABYTE:
        raise too_large
    content = bytearray()
    async for chunk in response.aiter_raw():
        content += chunk
        if len(content) > limits.file_mb * MEGABYTE:
            raise too_large
    if b"%PDF-" not in content[:1024]:
        raise NotFetchedError("The full text's address leads to a page, not a PDF.")
    return bytes(content)
