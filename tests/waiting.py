import asyncio


async def until(condition, seconds=120):
    """The condition's value, as soon as it is true."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return value
