"""`/health` and Prometheus's `/metrics`, on loopback."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from labmates.adapters.platforms import Platform
from labmates.bot.services import Services
from labmates.errors import LabmatesError


class Monitor(Collector):
    """One worker's state, read when it is asked for."""

    def __init__(self, services: Services, platforms: Sequence[Platform]) -> None:
        self._services = services
        self._platforms = platforms

    @asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[None]:
        """Answer for as long as the block lasts."""
        registry, app = CollectorRegistry(), web.Application()
        ProcessCollector(registry=registry)
        registry.register(self)
        app.router.add_get("/health", self._health)
        app.router.add_get("/metrics", make_aiohttp_handler(registry))
        await (runner := web.AppRunner(app, access_log=None)).setup()
        try:
            await _listen(runner, port)
            yield
        finally:
            await runner.cleanup()

    def collect(self) -> Iterator[GaugeMetricFamily]:
        """The metrics. Those of today are of all workers together, since midnight UTC."""
        services, connections = self._services, self._connections()
        up = GaugeMetricFamily("labmates_up", "Whether a connection works", labels=["connection"])
        for name, works in connections.items():
            up.add_metric([name], works)
        yield up
        yield _gauge("jobs_running", "This worker's jobs", services.jobs.running)
        yield _gauge("calls_waiting", "Model calls in its queue", services.models.queue.waiting)
        if connections["database"]:
            use = services.budget.today()
            yield _gauge("calls_today", "Model calls", use.calls)
            yield _gauge("failed_calls_today", "Model calls that failed", use.failed)
            yield _gauge("call_seconds_today", "Time in model calls", use.seconds)
            yield _gauge("tokens_today", "Tokens sent and received", use.tokens)
            yield _gauge("dollars_today", "Cost of the calls whose price is known", use.dollars)

    async def _health(self, _request: web.Request) -> web.Response:
        connections = await asyncio.to_thread(self._connections)
        return web.json_response(connections, status=200 if all(connections.values()) else 503)

    def _connections(self) -> dict[str, bool]:
        platforms = {platform.chat.platform: platform.alive for platform in self._platforms}
        try:
            return platforms | {"database": bool(self._services.database.identity())}
        except LabmatesError:
            return platforms | {"database": False}


async def _listen(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
    except OSError as error:
        raise LabmatesError(
            f"Port {port} is taken. Give each worker its own LABMATES_MONITORING_PORT."
        ) from error


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"labmates_{name}", meaning, value)
