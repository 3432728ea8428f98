"""Whether `labmates serve` grows or slows with use: `memory` over many replies, and reply `time`.

It runs against the Slack stand-in, on a temporary SQLite. Needs Linux's /proc. A number after the
name runs that part at another size: `python -m benchmarks.longevity memory 300`.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.replies import DELAY
from benchmarks.usage import cpu_seconds, megabytes
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post, PostMessage
from labmates.storage.tables.projects import ProjectRecord
from labmates.storage.tables.work import Delivery, Reply, ReplyState
from tests.fakes.model import FakeModel
from tests.fakes.slack import FakeSlack
from tests.process import serving
from tests.waiting import until

QUESTION = "@panel is the sample large enough for the conclusion?"
PROPOSAL = Path(__file__).parents[1] / "examples" / "proposal.md"
UNLIMITED = {
    f"LABMATES_MAX_{whose}_REPLIES": "1000000"
    for whose in ("PERSON_HOURLY", "PERSON_DAILY", "PROJECT_DAILY", "DAILY")
}


class Group:
    """A bot of its own, and channels that each have a paper."""

    async def start(self, stack, model, channels):
        self.slack = await stack.enter_async_context(FakeSlack())
        self.home = stack.enter_context(TemporaryDirectory())
        own = {"LABMATES_HOME": self.home, "LABMATES_PAPER_SOURCES": "none", **UNLIMITED}
        started = serving(**model.environment, **self.slack.environment, **own)
        self.process = (await stack.enter_async_context(started)).process
        self.person = self.slack.person("Ana")
        self.channels = [self.slack.channel(f"project-{n}") for n in range(channels)]
        file = self.slack.state.new_file(PROPOSAL.name, PROPOSAL.read_bytes())
        await self.say("@labmates /library add", answers=1, files=[file])
        return self

    async def say(self, text, answers=3, **fields):
        """Say it in every channel, and return the seconds until the last answer."""
        shown, started = self.slack.state.shown, time.perf_counter()
        shown.clear()
        for channel in self.channels:
            self.person.say(channel, text, **fields)
        await until(lambda: len(shown) >= answers * len(self.channels), seconds=120)
        return shown[-1]["at"] - started

    def plant(self, count):
        """Store so many posts, twenty to an issue, with the rows that a reply leaves."""
        with Database.opened(Settings(home=self.home)) as database:
            own = {"project_id": database.across_projects(ProjectRecord)[0].id}
            old, ids = now().replace(year=2020), range(1, count + 1)
            post = {"author": "skeptic", "author_name": "Skeptic", "text": "A point. " * 80}
            done = {"persona": "skeptic", "state": ReplyState.DELIVERED}
            rows = {
                Issue: [
                    {"id": n, "title": "Old", "active_at": old} for n in range(1, count // 20 + 2)
                ],
                Post: [post | {"id": n, "issue_id": n // 20 + 1} for n in ids],
                PostMessage: [{"post_id": n, "message": f"old{n}"} for n in ids],
                Reply: [done | {"issue_id": n // 20 + 1, "question_id": n} for n in ids],
                Delivery: [{"key": f"post:{n}", "attempted_at": old} for n in ids],
            }
            with database.transaction() as connection:
                for table, values in rows.items():
                    connection.execute(table.__table__.insert(), [own | row for row in values])


async def memory(stack, most=10_000):
    model = await stack.enter_async_context(FakeModel())
    group, replies = await Group().start(stack, model, channels=5), 0
    for goal in range(most // 10, most + 1, most // 10):
        while replies < goal:
            await group.say(QUESTION)
            replies += 3 * len(group.channels)
            for kept in (model.requests, group.slack.calls, group.slack.envelopes):
                kept.clear()
        print(f"{replies:6,} replies: {megabytes(group.process):.0f} MB", flush=True)


async def reply_time(stack, most=100_000):
    model = await stack.enter_async_context(FakeModel(DELAY))
    groups = {posts: await Group().start(stack, model, channels=1) for posts in (1_000, most)}
    samples = {posts: [] for posts in groups}
    for posts, group in groups.items():
        await asyncio.to_thread(group.plant, posts)
        await group.say(QUESTION)
    for _ in range(9):  # By turns, so that both meet the same load on the machine.
        for posts, group in groups.items():
            used = cpu_seconds(group.process)
            samples[posts].append((await group.say(QUESTION), cpu_seconds(group.process) - used))
    for posts, pairs in samples.items():
        seconds, cpu = map(median, zip(*pairs, strict=True))
        print(
            f"{posts:7,} posts: three replies in {seconds:.3f} s, with {cpu * 1000:.0f} ms of CPU"
        )


async def main(name=None, *size):
    parts = {"memory": memory, "time": reply_time}
    for part in [parts[name]] if name else parts.values():
        async with AsyncExitStack() as stack:
            await part(stack, *map(int, size))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
