"""Durable work. A job is a DBOS workflow that a restart runs again from its beginning.

A job keeps its progress in our own tables and repeats nothing that they show as done. So DBOS
holds ids and no text, and a release may change a job without stranding those under way.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from contextvars import Context
from typing import Any, NamedTuple

from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID
from sqlalchemy import Engine

_POLL_SECONDS = 0.1


class Order(NamedTuple):
    """One run of a job."""

    job: str
    project_id: int
    subject_id: int
    background: bool
    """Whether nobody is waiting for it."""


class Jobs:
    """Starts jobs, and knows which are running. DBOS allows one in a process at a time."""

    def __init__(self, engine: Engine, worker: str) -> None:
        self._engine = engine
        self._worker = worker
        self._unfinished: dict[asyncio.Task[object], Order] = {}
        self._running: set[asyncio.Task[Any]] = set()
        self._workflow: Callable[..., Coroutine[Any, Any, None]]

    @asynccontextmanager
    async def launched(self, run: Callable[[Order], Awaitable[None]]) -> AsyncIterator[None]:
        """Resume this worker's jobs and accept more. Those left at the end resume next time."""

        async def job(*order: Any) -> None:  # noqa: ANN401
            self._running.add(task := asyncio.current_task())  # type: ignore[arg-type]
            try:
                await run(Order(*order))
            finally:
                self._running.discard(task)

        self._configure()
        self._workflow = DBOS.workflow(name="job")(job)
        try:
            DBOS.launch()
            await self._watch_recovered()
            yield
        finally:
            await self.halt()
            DBOS.destroy(destroy_registry=True)

    async def halt(self) -> None:
        """Interrupt the running jobs, which stay on record as unfinished."""
        left = [*self._running, *self._unfinished]
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)

    async def start(self, order: Order, key: str) -> None:
        """Return once the job is on record. Of the orders with one key, only the first runs."""

        async def begin() -> Callable[[], Awaitable[object]]:
            with SetWorkflowID(key):
                return (await DBOS.start_workflow_async(self._workflow, *order)).get_result

        async def finish() -> None:
            await (await begun)()

        # In the caller's context it would be a child, which DBOS replays by position, not by key.
        begun = asyncio.create_task(begin(), context=Context())
        self._watch(finish(), order)
        await asyncio.shield(begun)

    async def settled(self, *, background: bool) -> None:
        """Wait until no job is left, or none that anybody is waiting for."""
        while waits := [t for t, o in self._unfinished.items() if background or not o.background]:
            await asyncio.wait(waits)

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
        pending = await DBOS.list_workflows_async(status=["PENDING", "ENQUEUED"], load_output=False)
        for workflow in pending:
            if workflow.input and (workflow.executor_id == self._worker or workflow.queue_name):
                handle: Any = await DBOS.retrieve_workflow_async(workflow.workflow_id)
                result = handle.get_result(polling_interval_sec=_POLL_SECONDS)
                self._watch(result, Order(*workflow.input["args"]))

    def _watch(self, end: Coroutine[Any, Any, object], order: Order) -> None:
        task = asyncio.create_task(end, context=Context())
        self._unfinished[task] = order
        task.add_done_callback(self._unfinished.pop)
