import io
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from labmates.bot.features.maps import fonts
from labmates.bot.features.maps.cards import BODY
from labmates.bot.features.maps.picture import picture, planned
from tests.fakes import discussions
from tests.fakes.discussions import SHAPES, example, grown, issue, project


def assert_sound(discussion):
    """Nothing overlaps or leaves the sheet, no line crosses a card, and no post goes uncounted."""
    plan = planned(discussion)
    boxes = [card.box for card in plan.cards]
    assert 0.5 <= plan.height / plan.width <= 2
    assert all(box.left > 0 and box.right < plan.width for box in boxes)
    for a, b in combinations(boxes, 2):
        assert (
            a.right < b.left or b.right < a.left or a.bottom + 20 < b.top or b.bottom + 20 < a.top
        )
    for (x0, y0), (x1, y1) in (pair for card in plan.cards for pair in pairwise(card.edge)):
        for box in boxes:
            across = max(x0, x1) > box.left + 1 and min(x0, x1) < box.right - 1
            assert not (across and max(y0, y1) > box.top + 1 and min(y0, y1) < box.bottom - 1)
    assert sum(1 + card.twig.folded for card in plan.cards) == len(discussion.nodes)
    return plan


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("posts", [1, 5, 25, 45, 100, 2_000])
def test_every_size_and_shape_is_laid_out_soundly(posts, shape):
    assert_sound(grown(posts, shape))


@pytest.mark.parametrize("sizes", [(), (1,), (5, 4, 3), (30, 12, 8, 40), (20,) * 40])
def test_projects_are_laid_out_soundly(sizes):
    assert_sound(project(*sizes))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 40)), max_size=70))
def test_any_tree_is_laid_out_soundly(posts):
    reply = example().nodes[1]
    replies = (
        replace(reply, id=number, parent=max(1, number - back), summary="word " * words)
        for number, (back, words) in enumerate(posts, start=2)
    )
    assert_sound(issue(*replies))


def test_detail_follows_size():
    small, larger, largest = (planned(grown(posts, "bushy")) for posts in (25, 45, 100))
    assert (len(small.cards), small.keywords_only) == (25, False)
    assert (len(larger.cards), larger.keywords_only) == (45, True)
    assert len(largest.cards) < 25


def test_a_crowded_map_keeps_the_dispute_the_open_question_and_the_most_voted_claim():
    story = example().nodes[1:]
    chatter = replace(story[-2], parent=1, act=None)
    plan = planned(issue(*story, *(replace(chatter, id=number) for number in range(10, 200))))
    assert {2, 5, 9, 4} <= {card.twig.node.id for card in plan.cards}


def test_the_picture_is_a_png_whose_alt_text_tells_the_story():
    file = picture(example())
    assert Image.open(io.BytesIO(file.content)).width == 1_600
    assert file.alt.startswith(f"Map of “{discussions.TITLE}”: 9 posts, 1 contested, 1 open")
    assert "Claim by Methodologist, contested: Randomise students" in file.alt
    assert len(picture(grown(1_000, "deep")).alt) <= 1_000


@pytest.mark.parametrize(
    "text", ['<script>"a" -> {b} [label=\\N] $x^2$ \\', "x" * 300, "Ελληνικά, русский, Việt, naïve"]
)
def test_text_is_wrapped_and_never_changed(text):
    lines = BODY.wrap(text, 300, max_lines=20)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(BODY.width, lines)) <= 300
    drawn = picture(issue(replace(example().nodes[1], summary=text), title=text))
    assert drawn.content != picture(example(2)).content


def test_text_that_is_too_long_ends_in_an_ellipsis():
    lines = BODY.wrap("word " * 10_000, 300, max_lines=2)
    assert len(lines) == 2
    assert lines[-1].endswith("word…")


@pytest.mark.skipif(fonts.missing_fonts() is not None, reason="needs a CJK font")
def test_chinese_wraps_between_characters_but_not_before_punctuation():
    assert BODY.wrap("样本太小，无法得出结论。", 85, max_lines=9) == (
        "样本太",
        "小，无法",
        "得出结",
        "论。",
    )


def test_a_missing_font_is_named(monkeypatch):
    monkeypatch.setattr(fonts, "_families", lambda: ["DejaVu Sans"])
    assert "Chinese, Japanese, Korean" in fonts.missing_fonts()
    assert "fonts-noto-cjk" in fonts.missing_fonts()
