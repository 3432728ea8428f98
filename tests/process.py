"""`labmates` as a real process."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from dataclasses import dataclass


@dataclass
class Run:
    status: int
    out: str
    err: str

    def lines(self, kind=None):
        """What `--json` printed, or its lines of one type."""
        lines = [json.loads(line) for line in self.out.splitlines()]
        return [line for line in lines if kind in {None, line["type"]}]


async def start(*arguments, **environment):
    command = sys.executable, "-m", "labmates", *map(str, arguments)
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=os.environ | environment
    )


async def labmates(*arguments, typed="", **environment):
    process = await start(*arguments, **environment)
    out, err = await process.communicate(typed.encode())
    return Run(process.returncode, out.decode(), err.decode())
