"""`/map` shows where a discussion stands."""

import io
import json
import re

import pytest
from PIL import Image

from labmates.bot.issues import add_issue
from labmates.storage.discussion import add_post
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Act, Post


def trees(news):
    """What the explorable page holds, which is also what the picture was drawn from."""
    html = news.files["map.html"].decode()
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


async def dispute(lab):
    lab.model.on("Answer", {"act": "CLAIM", "summary": "Twelve is enough"})
    (claim,) = (await lab.say("@statistician is twelve people enough?")).posts
    parent = f"P{lab.posts()[-1]['id']}"
    lab.model.on("Answer", {"act": "REBUT", "parent": parent, "summary": "<b>Too few</b>"})
    await lab.say("@skeptic do you agree?")
    return claim


async def test_the_map_of_an_issue_is_drawn_with_no_model_call(lab):
    await dispute(lab)
    calls = len(lab.model.requests)
    news = await lab.say("/map")

    assert "4 posts · 1 contested" in news.text
    assert Image.open(io.BytesIO(news.files["map.png"])).format == "PNG"
    root, claim, _, rebuttal = trees(news)["discussion"]
    assert root["title"] == "is twelve people enough?"
    assert (claim["author"]["name"], claim["status"]) == ("Statistician", "contested")
    assert (rebuttal["parent"], rebuttal["summary"]) == (claim["id"], "<b>Too few</b>")
    assert rebuttal["rationale"] == "It matters to the skeptic."
    assert len(lab.model.requests) == calls


@pytest.mark.platforms("slack", "discord")
async def test_votes_show_and_each_post_links_to_its_message(lab):
    seen = await dispute(lab)
    await lab.react(seen, "👍")
    await lab.react(seen, "👍", by="Ben")
    await lab.react(seen, "👎", by="Cy")
    posts = trees(await lab.say("/map"))["discussion"]

    assert (posts[1]["up"], posts[1]["down"]) == (2, 1)
    assert len({post["link"] for post in posts}) == 4
    assert all(post["link"].startswith("http") for post in posts)


async def test_the_map_of_a_project_has_its_issues_branches_and_memories_but_no_lessons(lab):
    await dispute(lab)
    project, claim = lab.project(), lab.posts()[1]
    for title, kind, parent in [("Power", "discussion", claim["id"]), ("Ratios", "lesson", None)]:
        issue = add_issue(project, title, thread=None, kind=kind)
        by = {"author": "skeptic", "author_name": "Skeptic", "text": title}
        add_post(project.records, Post(issue_id=issue.id, parent_id=parent, act=Act.ISSUE, **by))
    project.records.add(Memory(persona="skeptic", kind="question", text="Why 12?", vector=b""))
    await lab.leave_issue()
    news = await lab.say("/map")

    assert "2 issues · 5 posts" in news.text
    branch = trees(news)["discussion"][-1]
    assert (branch["title"], branch["act"][0], branch["parent"]) == ("Power", "Branch", claim["id"])
    assert trees(news)["memories"][-1]["summary"] == "Why 12?"


async def test_an_empty_project_and_an_empty_issue_draw(lab):
    assert "No posts yet" in (await lab.say("/map")).text
    add_issue(lab.project(), "Nothing said", thread=None)
    news = await lab.say("/map project")
    assert "1 issue · 0 posts" in news.text
    assert "map.png" in news.files


@pytest.mark.platforms("slack", "discord")
async def test_a_deleted_post_leaves_the_map(lab):
    await dispute(lab)
    await lab.say("A secret aside.", by="Ben")
    aside = lab.sent
    await lab.say("And a last word.")
    await lab.delete(aside)
    news = await lab.say("/map")

    assert b"secret" not in news.files["map.html"]
    root, *_, last = trees(news)["discussion"]
    assert (last["text"], last["parent"]) == ("And a last word.", root["id"])
