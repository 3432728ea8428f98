import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.adapters.markdown import Dialect
from labmates.bot.views import escaped


class Bare(Dialect):
    def text(self, text):
        return text

    def link(self, label, address):
        return f"<{address}|{label}>"


def rendered(markdown):
    (part,) = Bare().parts(markdown, 2_000)
    return part


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("__bold__ _slanted_ ~~gone~~", "**bold** *slanted* ~~gone~~"),
        ("# A **title**\ntext", "**A title**\n\ntext"),
        ("**two\nlines**", "**two**\n**lines**"),
        ("3. one\n   * inner\n3. two", "3. one\n    - inner\n4. two"),
        ("> said\n> twice", "> said\n> twice"),
        ("so $a_i * b_j$ and $c_i * d_j$", "so `$a_i * b_j$` and `$c_i * d_j$`"),
        (r"so \(\alpha_1 * \beta\)", r"so `\(\alpha_1 * \beta\)`"),
        ("$5 or *at most* $10", "$5 or *at most* $10"),
        ("so\n$$\na\n- b\n$$\nthen", "so\n\n```\n$$\na\n- b\n$$\n```\n\nthen"),
        ("|n|名前|\n|-|-|\n|120|**a**|", "```\nn    名前\n---  ----\n120  a\n```"),
        ("(https://a.org/b_(c)).", "(<https://a.org/b_(c)|https://a.org/b_(c)>)."),
        ("[a *b*](https://a.org) [all](!here)", "<https://a.org|a b> all"),
        ("<b>x</b> &amp; y", "<b>x</b> & y"),
    ],
)
def test_markdown_stays_readable(markdown, expected):
    assert rendered(markdown) == expected


def test_escaped_text_is_shown_as_it_is():
    title = r"On $\alpha * b$ and \(c\) [1]"
    assert rendered(escaped(title)) == title


def test_a_long_text_is_split_between_paragraphs():
    paragraph = "One line.\n" + "word " * 10 + "end."
    assert Bare().parts("\n\n".join([paragraph] * 3), 100) == [paragraph] * 3


def test_long_code_is_closed_and_reopened():
    lines = [f"x{number} = {number}" for number in range(40)]
    parts = Bare().parts("\n".join(["```python", *lines, "```"]), 100)
    assert {(part.split("\n")[0], part.split("\n")[-1]) for part in parts} == {("```python", "```")}
    assert [line for part in parts for line in part.split("\n")[1:-1]] == lines


def test_deep_nesting_keeps_the_text():
    assert "core" in "".join(Bare().parts("> " * 30 + "*" * 3_000 + "core" + "*" * 3_000, 100))


SCRAPS = ["x", "x" * 70, " ", "\n", "\n\n", "**", "_", "\n```\n", "- ", "> ", "1. ", "$", "\n$$\n"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join))
def test_parts_fit_and_lose_nothing(markdown):
    parts = Bare().parts(markdown, 60)
    assert all(0 < len(part) <= 60 for part in parts)
    assert "".join(parts).count("x") == markdown.count("x")
