"""Two workers on a PostgreSQL of their own, while everything that can fail does.

Each mention must get exactly one reply or one visible failure. Needs PostgreSQL's programs.
"""

import asyncio
import random
import re
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from tempfile import TemporaryDirectory

from labmates.storage.outages import AWAY
from tests.fakes.model import FakeModel, failure
from tests.fakes.slack.sockets import SharedSlack
from tests.postgres import Server
from tests.process import serving
from tests.waiting import until

THREADS = int(sys.argv[1]) if sys.argv[1:] else 100
ROUNDS = 10
MENTIONS_A_SECOND = 10
FAULT_RATE = 0.05
PATIENCE_SECONDS = 300

dice, faults = random.Random(0), Counter()


def answer(asked):
    """An error, or else the number of the mention that is being answered."""
    if dice.random() < 2 * FAULT_RATE:
        faults[f"model {(status := dice.choice([429, 500]))}"] += 1
        return failure(status, **{"Retry-After": "1"})
    label = re.findall(r", answer (P\d+), by ", asked.prompt)[-1]
    number = re.search(rf'<post label="{label}".*?mention (\d+)', asked.prompt, re.DOTALL)[1]
    return {"text": f"Reply {number} of this run."}


def spoil_a_post(slack):
    if dice.random() < 2 * FAULT_RATE:
        status, after = dice.choice([(429, False), (500, False), (500, True)])
        faults[f"Slack {status}{' after posting' * after}"] += 1
        slack.fail("chat.postMessage", status, after)


class Workers:
    def __init__(self, stack, environment):
        self._stack, self._environment = stack, environment
        self.running, self.all = {}, []

    async def start(self, name):
        home = f"{self._environment['LABMATES_HOME']}/{name}"
        while name not in self.running:
            try:
                started = serving(**self._environment | {"LABMATES_HOME": home})
                self.running[name] = await self._stack.enter_async_context(started)
            except AssertionError as ending:  # systemd and Compose would start it again too.
                if AWAY not in str(ending):
                    raise
                faults["start without a database"] += 1
        self.all.append(self.running[name])

    async def kill_and_restart(self, name):
        await until(lambda: len(self.running) == 2, seconds=None)
        faults["kill -9"] += 1
        self.running.pop(name).process.kill()
        await asyncio.sleep(6)  # Long enough for the other to take its jobs.
        await self.start(name)


async def restart(server):
    faults["database crash"] += 1
    await asyncio.to_thread(server.stop)
    await asyncio.sleep(3)
    await asyncio.to_thread(server.start)


async def mention(slack, disasters):
    """Returns each thread's channel and the numbers of its mentions, by the thread's id."""
    people = [slack.person(f"Person {number}") for number in range(THREADS)]
    channels = [slack.channel(f"project-{number}") for number in range(10)]
    roots, threads, total = {}, {}, THREADS * ROUNDS
    async with asyncio.TaskGroup() as group:
        for number in range(total):
            if disaster := disasters.get(number / total):
                group.create_task(disaster())
            channel, person = channels[number % THREADS % 10], people[number % THREADS]
            spoil_a_post(slack)
            said = person.say(channel, f"@skeptic mention {number}?", roots.get(person))
            root = roots.setdefault(person, said["ts"])
            threads.setdefault(root, (channel, []))[1].append(number)
            await asyncio.sleep(1 / MENTIONS_A_SECOND)
    return threads


def tally(threads):
    counts = Counter(replied=0, failed=0, lost=0, doubled=0)
    for root, (channel, numbers) in threads.items():
        texts = [post["text"] for post in channel.replies(root) if "bot_id" in post]
        replies = Counter(int(n) for text in texts for n in re.findall(r"Reply (\d+) of", text)[:1])
        assert set(replies) <= set(numbers), "A reply went to the wrong thread"
        failures = sum("could not answer" in text for text in texts)
        unanswered = len(numbers) - len(replies)
        counts.update(replied=len(replies), failed=failures, lost=max(unanswered - failures, 0))
        counts.update(doubled=replies.total() - len(replies) + max(failures - unanswered, 0))
    return counts


async def all_answered(threads):
    """Wait for as long as answers keep coming, however slow the machine."""
    with suppress(TimeoutError):
        while left := tally(threads)["lost"]:
            await until(lambda left=left: tally(threads)["lost"] < left, PATIENCE_SECONDS, pause=1)


async def main(server, folder):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(FakeModel(delay=1))
        slack = await stack.enter_async_context(SharedSlack(doubled=0.1))
        model.on("Answer", answer)
        own = {"LABMATES_HOME": folder, "LABMATES_DATABASE_URL": server.url}
        workers = Workers(stack, model.environment | slack.environment | own)
        await asyncio.gather(workers.start("one"), workers.start("two"))
        started = time.monotonic()
        disasters = {
            0.1: lambda: workers.kill_and_restart("one"),
            0.5: lambda: restart(server),
            0.8: lambda: workers.kill_and_restart("two"),
        }
        threads = await mention(slack, disasters)
        await all_answered(threads)
        seconds = time.monotonic() - started
        await asyncio.sleep(15)  # A double would come late.
    log = "".join(worker.log for worker in workers.all)
    counts = tally(threads)
    print(f"{THREADS * ROUNDS} mentions in {THREADS} threads, {seconds:.0f} s: {dict(counts)}")
    print(f"Faults, besides a tenth of the events sent twice: {dict(faults)}")
    print(f"Jobs taken over: {sum(map(int, re.findall(r'Took over ([0-9]+)', log)))}")
    errors = [line for line in log.splitlines() if '"level": "ERROR"' in line]
    print(f"Errors logged: {len(errors)}", *dict.fromkeys(line[:300] for line in errors), sep="\n")
    assert not re.search(r"mention \d|Reply \d", log), "The log quotes a message"
    return int(bool(counts["lost"] or counts["doubled"]))


if __name__ == "__main__":
    with Server() as postgres, TemporaryDirectory() as homes:
        sys.exit(asyncio.run(main(postgres, homes)))
