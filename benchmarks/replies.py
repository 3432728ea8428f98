"""Three grounded replies, as a multiple of one model call, beside AutoGen AgentChat.

labmates is a real `labmates chat --json` process, timed from a line's input to its last post.
"""

import asyncio
import json
import os
import time
import warnings
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp

from tests.fakes.model import MODEL, ROUTED_MODEL, FakeModel
from tests.process import start

DELAY = 2.0
QUESTIONS = [
    "Is a first question, which loads the model's client, timed?",
    "Is the sample large enough for the conclusion?",
    "Could the result be explained by who chose to take part?",
    "Which baseline is missing from the comparison?",
    "How far do these findings generalise?",
    "What would you measure instead?",
    "Are the statistical tests the right ones?",
    "What should a replication change?",
]


def papers():
    if folder := os.environ.get("LABMATES_TEST_DATA"):
        return sorted(Path(folder, "data", "papers").glob("*.pdf"))
    return [Path(__file__).parents[1] / "examples" / "proposal.md"]


async def one_call(model):
    schema = {"schema": {"title": "Probe", "type": "object", "properties": {}}}
    body = {"messages": [], "response_format": {"json_schema": schema}}
    async with aiohttp.ClientSession() as session:
        started = time.perf_counter()
        await (await session.post(f"{model.url}/chat/completions", json=body)).read()
    return time.perf_counter() - started


async def enter(process, line):
    """The posts that a line brings, and the seconds until the last."""
    started, posts, last = time.perf_counter(), [], 0.0
    process.stdin.write(line.encode() + b"\n")
    while (reply := json.loads(await process.stdout.readline()))["type"] != "done":
        assert reply["type"] != "error", reply
        if reply["type"] == "post":
            posts.append(reply)
            last = time.perf_counter() - started
    return posts, last


async def labmates_seconds(model, name):
    with TemporaryDirectory() as home:
        quiet = {"LABMATES_HOME": home, "LABMATES_PAPER_SOURCES": "none", "LABMATES_MODEL": name}
        process = await start("chat", "--json", **model.environment | quiet)
        for paper in papers():
            await enter(process, f"/library add {paper}")
        times = []
        for question in QUESTIONS:
            await enter(process, "/new")
            posts, seconds = await enter(process, f"@panel {question}")
            assert [bool(post["citations"]) for post in posts] == [True] * 3
            times.append(seconds)
        await process.communicate(b"")
    return times


async def main():
    async with FakeModel(DELAY) as model:
        call = median([await one_call(model) for _ in range(3)])
        results = {
            "labmates": await labmates_seconds(model, MODEL),
            "labmates through LiteLLM": await labmates_seconds(model, ROUTED_MODEL),
        }
    try:
        from benchmarks import autogen_peer as peer
    except ModuleNotFoundError:
        print("For AutoGen's figures: pip install '.[benchmark]'")
    else:
        warnings.simplefilter("ignore")
        for arrangement in (peer.parallel_graph, peer.group_chat):
            name = f"AutoGen, {arrangement.__name__.replace('_', ' ')}"
            results[name] = await peer.seconds(arrangement, DELAY, QUESTIONS[:4])
    print(f"One call takes {call:.3f} s. As multiples of it, after a first question:")
    for name, (_, *times) in results.items():
        print(f"{name:26} median {median(times) / call:.3f}, worst {max(times) / call:.3f}")


if __name__ == "__main__":
    asyncio.run(main())
