"""Search quality on SciFact, through `/library add` and `/library search`.

Run as `python -m benchmarks.retrieval [FOLDER]`, with `LABMATES_TEST_DATA` set. A folder keeps the
embedded corpus for the next run.
"""

import asyncio
import csv
import json
import math
import os
import sys
import time
from collections import defaultdict
from contextlib import chdir, nullcontext
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import qdrant_edge as edge

from labmates.personas.literature import retrieval
from labmates.personas.profile import starters
from labmates.storage import index
from labmates.storage.tables.library import Paper
from tests.conformance.drivers.terminal import Driver
from tests.conformance.lab import Lab

QUESTIONS = Path(__file__).with_name("two_paper_questions.tsv")
"""Written by a model, for pairs drawn at random among abstracts whose titles share a rare word."""


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(
            csv.DictReader(file, delimiter="\t") if path.suffix == ".tsv" else map(json.loads, file)
        )


def alone(kind):
    """Have the index run just one of the two searches that it fuses."""

    def request(query):
        sought = query.vector.tolist() if kind == "meaning" else index.BM25.embed_query(query.text)
        return edge.QueryRequest(limit=query.limit, query=edge.Query.Nearest(sought, using=kind))

    return patch.object(index, "_request", request)


def without_graph():
    return patch.object(retrieval, "widened", lambda *_: [])


def key(title):
    return "".join(filter(str.isalnum, title[:200])).lower()


async def searched(lab, text):
    (seen,) = await lab.say(f"/library search {text}")
    return [key(hit["title"]) for hit in seen.native["hits"]]


async def ndcg(lab, queries):
    scores = []
    for text, relevant in queries:
        found = await searched(lab, text)
        gain = sum(1 / math.log2(found.index(title) + 2) for title in relevant & set(found))
        scores.append(gain / sum(1 / math.log2(rank + 2) for rank in range(min(len(relevant), 10))))
    return mean(scores)


async def both_found(lab, questions, titles):
    """The shares of questions with both papers among ten hits, and among a persona's passages."""
    library, skeptic = lab.project().library, starters()["skeptic"]
    in_hits, in_hand = [], []
    for row in questions:
        wanted = {titles[row["first"]], titles[row["second"]]}
        hand = retrieval.from_library(library, row["question"], [skeptic], [])["skeptic"]
        in_hits.append(wanted <= set(await searched(lab, row["question"])))
        in_hand.append(wanted <= {key(source.paper.title) for source in hand.all})
    return f"{sum(in_hits)} in /library search, {sum(in_hand)} in a persona's passages"


async def add_corpus(lab, corpus):
    await lab.say("/library")
    if not lab.project().records.first(Paper):
        items = [{"title": row["title"], "abstract": row["text"]} for row in corpus]
        started = time.perf_counter()
        news = await lab.say("/library add", files={"scifact.json": json.dumps(items).encode()})
        print(f"{news[-1].text.splitlines()[0]} It took {time.perf_counter() - started:.0f} s.")


async def measure(lab, data):
    corpus = rows(data / "corpus.jsonl")
    await add_corpus(lab, corpus)
    titles, relevant = {row["_id"]: key(row["title"]) for row in corpus}, defaultdict(set)
    for row in rows(data / "qrels" / "train.tsv"):
        relevant[row["query-id"]].add(titles[row["corpus-id"]])
    queries = [(q["text"], relevant[q["_id"]]) for q in rows(data / "queries.jsonl")]
    queries = [query for query in queries if query[1]]

    for link in ("implied", "named"):
        questions = [row for row in rows(QUESTIONS) if row["link"] == link]
        print(f"Both papers found, of {len(questions)} questions whose link is {link}:")
        with without_graph():
            print(f"  without the graph: {await both_found(lab, questions, titles)}")
        print(f"  with the graph:    {await both_found(lab, questions, titles)}")
    print(f"nDCG@10 over {len(queries)} claims:")
    print(f"  as shipped (fused, with the graph) {await ndcg(lab, queries):.3f}")
    for name, how in (
        ("fused", nullcontext()),
        ("BM25", alone("words")),
        ("dense", alone("meaning")),
    ):
        with without_graph(), how:
            print(f"  {name:34} {await ndcg(lab, queries):.3f}")


async def main(data, folder):
    async with Driver() as driver:
        lab = Lab(driver, model=None)
        await lab.start(LABMATES_HOME=str(folder), LABMATES_PAPER_SOURCES="none")
        try:
            await measure(lab, data)
        finally:
            await lab.stop()


if __name__ == "__main__":
    if "LABMATES_TEST_DATA" not in os.environ:
        sys.exit("Skipped: set LABMATES_TEST_DATA to a folder with data/scifact.")
    scifact = Path(os.environ["LABMATES_TEST_DATA"], "data", "scifact").resolve()
    with TemporaryDirectory() as scratch:
        home = Path(*sys.argv[1:2] or [scratch]).resolve()
        with chdir(scratch):
            asyncio.run(main(scifact, home))
