"""How long each reader takes, in CPU time, once its library is loaded.

Run as `python -m benchmarks.reading`. With `LABMATES_TEST_DATA` set, it also reads real papers.
"""

import os
import time
import timeit
from functools import partial
from pathlib import Path

from labmates.limits import Limits
from labmates.personas.literature.readers import read
from tests.fakes.files import make_docx, make_pdf, make_pptx, make_xlsx

PAGE = "Twelve people slept in the laboratory for a week, and most recalled more words. " * 40
ROWS = [[number, "nap", 12.5, "recalled"] for number in range(10_000)]


def samples():
    yield "20 pages.pdf", make_pdf([PAGE] * 20)
    yield "20 pages.docx", make_docx(["# Methods", PAGE] * 20)
    yield "20 pages.md", (f"# Methods\n{PAGE}\n" * 20).encode()
    yield "20 pages.tex", (f"\\section{{Methods}}{PAGE}\n" * 20).encode()
    yield "20 slides.pptx", make_pptx([["Methods", PAGE[:400]]] * 20)
    yield "10,000 rows.xlsx", make_xlsx({"Results": ROWS})
    yield "10,000 rows.csv", "\n".join(",".join(map(str, row)) for row in ROWS).encode()
    if folder := os.environ.get("LABMATES_TEST_DATA"):
        for path in sorted(Path(folder, "data", "papers").glob("*.pdf")):
            yield path.name, path.read_bytes()


def main():
    for name, content in samples():
        job = partial(read, name, content, Limits())
        pieces = len(job().pieces)
        seconds = min(timeit.repeat(job, timer=time.process_time, number=1, repeat=3))
        print(f"{name:40}{seconds * 1000:6.0f} ms{pieces:6} pieces")


if __name__ == "__main__":
    main()
