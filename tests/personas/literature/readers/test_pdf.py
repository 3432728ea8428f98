import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
import pytest

from tests.fakes.files import make_pdf
from tests.personas.literature.readers.reading import PROSE, document, text_of

TITLE = "# Sleep and memory\n"
ENTRY = "Sleep Group. 2019. Naps and recall. Journal of Rest 4, 1-9.\n"


def paper(*pages, **metadata):
    return document("draft.pdf", make_pdf(pages, **metadata))


def test_pieces_stay_on_their_page_and_scanned_pages_are_named():
    read = paper("First.", "Second.", "", "", "Fifth.", "")
    assert [(piece.page, piece.text) for piece in read.pieces] == [
        (1, "First."),
        (2, "Second."),
        (5, "Fifth."),
    ]
    assert read.unread == ("pages 3-4, 6 have no text layer",)


def test_split_words_are_joined_and_compounds_keep_their_hyphen():
    read = paper("A long-term study of sys-\ntems, and of long-\nterm sleep in non-\nREM phases.")
    assert (
        text_of(read) == "A long-term study of systems, and of long-term sleep in non-REM phases."
    )


@pytest.mark.parametrize("after", ["Appendix A\n", "# Proofs\n", ""])
def test_the_reference_list_is_told_from_what_follows_it(after):
    read = paper(
        TITLE + PROSE * 40,
        f"5 Conclusions\nSleep helps.\nReferences\n{ENTRY * 3}",
        ENTRY * 3,
        after + PROSE * 10,
    )
    assert text_of(read, "conclusion") == "5 Conclusions\n\nSleep helps."
    assert text_of(read, "references").count("Naps") == 6
    assert {piece.role for piece in read.pieces if piece.page == 4} == {"body"}


@pytest.mark.parametrize(
    ("page", "stated", "title"),
    [
        (TITLE + PROSE, "Microsoft Word - final2.docx", "Sleep and memory"),
        (TITLE + PROSE, "Sleep andmemory", "Sleep and memory"),
        (f"# Journal of Rest\nSleep and memory\n{PROSE}", "Sleep and memory", "Sleep and memory"),
        (PROSE, "Untitled document", "draft"),
    ],
)
def test_the_title_is_the_one_printed(page, stated, title):
    assert paper(page, title=stated).title == title


@pytest.mark.parametrize(
    ("byline", "stated", "authors"),
    [
        ("First Writer1,2 and Second Writer2", "First Writer", ("First Writer", "Second Writer")),
        ("First Writer, Second Writer", "Office User", ()),
        ("First Writer, Second Writer\nSleep Research", "First Writer", ()),
    ],
)
def test_authors_are_all_given_or_none(byline, stated, authors):
    assert paper(f"{TITLE}{byline}\nAbstract\n{PROSE}", author=stated).authors == authors


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("", "© 2021 The Press\nhttps://doi.org/10.1234/Ab.5", (2021, "10.1234/ab.5", None)),
        ("", "arXiv:2004.07180v4 [cs.CL] 20 May 2021", (2020, None, "2004.07180")),
        ("", "arXiv:hep-th/9901001v1 1 Jan 1999", (1999, None, "hep-th/9901001")),
        ("Proceedings of the Sleep Meeting 2018, pages 2001-2009\n", "", (2018, None, None)),
        ("Journal of Rest 12 (2017) 101-120\n", "", (2017, None, None)),
    ],
)
def test_a_publishers_mark_makes_it_literature(above, below, expected):
    read = paper(f"{above}{TITLE}{PROSE * 5}\n{below}")
    assert read.published
    assert (read.year, read.doi, read.arxiv_id) == expected


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", ""),
        ("", "We build on https://doi.org/10.1234/ab.5 and arXiv:2004.07180v4.\n© 2026 Our lab"),
        ("", "Journal of Rest 12 (2017) 101-120\nhttps://doi.org/10.1234/ab.5"),
        ("", "© 2026 Our lab\nReferences\nNaps and recall.\nhttps://doi.org/10.1234/ab.5"),
        ("", "© 2026 Our lab\nhttps://doi.org/10.5281/zenodo.123"),
        ("", "© 2018 ACM\nhttps://doi.org/10.1145/nnnnnnn.nnnnnnn"),
        ("", "© 2018 ACM\nhttps://doi.org/10.1145/1122445.1122456"),
        ("JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015\n", ""),
        ("Submitted to Journal of Rest, Vol. 3, 2026\n", ""),
    ],
)
def test_a_cited_or_placeholder_mark_leaves_it_a_draft(above, below):
    read = paper(f"{above}{TITLE}{PROSE * 5}\n{below}", "More.\nhttps://doi.org/10.1234/ab.5")
    assert (read.published, read.year, read.doi, read.arxiv_id) == (False, None, None, None)


def test_many_threads_read_at_once():
    texts = [f"Paper {number}." for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [text_of(read) for read in pool.map(paper, texts)] == texts


@pytest.mark.skipif("LABMATES_TEST_DATA" not in os.environ, reason="needs LABMATES_TEST_DATA")
@pytest.mark.parametrize(
    ("file", "authors", "conclusion", "references"),
    [
        ("bogner2019_service_patterns.pdf", 3, {21, 22}, {23, 24, 25}),
        ("cohan2020_specter.pdf", 5, {9}, {9, 10, 11}),
        ("keim2024_trace_links.pdf", 6, {10, 11}, {11, 12, 13}),
        ("ralph2020_pandemic_programming.pdf", 17, {25}, {26, 27, 28, 29}),
    ],
)
def test_real_papers(file, authors, conclusion, references):
    folder = Path(os.environ["LABMATES_TEST_DATA"], "data", "papers")
    [known] = [
        row for row in json.loads((folder / "index.json").read_text()) if row["file"] == file
    ]
    read = document(file, (folder / file).read_bytes())

    assert (read.title, read.year, read.published) == (known["title"], known["year"], True)
    assert read.doi == (None if "no DOI" in known["layout"] else known["doi"])
    assert known["authors"].startswith(read.authors[0])
    assert len(read.authors) == authors
    assert {piece.page for piece in read.pieces if piece.role == "conclusion"} == conclusion
    assert {piece.page for piece in read.pieces if piece.role == "references"} == references
    assert "\ufffe" not in text_of(read)
    with pypdfium2.PdfDocument(folder / file) as pdf:
        for number, page in enumerate(pdf, 1):
            pieces = "".join(piece.text for piece in read.pieces if piece.page == number)
            assert re.findall(r"\w", pieces) == re.findall(
                r"\w", page.get_textpage().get_text_range()
            )
