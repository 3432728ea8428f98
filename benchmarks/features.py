"""Every feature on every platform, in a small project and in one ten times the usual size.

Each is timed from the person's action until all that they wait for is out. Our own time is that,
less the model calls that had to follow one another. It includes the platform's stand-in, which
runs in this process. The tour is taken twice, and the second is reported. Needs Linux's /proc.

    python -m benchmarks.features [PLATFORM…] [SIZE…]
"""

import asyncio
import os
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.planting import SIZES, plant
from benchmarks.tour import script, tour
from labmates.personas.prompts import tokens_in
from tests.conformance.lab import Lab
from tests.conformance.papers import SOIL
from tests.fakes.model import FakeModel

DELAY = 0.5
PLATFORMS = ("terminal", "slack", "discord")


class Timing(NamedTuple):
    milliseconds: float
    calls: int
    in_series: int
    tokens: int
    megabytes: float


class Stopwatch:
    """Hands the tour's actions to the lab, and keeps what each named one cost."""

    def __init__(self, lab):
        self.lab = lab
        self.timings = {}

    async def __call__(self, name, action, *arguments, expect, **options):
        requests, first = self.lab.model.requests, len(self.lab.model.requests)
        Path("/proc/self/clear_refs").write_text("5")
        started = time.perf_counter()
        await action(*arguments, wait=False, **options)
        await self.lab.bot.services.jobs.settled(background=False)
        ended = time.perf_counter()
        news = await self.lab.settle()
        assert expect in news.text, f"{name}: {news.text}"
        in_series, free = 0, started
        for asked in requests[first:]:
            if free <= asked.at <= ended - DELAY:
                in_series, free = in_series + 1, asked.at + DELAY
        peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
        self.timings[name] = Timing(
            (ended - started - in_series * DELAY) * 1_000,
            len(requests) - first,
            in_series,
            sum(tokens_in(asked.prompt) for asked in requests[first:]),
            int(peak[1]) * 1024 / 1e6,
        )
        return news


async def timed(platform, size):
    driver = import_module(f"tests.conformance.drivers.{platform}").Driver()
    async with FakeModel(DELAY) as model, driver:
        script(model)
        os.environ.update(model.environment)
        await (lab := Lab(driver, model)).start()
        await lab.say("/library add", files={"soil.md": SOIL})
        plant(lab.project(), SIZES[size])
        for round_ in range(2):
            await tour(lab, watch := Stopwatch(lab), round_)
        await lab.stop()
    return watch.timings


def in_own_process(platform, size):
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(
            LABMATES_HOME=folder,
            LABMATES_PAPER_SOURCES="none",
            LABMATES_LABELLING_DELAY="0",
            LABMATES_MAX_PERSON_HOURLY_REPLIES="200",
        )
        return asyncio.run(timed(platform, size))


def main():
    platforms = [name for name in PLATFORMS if name in sys.argv] or PLATFORMS
    sizes = [name for name in SIZES if name in sys.argv] or list(SIZES)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = {
            (p, s): pool.submit(in_own_process, p, s).result() for p in platforms for s in sizes
        }
    own = [f"{platform.title()}, ms" for platform in platforms]
    print(f"Pairs are {' / '.join(sizes)}.\n")
    print("| Feature |", " | ".join([*own, "Calls", "In series", "Tokens", "Peak MB"]), "|")
    print("|---" * (len(own) + 5) + "|")
    for feature in runs[platforms[0], sizes[0]]:

        def pair(field, among, feature=feature):
            worst = (max(getattr(runs[p, s][feature], field) for p in among) for s in sizes)
            return " / ".join(dict.fromkeys(f"{value:,.0f}" for value in worst))

        cells = [pair("milliseconds", [platform]) for platform in platforms]
        cells += [pair(field, platforms) for field in Timing._fields[1:]]
        print(f"| {feature} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
