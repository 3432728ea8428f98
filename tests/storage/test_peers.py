"""Two workers' sessions on one PostgreSQL."""

import asyncio
from contextlib import ExitStack

import pytest

from labmates.errors import LabmatesError
from labmates.storage.engines import postgres_engine
from labmates.storage.peers import Peers, WorkersLock
from tests.waiting import until


@pytest.fixture
def engine(postgres):
    yield (engine := postgres_engine(postgres))
    engine.dispose()


@pytest.fixture
async def workers(engine):
    with ExitStack() as stack:
        both = Peers(engine, "one"), Peers(engine, "two")
        for peers in both:
            stack.enter_context(peers.joined())
        yield both


async def test_a_lock_holds_across_workers(workers):
    one, two = workers
    async with WorkersLock(one, "thread"):
        waiting = asyncio.create_task(WorkersLock(two, "thread").acquire())
        assert two.try_lock("another")
        await asyncio.sleep(0.05)
        assert not waiting.done()
    await waiting
    assert not one.try_lock("thread")


async def test_a_stop_reaches_the_worker_that_has_the_work(workers):
    one, two = workers
    heard = []
    one.on_stop = lambda *stop: heard.append(stop)
    with one.stoppable(7, 3):
        assert [two.stop(8, None), two.stop(7, 4), two.stop(7, 3)] == [0, 0, 1]
        assert await until(lambda: heard) == [(7, 3)]
    assert two.stop(7, None) == 0


async def test_a_worker_is_gone_once_it_has_left_and_its_name_is_its_own(workers, engine):
    one, _ = workers
    with Peers(engine, "three").joined():
        assert not one.is_gone("three")
        with pytest.raises(LabmatesError, match="its own LABMATES_HOME"):
            Peers(engine, "three").joined().__enter__()
    assert one.is_gone("three")


async def test_a_lost_session_is_opened_again_with_its_locks(workers, engine):
    one, two = workers
    assert one.try_lock("thread")
    with engine.connect() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    await until(lambda: two.is_gone("nobody") and one.is_gone("nobody"))
    assert not two.is_gone("one")
    assert not two.try_lock("thread")
