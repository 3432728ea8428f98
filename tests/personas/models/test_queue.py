import asyncio

from labmates.personas.models.queue import CallQueue, in_background


async def call(queue, project, started, end, background=False):
    in_background.set(background)
    async with queue.place(project):
        started.append((project, background))
        await end.wait()


async def test_a_flood_in_one_project_leaves_room_for_the_others():
    queue, started, end = CallQueue(80), [], asyncio.Event()
    calls = [asyncio.create_task(call(queue, p, started, end)) for p in [1] * 200 + [2]]
    await asyncio.sleep(0)
    assert started == [(1, False)] * 10 + [(2, False)]
    end.set()
    await asyncio.gather(*calls)
    assert len(started) == 201


async def test_people_go_first_and_then_the_project_with_least_running():
    queue, started, end, free = CallQueue(2), [], asyncio.Event(), asyncio.Event()
    holders = [asyncio.create_task(call(queue, 1, [], event)) for event in (end, free)]
    wanted = [(3, True), (1, False), (2, False), (4, False)]
    calls = [asyncio.create_task(call(queue, p, started, free, b)) for p, b in wanted]
    await asyncio.sleep(0)
    calls.pop().cancel()
    free.set()
    await asyncio.gather(*calls)
    assert started == [(2, False), (1, False), (3, True)]
    end.set()
    await asyncio.gather(*holders)
    assert queue.waiting == 0
