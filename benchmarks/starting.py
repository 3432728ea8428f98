"""From the start of a process: `--help`, a cold `ask`, and `ask` on the built-in model.

python -m benchmarks.starting [built-in]
"""

import asyncio
import os
import resource
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.replies import papers
from tests.fakes.model import MODEL, ROUTED_MODEL, FakeModel
from tests.process import labmates, start

QUESTION = "@statistician @skeptic @ethicist is this study's conclusion sound?"
TRIES = 5
ROUTED = "labmates.personas.models.hosted.routed"


async def seconds_of(*arguments, module="labmates"):
    started = time.perf_counter()
    process = await start(*arguments, module=module)
    await process.communicate()
    assert process.returncode == 0
    return time.perf_counter() - started


async def until_first_request(model, name):
    asked, started = len(model.requests), time.perf_counter()
    environment = model.environment | {"LABMATES_MODEL": name}
    assert (await labmates("ask", QUESTION, **environment)).status == 0
    return model.requests[asked].at - started


async def cold():
    async with FakeModel() as model:
        await labmates("ask", QUESTION, "--file", papers()[0], **model.environment)
        measures = {
            "--help": lambda: seconds_of("--help"),
            "ask, until its first request": lambda: until_first_request(model, MODEL),
            "The same through LiteLLM": lambda: until_first_request(model, ROUTED_MODEL),
            "Importing LiteLLM alone": lambda: seconds_of(module=ROUTED),
        }
        for name, measure in measures.items():
            print(f"{name}: {median([await measure() for _ in range(TRIES)]):.2f} s")


async def built_in():
    for paper in papers():
        seconds = await seconds_of("ask", QUESTION, "--file", paper, "--project", paper.stem[:40])
        print(f"{paper.name}: {seconds:.1f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6:.2f} GB")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(LABMATES_HOME=home, LABMATES_PAPER_SOURCES="none")
        asyncio.run(built_in() if "built-in" in sys.argv else cold())
