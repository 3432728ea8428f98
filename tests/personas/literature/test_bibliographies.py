import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.errors import UsageError
from labmates.limits import Limits
from labmates.personas.literature.bibliographies.reading import is_bibliography, read_bibliography
from labmates.personas.literature.bibliographies.writing import as_bibtex, as_ris
from labmates.personas.literature.works import Work

BIBTEX = r"""@String{sleep = "Journal of Sleep"}
@Comment{jabref-meta: databaseType:bibtex;}
% @article{old, title = {Commented out}}
@Article{key,
  Title = {Recall in {N}ight Nurses},
  author = {Fam{\'\i}lia, Given and {Sleep and Shift Group} and others},
  journaltitle = sleep # " Research",
  date = {2021-03-04},
  doi = {https://doi.org/10.5555/a\_b},
  abstract = {Recall fell by 12% \& more.},
  file = {:C\:/Users/owner/paper.pdf:pdf},
}
"""
RIS = """Provider: a banner

TY  - JOUR
T1  - Recall in Night
Nurses
A1  - Família, Given
A1  - Sleep and Shift Group,
JF  - Journal of Sleep Research
Y1  - 2021/03/04/
DO  - 10.5555/a_b
N2  - Recall fell by 12% & more.
ER  -
"""
PUBMED = """PMID- 123
TI  - Recall in Night
      Nurses.
FAU - Família, Given
JT  - Journal of Sleep Research
DP  - 2021 Mar 4
AID - 10.5555/a_b [doi]
AB  - Recall fell by 12% & more.
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
PT J
AF Família, Given
TI Recall in Night
   Nurses
SO Journal of Sleep Research
PY 2021
DI 10.5555/a_b
AB Recall fell by 12% & more.
ER
"""
CSL = """[{"title": "Recall in Night Nurses", "author": [{"family": "Família", "given": "Given"}],
"container-title": "Journal of Sleep Research", "issued": {"date-parts": [["2021", 3]]},
"DOI": "10.5555/a_b", "abstract": "Recall fell by 12% & more."}]"""
FORMATS = {"bibtex": BIBTEX, "ris": RIS, "pubmed": PUBMED, "wos": WEB_OF_SCIENCE, "csl": CSL}
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "double-spaced": lambda text: text.replace("\n", "  \n\n"),
    "from a word processor": lambda text: text.replace("  - ", "\xa0 - ").replace(
        "JF\xa0 -", "JF  –"
    ),
    "cut short": lambda text: text.removesuffix("ER  -\n").removesuffix("ER\n").rstrip(),
}


def read(text, **limits):
    return read_bibliography("export.txt", text.encode(), Limits(**limits))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_work(kind, saved):
    text = SAVED[saved](FORMATS[kind])
    assert is_bibliography("export.txt", text.encode())
    (work,) = read(text).works
    assert (work.title, work.authors[0]) == ("Recall in Night Nurses", "Família, Given")
    assert (work.venue, work.year, work.doi) == ("Journal of Sleep Research", 2021, "10.5555/a_b")
    assert work.abstract == "Recall fell by 12% & more."
    assert "owner" not in repr(work)


def test_notes_are_not_a_bibliography():
    assert not is_bibliography("notes.txt", b"Ask @statistician (again) about power.")
    assert not is_bibliography("paper.tex", BIBTEX.encode())


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"A$\beta$ and $\alpha\beta$ T cells", "Aβ and αβ T cells"),
        (r"{\bf Bold} \emph{in {DNA}} Fran\c{c}ais \o{} na\"ive", "Bold in DNA Français ø naïve"),
        (r"\texttt{grep} takes $\frac{1}{2}$ of $x\ge3$", "grep takes 1/2 of x≥3"),
        (r"From $5 to $6, ~40 cases, p{\textless}.05", "From $5 to $6, ~40 cases, p<.05"),
    ],
)
def test_latex_becomes_text(latex, text):
    assert read(f"@misc{{a, title = {{{latex}}}}}").works[0].title == text


def test_bibtex_entries_are_read_or_named():
    found = read(
        "@article{\n title = {No key}}\n"
        "@article{a, title = {Twice}, title = {Again}}\n"
        "@inbook{a, title = {Same key}, crossref = {whole}}\n"
        "@article{b, title = {Open brace, year = 2020}\n"
        "@article{c, year = 2020}\n"
        "@book{whole, title = {The Book}, year = 1999}"
    )
    assert [work.title for work in found.works] == ["No key", "Twice", "Same key", "The Book"]
    assert (found.works[2].venue, found.works[2].year) == ("The Book", 1999)
    assert found.unread == [
        "line 5 lacks a brace, a quotation mark or a comma",
        "line 6 has no title",
    ]


def test_a_record_without_its_end_does_not_swallow_the_next():
    assert len(read("TY - JOUR\nTI - One\nty  - JOUR\nti  - Two\nER  - \n").works) == 2


@pytest.mark.parametrize(
    "text",
    [PUBMED + "PT  - Retracted Publication", "PT J\nTI Recall\nDT Article; Retracted Publication"],
)
def test_a_database_marks_a_retracted_paper(text):
    assert read(text).works[0].retracted


def test_a_notice_of_retraction_is_not_itself_retracted():
    assert not read(PUBMED + "PT  - Retraction of Publication").works[0].retracted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it has no entries"),
        ("@comment{only this}", "it has no entries"),
        ("TY  - JOUR\nER  - ", "line 1 has no title"),
        (CSL[:-9], "its JSON has a fault on line 3"),
        ('[{"author": 3}]', "entry 1 is not a CSL item"),
    ],
)
def test_a_file_that_gives_nothing_is_an_error(text, cause):
    with pytest.raises(UsageError, match=f"Nothing was added from export.txt: {cause}"):
        read(text)


def test_too_many_entries_are_refused():
    with pytest.raises(UsageError, match="has 3 entries, and the limit is 2"):
        read(RIS * 3, bibliography_entries=2)


@pytest.mark.parametrize("write", [as_bibtex, as_ris])
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text("ab é{}\\$%&#_~^@\"'`-,=\n", max_size=30))
def test_what_is_written_reads_back(write, text):
    work = Work(
        title=f"T{text}",
        authors=("Family, Given", "Sleep and Shift Group,"),
        abstract=text,
        year=2021,
        identifiers=[("doi", "10.5555/a_b")],
        flagged_retracted=True,
    )
    assert read(write([work, work])).works == [work, work]


def test_keys_are_distinct():
    written = as_bibtex([Work(title="T", authors=("Família, G.",), year=2021)] * 2)
    assert "{familia2021," in written
    assert "{familia2021-2," in written


@pytest.mark.skipif("LABMATES_TEST_DATA" not in os.environ, reason="needs LABMATES_TEST_DATA")
def test_real_exports_give_their_true_counts():
    folder = Path(os.environ["LABMATES_TEST_DATA"], "data", "bibliographies")
    expected = {e["file"]: e["entries"] for e in json.loads((folder / "index.json").read_text())}
    read = {n: read_bibliography(n, (folder / n).read_bytes(), Limits()) for n in expected}
    assert {name: len(found.works) for name, found in read.items()} == expected
