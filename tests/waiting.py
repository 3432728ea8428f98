import asyncio


async def until(condition, seconds=120, pause=0.005):
    """The condition's value, as soon as it is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(pause)
    return value
