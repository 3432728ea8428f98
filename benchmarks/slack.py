"""`labmates serve` as a real process, against the Slack stand-in and a model that takes 2 s.

A question is timed from its sending to the arrival of its third reply. Needs Linux's /proc.

python -m benchmarks.slack [litellm]
"""

import asyncio
import sys
import time
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.replies import DELAY, QUESTIONS, one_call, papers
from benchmarks.usage import cpu_seconds, peak_megabytes
from tests.fakes.files import make_pdf
from tests.fakes.model import MODEL, ROUTED_MODEL, FakeModel
from tests.fakes.slack import FakeSlack
from tests.process import serving
from tests.waiting import until

PEOPLE = 50
PANEL = ["Methodologist", "Skeptic", "Statistician"]
PAGE = "In week {0}, {1} students chose tutoring, and scored {0} points above the baseline. "


class Asker:
    """A person with a channel and a library of their own."""

    def __init__(self, fake, number):
        self._fake = fake
        self._person = fake.person(f"Person {number}")
        self._channel = fake.channel(f"project-{number}")
        self._questions = []

    async def add(self, name, content):
        shown = len(self._fake.state.shown)
        file = self._fake.state.new_file(name, content)
        self._person.say(self._channel, "@labmates /library add", files=[file])
        await until(lambda: len(self._fake.state.shown) > shown)

    def ask(self, text):
        question = self._person.say(self._channel, f"@panel {text} Think of {self._channel.name}.")
        self._questions.append((question["ts"], time.perf_counter()))

    def seconds(self):
        """How long each question took. Each must have had one grounded reply from each persona."""
        times = []
        for thread, started in self._questions:
            posts = [post for post in self._fake.state.shown if post.get("thread_ts") == thread]
            assert sorted(post["username"] for post in posts) == PANEL
            assert all("[1]" in post["text"] for post in posts)
            times.append(posts[-1]["at"] - started)
        return times


async def ask_at_once(fake, askers, text):
    expected = len(fake.called("chat.postMessage")) + len(PANEL) * len(askers)
    for asker in askers:
        asker.ask(text)
    await asyncio.sleep(DELAY)
    await until(lambda: len(fake.called("chat.postMessage")) >= expected)


async def idle(process):
    """Wait for background work to end, and return the CPU seconds used so far."""
    before, used = -1.0, cpu_seconds(process)
    while used - before > 0.1:
        await asyncio.sleep(DELAY + 0.5)
        before, used = used, cpu_seconds(process)
    return used


async def alone(fake, process, call):
    asker = Asker(fake, 0)
    for paper in papers():
        await asker.add(paper.name, paper.read_bytes())
    for question in QUESTIONS:
        await idle(process)
        await ask_at_once(fake, [asker], question)
    first, *times = (seconds / call for seconds in asker.seconds())
    print(f"One person: median {median(times):.3f}, worst {max(times):.3f}, first {first:.3f}")


async def crowd(fake, process, call):
    askers = [Asker(fake, number + 1) for number in range(PEOPLE)]
    for number, asker in enumerate(askers):
        pages = [PAGE.format(page, number) * 20 for page in range(6)]
        await asker.add("study.pdf", make_pdf(pages))
    used = await idle(process)
    for question in QUESTIONS[1:4]:
        await ask_at_once(fake, askers, question)
        before, used = used, await idle(process)
        times = [asker.seconds()[-1] / call for asker in askers]
        print(
            f"{PEOPLE} people: median {median(times):.2f}, 95% {quantiles(times, n=20)[-1]:.2f}, "
            f"worst {max(times):.2f}; {used - before:.1f} s of CPU, background work included"
        )


async def main():
    async with FakeModel(DELAY) as model, FakeSlack() as fake:
        call = median([await one_call(model) for _ in range(3)])
        print(f"One call takes {call:.3f} s. As multiples of it:")
        with TemporaryDirectory() as home:
            quiet = {"LABMATES_HOME": home, "LABMATES_PAPER_SOURCES": "none"}
            quiet["LABMATES_MODEL"] = ROUTED_MODEL if "litellm" in sys.argv else MODEL
            async with serving(**model.environment | fake.environment | quiet) as bot:
                await alone(fake, bot.process, call)
                await crowd(fake, bot.process, call)
                print(f"Peak memory: {peak_megabytes(bot.process):.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
