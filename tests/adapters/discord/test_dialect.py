import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.adapters.discord.dialect import as_markdown
from labmates.adapters.discord.rendering import parts
from labmates.bot.views import Message, escaped
from tests.adapters.discord.conftest import SKEPTIC


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("**Bold** and *slanted* [1]", "**Bold** and *slanted* [1]"),
        ("2*3*4 || x_1".replace("*", r"\*"), r"2\*3\*4 \|\| x\_1"),
        ("p < 0.05, so $n_1 = 12$", "p < 0.05, so `$n_1 = 12$`"),
        ("<@12> <#3> @everyone", "\\<@12> \\<#3> @\N{ZERO WIDTH SPACE}everyone"),
        ("See https://a.example/x_y.", "See <https://a.example/x_y>."),
        ("[Trial [2]](https://a.example/(x))", "[Trial (2)](<https://a.example/(x%29>)"),
        (escaped("[safe](https://a.example)"), r"[safe]\(<https://a.example>)"),
        ("-# small", r"\-# small"),
        ("| n | p |\n|---|---|\n| 12 | .3 |", "```\nn   p\n--  --\n12  .3\n```"),
    ],
)
def test_markdown_in_discords_dialect(markdown, shown):
    assert [part.content for part in parts(Message(text=markdown), "key")] == [shown]


@pytest.mark.parametrize(
    ("typed", "markdown"),
    [
        ("> they said\n@skeptic true?", "> they said\n\n@skeptic true?"),
        ("Look\n>>> one\n\n@skeptic", "Look\n> one\n> \n> @skeptic"),
        ("```py\nx = 1``` @skeptic why?", "```\nx = 1\n```\n @skeptic why?"),
        ("hi<@!1>what<@1><@1>", "hi @labmates what @labmates @labmates"),
        ("`<@1>` <@2>", "`<@1>` unknown"),
        ("<a:wave:5> </map:6> <t:0:R>", ":wave: /map 1970-01-01 00:00 UTC"),
    ],
)
def test_discords_dialect_as_markdown(typed, markdown):
    assert as_markdown(typed, {"@1": "@labmates"}) == markdown


PIECES = st.sampled_from(["*", "_" * 900, "\n\n", "\n", "```\n", "word " * 200, "> ", "- ", "|"])
TEXTS = st.lists(PIECES, max_size=20).map("".join)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(text=TEXTS, footnote=TEXTS)
def test_every_part_fits_even_under_the_longest_name(text, footnote):
    speaker = SKEPTIC.model_copy(update={"name": "_" * 200})
    message = Message(text=text, speaker=speaker, label="💡 Claim", footnotes=(footnote,))
    assert all(part.content and len(part.signed) <= 2_000 for part in parts(message, "key"))
