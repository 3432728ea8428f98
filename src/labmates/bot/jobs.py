"""Durable work. A job is a DBOS workflow that a restart runs again from its beginning.

A job keeps its progress in our own tables and repeats nothing that they show as done. So DBOS
holds ids and no text, and a release may change a job without stranding those under way.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext
from contextvars import Context
from datetime import datetime
from typing import Any, NamedTuple

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID, WorkflowStatus
from sqlalchemy import Engine

from labmates.bot.failures import as_told
from labmates.storage.outages import explained_outages, through_outages
from labmates.storage.peers import Peers

logger = logging.getLogger(__name__)
# Finding no handler, DBOS would add one that prints tracebacks into a terminal's conversation.
logging.getLogger("dbos").addHandler(logging.NullHandler())

GRACE_SECONDS = 3
"""How long a worker must be gone before its jobs are taken: it may only be reconnecting."""
_POLL_SECONDS = 0.1
_PRUNED_AT_ONCE = 500
_STARTED_AT_ONCE = 4
"""Each takes a thread, and many would only wait for one another at the database."""
_UNFINISHED = ["PENDING", "ENQUEUED"]


class Order(NamedTuple):
    """One run of a job."""

    job: str
    project_id: int
    subject_id: int
    background: bool
    """Whether nobody is waiting for it."""


class Jobs:
    """Starts jobs, and knows which are running. DBOS allows one in a process at a time."""

    def __init__(self, engine: Engine, worker: str, peers: Peers | None = None) -> None:
        self.peers = peers
        """None if this worker is the only one."""
        self._engine = engine
        self._worker = worker
        self._starting = asyncio.Semaphore(_STARTED_AT_ONCE)
        self._unfinished: dict[asyncio.Task[object], Order] = {}
        self._running: dict[asyncio.Task[Any], Order] = {}
        self._watch_over_peers: asyncio.Task[None] | None = None
        self._workflow: Callable[..., Coroutine[Any, Any, None]]

    @asynccontextmanager
    async def launched(self, run: Callable[[Order], Awaitable[None]]) -> AsyncIterator[None]:
        """Resume this worker's jobs and accept more. Those left at the end resume next time."""

        async def job(*fields: Any) -> None:  # noqa: ANN401
            self._running[task := asyncio.current_task()] = order = Order(*fields)  # type: ignore[index]
            try:
                await through_outages(lambda: run(order))
            finally:
                del self._running[task]  # type: ignore[arg-type]

        self._configure()
        self._workflow = DBOS.workflow(name="job")(job)
        with self.peers.joined() if self.peers else nullcontext():
            try:
                with explained_outages():
                    DBOS.launch()
                await self._watch_recovered()
                if self.peers:
                    self._watch_over_peers = asyncio.create_task(self._stand_by(self.peers))
                yield
            finally:
                await self.halt()
                DBOS.destroy(destroy_registry=True)

    @property
    def running(self) -> int:
        """How many jobs this worker is running."""
        return len(self._running)

    async def halt(self) -> None:
        """Interrupt the running jobs, which stay on record as unfinished."""
        left = [*filter(None, [self._watch_over_peers]), *self._running, *self._unfinished]
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)

    async def start(self, order: Order, key: str) -> None:
        """Return once the job is on record. Of the orders with one key, only the first runs."""

        async def begin() -> Callable[[], Awaitable[object]]:
            async with self._starting:
                with SetWorkflowID(key):
                    return (await DBOS.start_workflow_async(self._workflow, *order)).get_result

        async def finish() -> None:
            await (await begun)()

        # In the caller's context it would be a child, which DBOS replays by position, not by key.
        begun = asyncio.create_task(begin(), context=Context())
        self._watch(finish(), order)
        with explained_outages():
            await asyncio.shield(begun)

    async def under_way(self) -> set[Order]:
        """The unfinished jobs of all workers."""
        return set(map(_order_of, await _listed()))

    async def settled(self, *, background: bool) -> None:
        """Wait until no job is left, or none that anybody is waiting for."""
        while waits := [
            task
            for task, order in (self._unfinished | self._running).items()
            if background or not order.background
        ]:
            await asyncio.wait(waits)

    async def prune(self, before: datetime) -> None:
        """Remove the record of jobs that ended before then."""
        while ended := await DBOS.list_workflows_async(
            completed_before=before.isoformat(),
            limit=_PRUNED_AT_ONCE,
            load_input=False,
            load_output=False,
        ):
            await DBOS.delete_workflows_async([workflow.workflow_id for workflow in ended])

    async def _stand_by(self, peers: Peers) -> None:
        """Hand the jobs of dead workers to the living."""
        gone_since: dict[str, float] = {}
        while True:
            await asyncio.sleep(1)
            try:
                gone = filter(peers.is_gone, await self._others_at_work())
                gone_since = {worker: gone_since.get(worker, time.monotonic()) for worker in gone}
                for worker, since in gone_since.items():
                    if time.monotonic() - since >= GRACE_SECONDS:
                        taken = await DBOS.recover_workflows_async([worker])
                        logger.warning("Took over %d jobs of the worker %s.", len(taken), worker)
            except Exception as error:  # noqa: BLE001 - the next round tries again
                gone_since = {}
                logger.warning("The other workers could not be seen to: %s", as_told(error))

    async def _others_at_work(self) -> set[str]:
        with explained_outages():
            pending = await DBOS.list_workflows_async(
                status="PENDING", load_input=False, load_output=False
            )
        return {job.executor_id for job in pending if job.executor_id} - {self._worker}

    def _configure(self) -> None:
        DBOS(
            config={
                "name": "labmates",
                "system_database_url": self._engine.url.render_as_string(hide_password=False),
                "system_database_engine": self._engine,
                "serializer": DBOSPortableJSONSerializer(),
                # With a version of its own, a new release would not resume the last one's jobs.
                "application_version": "labmates",
                "executor_id": self._worker,
                "notification_listener_polling_interval_sec": _POLL_SECONDS,
                "log_level": "ERROR",
            }
        )

    async def _watch_recovered(self) -> None:
        """With one watch for each kind, since polling for each job would starve a long backlog."""
        ours = [job for job in await _listed() if job.executor_id == self._worker or job.queue_name]
        for background in (False, True):
            if kind := [job for job in ours if _order_of(job).background == background]:
                self._watch(_ended([job.workflow_id for job in kind]), _order_of(kind[0]))

    def _watch(self, end: Coroutine[Any, Any, object], order: Order) -> None:
        task = asyncio.create_task(end, context=Context())
        self._unfinished[task] = order
        task.add_done_callback(self._unfinished.pop)
        # A failure to start is raised by `start`. A failure to record the end costs a second run.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())


async def _listed() -> list[WorkflowStatus]:
    with explained_outages():
        return await DBOS.list_workflows_async(status=_UNFINISHED, load_output=False)


def _order_of(job: WorkflowStatus) -> Order:
    return Order(*job.input["args"])  # type: ignore[index]


async def _ended(ids: list[str]) -> None:
    while await DBOS.list_workflows_async(  # noqa: ASYNC110 - another worker may run them
        workflow_ids=ids, status=_UNFINISHED, limit=1, load_input=False, load_output=False
    ):
        await asyncio.sleep(_POLL_SECONDS)
