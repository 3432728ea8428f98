import pytest

from labmates.adapters.slack import emoji
from labmates.adapters.slack.mrkdwn import Mrkdwn, markdown

NAMES = {"U1": "Ana", "U0": "@labmates", "S1": "@skeptic"}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("## Plan\n- **a** & *b*\n- ~~c~~", "*Plan*\n\n• *a* &amp; _b_\n• ~c~"),
        ("p < .05 `<!here>`", "p &lt; .05 `&lt;!here&gt;`"),
        ("```r\nx <- 1\n```", "```\nx &lt;- 1\n```"),
        ("[a > b](https://a.org/?x=1&y=|)", "<https://a.org/?x=1&amp;y=%7C|a &gt; b>"),
        ("see https://a.org/_b", "see <https://a.org/_b>"),
        (r"\*plain\* n_1 2 * 3", "\N{SOFT HYPHEN}*plain* n_1 2 * 3"),
        ("$a_i * b_j < 1$", "`$a_i * b_j &lt; 1$`"),
    ],
)
def test_markdown_is_shown_in_slacks_markup(written, shown):
    assert Mrkdwn().parts(written, 3_000) == [shown]


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("<@U0> ask <@U1|ana>", "@labmates ask Ana"),
        ("<!subteam^S1|@skeptic> <!subteam^S2|@statistician>", "@skeptic statistician"),
        ("<!channel> see <#C1|general>", "channel see #general"),
        ("p &lt; .05 &amp;lt; &lt;@U0&gt;", "p < .05 &lt; <@U0>"),
        ("<https://a.org/?a&amp;b> <https://a.org|it>", "https://a.org/?a&b [it](https://a.org)"),
        (
            "<mailto:a@skeptic.org|a@skeptic.org> <http://notes.md|notes.md>",
            "a@skeptic.org notes.md",
        ),
        ("&gt; a quote\n@skeptic is it so?", "> a quote\n\n@skeptic is it so?"),
        ("run ```a\nb``` @skeptic", "run \n```\na\nb\n```\n @skeptic"),
        (":+1::skin-tone-3::tada: :our-logo: 1:100:5 `:tada:`", "👍🎉 :our-logo: 1:100:5 `:tada:`"),
    ],
)
def test_slacks_markup_is_read_as_markdown(sent, read):
    assert markdown(sent, NAMES) == read


@pytest.mark.parametrize("character", ["📌", "💡", "➕", "⚔️", "❓", "🤝", "↩️", "👍", "🔖", "👩‍🔬"])
def test_an_emoji_survives_its_name(character):
    assert emoji.character(emoji.name_of(character)) == character
