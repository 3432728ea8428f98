import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.personas.literature.readers.reading import PROSE, cited, document, text_of

LATEX = r"""\documentclass{article}
\newcommand{\ours}{\textsc{Nap}}
\title{Sleep and \ours}
\begin{document}\maketitle
\begin{abstract}A caf\'e helps 50\% % not for reviewers
of $x^2$.\end{abstract}
\section{Methods}\label{methods}
\ours{} takes \SI{5}{mg} \citep[p.~3]{rest}; see \href{https://example.org/a%20b}{this}.
\begin{table}[t]\caption{Means}\begin{tabular}{l|p{2cm}}\toprule
group & \textbf{mean} \\ \midrule nap & 12 \\ \bottomrule\end{tabular}\end{table}
\input{results}
\begin{thebibliography}{9}\bibitem{rest} Naps, 2019.\end{thebibliography}
\appendix\section{Code}\begin{verbatim}x % 2\end{verbatim}
\end{document} Old notes."""


def test_latex_reads_as_it_would_print():
    read = document("main.tex", LATEX)
    assert read.title == "Sleep and Nap"
    assert cited(read) == [
        ("Abstract", "Sleep and Nap\n\nAbstract\n\nA café helps 50% of $x^2$."),
        (
            "Methods",
            (
                "Methods\n\nNap takes 5 mg [rest]; see this (https://example.org/a%20b)."
                "\n\nMeans\n\ngroup | mean\nnap | 12"
            ),
        ),
        ("References", "References\n\n[rest] Naps, 2019."),
        ("Code", "Code\n\nx % 2"),
    ]
    assert text_of(read, "references") == read.pieces[2].text
    assert read.unread == ("results is a separate file and was not read",)


def test_latex_that_does_not_compile_keeps_its_words():
    assert "Naps help" in text_of(document("main.tex", r"Naps help {a lot \href"))


def test_markdown_is_divided_at_real_headings_only():
    read = document("n.md", "# *Sleep* study\nWhy?\n\nMethods\n---\n```\n# a comment\n```\n")
    assert read.title == "Sleep study"
    assert cited(read) == [
        ("Sleep study", "Sleep study\n\nWhy?"),
        ("Methods", "Methods\n\n```\n# a comment\n```"),
    ]


def test_markdowns_front_matter_gives_the_title():
    read = document("n.md", '---\ntitle: "Sleep: a study"\n---\n# Aims\nWhy?')
    assert (read.title, read.pieces[-1].heading) == ("Sleep: a study", "Aims")


def test_plain_text_has_underlined_and_customary_headings():
    read = document("n.txt", "\ufeffSleep\r\n=====\r\nWhy?\r\n2. METHODS\r\nWe asked.\r\n")
    assert read.title == "Sleep"
    assert cited(read) == [("Sleep", "Sleep\n\nWhy?"), ("2. METHODS", "2. METHODS\n\nWe asked.")]


@pytest.mark.parametrize(
    ("headings", "roles"),
    [
        (["# Discussion", "# 6. Conclusions", "## Outlook", "# Notes"], "bccb"),
        (["# Results", "# Discussion", "## Limits", "## Acknowledgements"], "bccb"),
        (["# Works Cited", "## Books", "## Appendix B: Items", "# References to God"], "rrbb"),
    ],
)
def test_a_section_has_the_role_that_its_heading_names(headings, roles):
    read = document("n.md", PROSE * 40 + "".join(f"\n\n{line}\nText." for line in headings))
    assert read.pieces[0].role == "opening"
    assert "".join(piece.role[0] for piece in read.pieces[-4:]) == roles


def test_prose_is_cut_between_sentences():
    *pieces, _, _ = document("n.txt", PROSE * 100).pieces
    assert pieces
    assert all(700 <= len(piece.text) <= 1000 and piece.text[-1] == "." for piece in pieces)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([PROSE, "\n", "\n\n", "\nMethods\n", "x" * 1500, "睡眠。" * 99])))
def test_pieces_are_the_whole_text_once(parts):
    text = "Start " + "".join(parts)
    read = document("n.txt", text)
    assert "".join(text_of(read).split()) == "".join(text.split())
    assert all(0 < len(piece.text) <= 1000 for piece in read.pieces)


@pytest.mark.parametrize(
    "text",
    [
        'group,mean\nnap,"1,5"\nnone,"2,5"\n',
        "group;mean\r\nnap;1,5\r\n;\r\n\r\nnone;2,5",
        "\ufeffgroup\tmean\t\nnap\t1,5\t\nnone\t2,5\t\n",
        "sep=|\n|group|mean\n|nap|1,5\n|none|2,5\n",
        'group, mean\rnap, "1,5"\rnone, "2,5"\r',
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text):
    assert text_of(document("d.CSV", text)) == "group | mean\nnap | 1,5\nnone | 2,5"


@pytest.mark.parametrize(
    ("name", "top", "header"),
    [
        ("d.csv", "Pilot, March\n\nid;a;b\n", "id | a | b"),
        ("d.csv", "Who;Scores;\nid;a;b\n", "Who | Scores\nid | a | b"),
        ("d.md", "id|a|b\n-|-|-\n", "id | a | b"),
    ],
)
def test_every_piece_of_a_long_table_has_the_header(name, top, header):
    rows = [[str(number), "1", "2"] for number in range(400)]
    separator = "|" if name == "d.md" else ";"
    read = document(name, top + "\n".join(map(separator.join, rows)))
    under = [piece.text.partition(f"{header}\n")[2] for piece in read.pieces if "|" in piece.text]
    assert len(under) > 3
    assert "\n".join(under).splitlines() == [" | ".join(row) for row in rows]


def test_a_very_wide_table_names_each_value():
    names, values = [f"question {n}" for n in range(200)], map(str, range(200))
    read = document("d.csv", f"{','.join(names)}\n{','.join(values)}")
    assert text_of(read).endswith("question 198: 198\nquestion 199: 199")


def test_a_markdown_heading_may_be_typed_with_a_no_break_space():
    read = document("plan.md", f"#\xa0Naps\n\n##\xa0Methods\n\n{PROSE}")
    assert (read.title, read.pieces[0].heading) == ("Naps", "Methods")
