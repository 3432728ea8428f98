"""`labmates` as a real process."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.waiting import until


@dataclass
class Run:
    status: int
    out: str
    err: str

    def lines(self, kind=None):
        """What `--json` printed, or its lines of one type."""
        lines = [json.loads(line) for line in self.out.splitlines()]
        return [line for line in lines if kind in {None, line["type"]}]


async def start(*arguments, module="labmates", **environment):
    command = sys.executable, "-m", module, *map(str, arguments)
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | environment
    )


async def labmates(*arguments, typed="", **environment):
    process = await start(*arguments, **environment)
    out, err = await process.communicate(typed.encode())
    return Run(process.returncode, out.decode(), err.decode())


@dataclass
class Serving:
    process: asyncio.subprocess.Process
    log: str = ""

    async def read(self):
        async for line in self.process.stderr:
            self.log += line.decode()


@asynccontextmanager
async def serving(**environment):
    """`labmates serve`, once it is ready. If it still runs at the end, it is killed."""
    bot = Serving(await start("serve", **environment))
    reading = asyncio.create_task(bot.read())
    try:
        await until(lambda: "Ready" in bot.log or reading.done(), seconds=600)
        assert "Ready" in bot.log, bot.log
        yield bot
    finally:
        if bot.process.returncode is None:
            bot.process.kill()
        await bot.process.wait()
        await reading
