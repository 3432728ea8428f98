"""`labmates` itself, as a process."""

import json
from pathlib import Path

import pytest

from tests.conformance.papers import SOIL, TUTORING
from tests.process import labmates, start
from tests.waiting import until

EXAMPLE = Path(__file__).parents[3] / "examples" / "proposal.md"
POST_FIELDS = {"id", "issue", "parent", "author", "human", "act", "text", "rationale", "confidence"}


async def test_ask_prints_posts_that_export_gives_back(model):
    Path("study.pdf").write_bytes(TUTORING)
    run = await labmates("ask", "@skeptic @ethicist sound?", "--file", "study.pdf", "--json")

    assert (run.status, run.err) == (0, "")
    assert [line["type"] for line in run.lines()] == ["post", "post", "done"]
    stored = json.loads((await labmates("export", "--project", "default")).out)
    assert {"format", "issues", "posts", "papers", "memories"} <= stored.keys()
    for post in run.lines("post"):
        (same,) = (one for one in stored["posts"] if one["id"] == post["id"])
        assert all(post[field] == same[field] for field in {*POST_FIELDS, "citations"})
        assert post["citations"][0]["page"] == 1


@pytest.mark.timeout(1_200)  # It may have 700 MB to download.
async def test_the_built_in_model_answers_from_the_example():
    run = await labmates(
        "ask", "@statistician is the conclusion sound?", "--file", EXAMPLE, "--json"
    )

    assert run.status == 0
    assert run.err.count("small demonstration model") == 1
    (post,) = run.lines("post")
    assert post["act"] == "CLAIM"
    assert post["citations"][0]["passage"].split()[-3] in EXAMPLE.read_text()


async def test_the_built_in_model_gives_a_lesson():
    lines = ["/study ratio", "999", "What is a ratio?", "I give up"]
    run = await labmates("chat", "--json", typed="\n".join(lines))

    assert (run.status, run.lines("error")) == (0, [])
    *_, explanation, ending = posts = run.lines("post")
    assert {post["author"] for post in posts} == {"tutor", "alice", "charlie"}
    assert explanation["author"] == "tutor"
    assert "The answer is" in ending["text"]


async def test_piped_lines_are_handled_each_to_its_end(model):
    Path("my notes.md").write_bytes(SOIL)
    lines = ["/library add my notes.md", "/library search nitrate", "@skeptic when?", "/wy"]
    run = await labmates("chat", "--json", typed="\r\n".join(lines))

    assert run.status == 0
    kinds = [line["type"] for line in run.lines()]
    assert kinds == ["notice", "done", "hits", "done", "post", "done", "error", "done"]
    assert run.lines("hits")[0]["hits"][0].keys() >= {"title", "page", "passage"}


async def test_text_from_a_model_cannot_command_the_terminal(model):
    model.on("Answer", {"text": "Too few\x1b]0;owned\x07 &#27;[2J [bold]x[/bold]"})
    run = await labmates("ask", "@skeptic is n=12 enough?")
    assert "Skeptic  💡 Claim" in run.out
    assert "[bold]x[/bold]" in run.out
    assert "\x1b" not in run.out


@pytest.mark.parametrize(
    ("arguments", "environment", "status", "line"),
    [
        (["ask", "@wizard is it?"], {}, 1, "There is no persona @wizard"),
        (["ask", "Is it?", "--file", "gone.pdf"], {}, 2, "gone.pdf is not there"),
        (["ask", "Is it?"], {"LABMATES_MAX_PAGES": "many"}, 2, "LABMATES_MAX_PAGES is not valid"),
        (["ask", "Is it?"], {"LABMATES_MAX_PERSONAS": "2"}, 1, "at most 2 answer"),
        (["export", "--project", "nowhere"], {}, 2, "There is no project nowhere"),
    ],
)
async def test_a_failure_is_one_line_and_a_status(model, arguments, environment, status, line):
    run = await labmates(*arguments, **environment)
    assert run.status == status
    (only,) = run.err.splitlines()
    assert line in only


async def test_after_kill_9_the_next_start_finishes_the_reply_once(model):
    model.hold()
    process = await start("ask", "@skeptic is n=12 enough?")
    await until(model.asked, seconds=120)
    second = await labmates("chat")
    assert (second.status, "Another labmates" in second.err) == (1, True)
    process.kill()
    await process.wait()
    model.release()

    assert len((await labmates("chat", "--json")).lines("post")) == 1
    assert (await labmates("chat", "--json")).lines() == []
    assert len(json.loads((await labmates("export")).out)["posts"]) == 2


async def test_help_loads_nothing_heavy():
    run = await labmates("--help", PYTHONPROFILEIMPORTTIME="1")
    assert "ask" in run.out
    assert not [name for name in ("sqlalchemy", "pydantic", "litellm", "dbos") if name in run.err]
