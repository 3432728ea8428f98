import asyncio
from functools import partial

import pytest

from labmates.adapters.marks import Marks


class Done(list):
    async def add(self, name, once=None):
        if once:
            await once.wait()
        self.append(name)

    def mark(self, marks):
        return marks.working("lab", "1", partial(self.add, "show"), partial(self.add, "clear"))


async def test_a_slow_job_holds_up_its_own_channel_only():
    marks, done, other_channel_ran = Marks(), Done(), asyncio.Event()

    async def elsewhere():
        done.append("elsewhere")
        other_channel_ran.set()

    marks.queue("lab", partial(done.add, "first", once=other_channel_ran))
    marks.queue("lab", partial(done.add, "second"))
    marks.queue("office", elsewhere)
    await marks.drain()
    assert done == ["elsewhere", "first", "second"]


async def test_a_failure_is_logged_without_its_wording_and_the_next_job_runs(caplog):
    async def fail():
        raise ValueError("an unpublished result")

    marks, done = Marks(), Done()
    marks.queue("lab", fail)
    marks.queue("lab", partial(done.add, "next"))
    await marks.drain()
    assert done == ["next"]
    assert caplog.messages == ["Dropped a mark in lab: ValueError"]


async def test_a_working_mark_stays_until_the_last_persona_is_done():
    marks, done = Marks(), Done()
    with done.mark(marks):
        with done.mark(marks):
            pass
        await marks.drain()
        assert done == ["show"]
    await marks.drain()
    assert done == ["show", "clear"]


async def test_a_working_mark_is_cleared_after_a_failure():
    marks, done = Marks(), Done()
    with pytest.raises(TimeoutError), done.mark(marks):
        raise TimeoutError
    await marks.drain()
    assert done == ["show", "clear"]


async def test_shutdown_gives_up_on_a_job_that_hangs(caplog):
    marks, done = Marks(), Done()
    marks.queue("lab", partial(done.add, "stuck", once=asyncio.Event()))
    marks.queue("lab", partial(done.add, "behind it"))
    await marks.drain(seconds=0.01)
    assert done == []
    assert caplog.messages == ["Dropped 2 unfinished marks."]


async def test_a_channels_marks_wait_for_a_spare_moment_together(monkeypatch):
    marks, done, all_waiting = Marks(), Done(), asyncio.Barrier(3)
    monkeypatch.setattr("labmates.adapters.marks.spare_moment", all_waiting.wait)

    for number in range(3):
        marks.queue("channel", partial(done.add, number))
    await marks.drain()
    assert done == [0, 1, 2]
