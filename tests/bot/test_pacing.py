import asyncio

from labmates.bot import pacing
from labmates.bot.pacing import Pace


async def run(pace, log, name, *, background=False, until=None):
    async with pace.turn(background=background):
        log.append(f"{name} begins")
        await (until.wait() if until else asyncio.sleep(0))
        log.append(f"{name} ends")


async def test_a_burst_begins_in_order_and_background_work_comes_last():
    pace, log = Pace(), []
    await asyncio.gather(
        run(pace, log, "a"), run(pace, log, "memory", background=True), run(pace, log, "b")
    )
    assert log == ["a begins", "a ends", "b begins", "b ends", "memory begins", "memory ends"]


async def test_a_long_job_holds_up_nothing_for_ever(monkeypatch):
    monkeypatch.setattr(pacing, "PATIENCE_SECONDS", 0.01)
    pace, log, over = Pace(), [], asyncio.Event()
    debate = asyncio.create_task(run(pace, log, "debate", until=over))
    await asyncio.gather(run(pace, log, "question"), run(pace, log, "memory", background=True))
    over.set()
    await debate
    assert log[-1] == "debate ends"
