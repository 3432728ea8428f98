"""Names resolve by a table here, and every connection goes to a server of the test's own."""

import socket

import httpx2
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from labmates.limits import Limits
from labmates.personas.literature import full_text
from labmates.personas.literature.full_text import NotFetchedError, fetch_pdf

PDF = b"%PDF-1.7 the paper"
PUBLIC = "93.184.215.14"
NAMES = {
    "open.test": [PUBLIC],
    "inside.test": ["127.0.0.1"],
    "mapped.test": ["::ffff:127.0.0.1"],
    "both.test": [PUBLIC, "127.0.0.1"],
    "127.0.0.1": ["127.0.0.1"],
}


async def publisher(request):
    if to := request.query.get("to"):
        raise web.HTTPFound(to)
    if request.path == "/loop":
        raise web.HTTPFound("/loop")
    if request.path == "/endless":
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(PDF * 10_000)
    bodies = {"/paper": PDF, "/paywall": b"<html>Sign in", "/large": PDF * 100_000}
    return web.Response(
        body=bodies.get(request.path), status=200 if request.path in bodies else 404
    )


@pytest.fixture
async def connections(monkeypatch):
    """The addresses that would have been connected to."""
    connected = []
    app = web.Application()
    app.router.add_get("/{path:.*}", publisher)

    def resolve(host, *_, **__):
        if host not in NAMES:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, 0)) for ip in NAMES[host]]

    class Diverted(httpx2.AsyncHTTPTransport):
        def __init__(self, address):
            super().__init__()
            connected.append(address)

        async def handle_async_request(self, request):
            local = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.port)
            return await super().handle_async_request(httpx2.Request("GET", local))

    async with TestServer(app, handler_cancellation=True) as server:
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        monkeypatch.setattr(full_text, "AsyncSecureTransport", Diverted)
        yield connected


@pytest.mark.parametrize("address", ["https://open.test/?to=/paper", "http://open.test/paper"])
async def test_an_open_pdf_is_fetched_from_the_address_that_was_checked(connections, address):
    assert await fetch_pdf(address, Limits()) == PDF
    assert set(connections) == {PUBLIC}


@pytest.mark.parametrize(
    "address",
    [
        "https://inside.test/paper",
        "https://mapped.test/paper",
        "https://both.test/paper",
        "https://127.0.0.1/paper",
        "https://name:word@open.test/paper",
        "https://unknown.test/paper",
        "ftp://open.test/paper",
    ],
)
@pytest.mark.parametrize("redirected", [False, True])
async def test_only_public_https_is_connected_to(connections, address, redirected):
    with pytest.raises(NotFetchedError):
        await fetch_pdf(f"https://open.test/?to={address}" if redirected else address, Limits())
    assert connections == [PUBLIC] * redirected


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("?to=http://open.test/paper", "not at an https address"),
        ("loop", "redirects without end"),
        ("large", "larger than 1 MB"),
        ("endless", "larger than 1 MB"),
        ("paywall", "a page, not a PDF"),
        ("gone", "could not be reached"),
    ],
)
async def test_what_is_not_a_paper_is_refused(connections, path, cause):
    with pytest.raises(NotFetchedError, match=cause):
        await fetch_pdf(f"https://open.test/{path}", Limits(file_mb=1))
