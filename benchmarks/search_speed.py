"""How long `/library search` takes at 50,000 passages, and how soon a PDF can be searched.

Run as `python -m benchmarks.search_speed`. The passages and their vectors are synthetic.
"""

import asyncio
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np

from labmates.limits import Limits
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.graph.growing import link_new_papers
from labmates.personas.literature.library import Library
from labmates.personas.literature.retrieval import search_all
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.index import SearchIndex
from labmates.storage.library import add_paper
from labmates.storage.records import Records
from labmates.storage.tables.library import Paper, Passage
from labmates.storage.tables.projects import ProjectRecord
from tests.fakes.files import make_pdf

PAPERS, PASSAGES_EACH, QUERIES = 1_000, 50, 100
SENTENCE = "In week {} twelve people slept in the laboratory, and most recalled more words. "
chance = np.random.default_rng(0)


def words(count):
    """Words whose frequencies fall off as a language's do."""
    return " ".join(f"word{rank % 50_000}x" for rank in chance.zipf(1.2, count))


def fill(library):
    library.align_vectors()
    like_queries = library.embedder.embed_query(words(8))
    for _ in range(PAPERS):
        # Partly alike, so that the graph's neighbours bear on a query and are not dropped early.
        vectors = chance.normal(size=(PASSAGES_EACH, len(like_queries))) / 20 + like_queries / 2
        vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
        passages = [Passage(text=words(110), role="body", vector=v.tobytes()) for v in vectors]
        add_paper(library.records, Paper(title=words(8)), passages)
    link_new_papers(library.records)
    library.catch_up()


@contextmanager
def timed(times):
    started = time.perf_counter(), time.process_time()
    yield
    times.append((time.perf_counter() - started[0], time.process_time() - started[1]))


def report(name, seconds):
    middle, worst = median(seconds) * 1000, quantiles(seconds, n=20)[-1] * 1000
    print(f"Search at {PAPERS * PASSAGES_EACH:,} passages, {name}: median {middle:.1f} ms, "
          f"95th percentile {worst:.1f} ms")  # fmt: skip


def measure(library):
    fill(library)
    times = []
    for query in (words(8) for _ in range(QUERIES)):
        with timed(times):
            assert len(search_all(library, query)) == 10
    for name, seconds in zip(("elapsed", "CPU"), zip(*times, strict=True), strict=True):
        report(name, seconds)
    pdf = make_pdf(
        ["".join(SENTENCE.format(page * 50 + n) for n in range(50)) for page in range(20)]
    )
    with timed(times):
        added = asyncio.run(library.add_file("twenty-pages.pdf", pdf, None))
        assert search_all(library, "people slept in the laboratory")[0].paper.id == added.paper.id
    print("A 20-page PDF is found after {:.1f} s ({:.1f} s of CPU)".format(*times[-1]))


if __name__ == "__main__":
    with TemporaryDirectory() as home, Database.opened(settings := Settings(home=home)) as database:
        project = ProjectRecord(platform="terminal", space="", channel="", name="", direct=True)
        records = Records(database, database.add_project(project).id)
        index = SearchIndex(Path(home, "index"), records)
        measure(Library(records, index, Embedder(settings.embedding_model, print), Limits()))
        index.close()
