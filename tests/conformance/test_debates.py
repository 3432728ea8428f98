"""Debates and pipelines."""

from random import Random

import pytest

from labmates.storage.tables.discussion import Act
from tests.conformance.papers import TUTORING
from tests.fakes.model import failure
from tests.waiting import until


def play(lab, *acts):
    """Have the next answers make these moves, each towards the last post that it can."""
    left = list(acts)

    def answer(asked):
        act = left.pop(0) if left else next(iter(asked.moves))
        return {"act": act, "parent": asked.moves[act][-1]}

    lab.model.on("Answer", answer)


def turns(lab):
    """Who did what, after the opening question and its answer."""
    return [(post["author"], post["act"]) for post in lab.posts(human=False)[1:]]


@pytest.fixture
async def asked(lab):
    return await lab.say("@statistician is n=12 enough?")


async def test_the_rebutted_and_the_questioned_speak_next_and_it_closes(lab, asked):
    play(lab, "REBUT", "REBUT", "CONCEDE", "QUESTION", "WITHDRAW", "REBUT")
    closing = {"agreed": ["Twelve is few"], "disputed": ["The unit"], "evidence": ["A pilot"]}
    lab.model.on("Closing", closing)
    news = await lab.press(asked, "Debate")

    assert turns(lab)[:5] == [
        ("methodologist", "REBUT"),
        ("statistician", "REBUT"),
        ("methodologist", "CONCEDE"),
        ("skeptic", "QUESTION"),
        ("methodologist", "WITHDRAW"),
    ]
    calls = lab.model.asked()[1:]
    assert list(calls[1].moves) == ["REBUT", "CONCEDE", "WITHDRAW"]
    assert list(calls[4].moves) == ["CLAIM", "WITHDRAW"]
    assert "(contested) The statistician has a point" in calls[1].prompt
    assert (len(news.posts), len(calls), len(lab.model.asked("Closing"))) == (6, 6, 1)
    for expected in ("Where they agree", "Twelve is few", "The unit", "A pilot"):
        assert expected in news.offering("Decide").text
    assert "as it had been rebutted" in (await lab.press(news.posts[1], "Why?")).text
    await lab.submit(await lab.press(news, "Decide"), {"text": "Run a pilot"})
    assert lab.export()["issues"][0]["decision"] == "Run a pilot"


async def test_issues_counts_where_things_stand(lab, asked):
    play(lab, "REBUT", "CONCEDE")
    await lab.say("/debate @skeptic @statistician 2")
    await lab.press(await lab.say("/whatif @ethicist question"), "Post")
    assert "5 posts, 1 standing, 1 withdrawn, 1 open question" in (await lab.say("/issues")).text


async def test_agreement_is_challenged_from_passages_that_nobody_cited(lab):
    await lab.say("@statistician sound?", files={"study.pdf": TUTORING})
    play(lab, "SUPPORT")
    await lab.say("/debate @methodologist @statistician 2")

    challenge = lab.model.asked()[-1]
    cited = {c["passage"] for post in lab.posts()[:-1] for c in post["citations"]}
    assert cited
    assert challenge.passages
    assert not cited & set(challenge.passages.values())
    assert turns(lab)[-1][1] == "REBUT"


async def test_a_debate_ends_when_turns_only_repeat(lab, asked):
    lab.model.on("Answer", {"text": "The sample is simply too small to tell."})
    news = await lab.say("/debate 20")
    assert len(news.posts) == 3
    assert "begun to repeat" in news.text


async def test_a_message_joins_in_at_the_next_turn(lab, asked):
    lab.model.hold()
    await lab.say("/debate @skeptic @statistician 3", wait=False)
    await until(lambda: len(lab.model.asked()) == 2)
    await lab.say("@ethicist they are minors.", wait=False)
    await until(lambda: len(lab.posts(human=True)) == 2)
    lab.model.release()
    await lab.settle()

    assert [author for author, _ in turns(lab)] == ["skeptic", "ethicist", "skeptic"]
    assert lab.posts(author="ethicist")[0]["parent"] == lab.posts(human=True)[-1]["id"]
    assert "they are minors." in lab.model.asked()[2].prompt


async def test_stop_ends_a_debate_with_its_call_in_flight(lab, asked):
    # A story sees messages only once all work has ended, so the button is an earlier debate's.
    earlier = await lab.say("/debate 1")
    lab.model.hold()
    await lab.say("/debate", wait=False)
    await until(lambda: len(lab.model.asked()) == 3)
    news = await lab.press(earlier, "Stop")

    assert "Stopped." in news.text
    assert len(turns(lab)) == len(lab.model.asked("Closing")) == 1
    lab.model.release()
    assert (await lab.say("@skeptic well?")).speakers == ["Skeptic"]


async def test_a_debate_goes_on_after_a_restart_and_doubles_nothing(lab, asked):
    lab.model.on("Answer", lambda _: lab.model.hold() if len(lab.model.asked()) == 3 else None)
    await lab.say("/debate 4", wait=False)
    await until(lambda: len(lab.model.asked()) == 4)
    await lab.restart()
    lab.model.release()
    news = await lab.settle()

    assert len(news.posts) == len(turns(lab)) == 4
    assert news.text.count("up to 4 turns") == news.text.count("Where they agree") == 1


async def test_a_failed_turn_says_so_and_retry_goes_on(lab, asked):
    lab.model.on("Answer", lambda _: failure(400))
    failed = await lab.say("/debate 2")
    assert "could not go on" in failed.text
    lab.model.on("Answer", None)
    assert len((await lab.press(failed, "Retry")).posts) == 2
    assert "tried again" in (await lab.press(failed, "Retry")).text


async def test_a_debate_that_cannot_be_is_refused(lab):
    assert "Use it in an issue" in (await lab.say("/debate")).text
    assert "1 to 24 turns" in (await lab.say("/debate 25 is n=12 enough?")).text
    assert "Did you mean @skeptic?" in (await lab.say("/debate @skeptik")).text
    assert lab.model.requests == lab.posts() == []


@pytest.mark.platforms("slack", "discord")
async def test_a_debate_counts_against_the_reply_limits(lab):
    await lab.restart(LABMATES_MAX_PERSON_HOURLY_REPLIES="5")
    assert "limit of 5" in (await lab.say("/debate is n=12 enough?")).text
    assert lab.model.requests == lab.posts() == []


async def test_a_question_opens_an_issue_for_its_debate(lab):
    news = await lab.say("/debate @ethicist vs @economist 2 should we pay them?")
    assert [post.persona for post in news.posts] == ["Ethicist", "Economist"]
    assert lab.posts()[0]["text"] == "should we pay them?"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("question-answer-rebut", "methodologist QUESTION, statistician CLAIM, skeptic REBUT"),
        (
            "Peer review",
            "statistician CLAIM, methodologist REBUT, skeptic REBUT, statistician REBUT, "
            "statistician REBUT, methodologist CLAIM",
        ),
        (
            "premortem",
            "skeptic CLAIM, methodologist CLAIM, statistician CLAIM, methodologist CLAIM",
        ),
    ],
)
async def test_the_shipped_pipelines(lab, asked, name, expected):
    await lab.say(f"/run {name}")
    assert ", ".join(map(" ".join, turns(lab))) == expected
    assert len(lab.model.asked()) == 1 + len(turns(lab))


async def test_a_pipeline_is_defined_in_chat_run_and_removed(lab, asked):
    await lab.say("/pipeline add grill @ethicist question: Ask about consent; author answer to 1")
    await lab.say("/run grill")
    assert turns(lab) == [("ethicist", "QUESTION"), ("statistician", "CLAIM")]
    assert "Your part: Ask about consent" in lab.model.asked()[1].prompt

    form = await lab.press(await lab.say("/pipeline grill"), "Edit")
    await lab.submit(form, {"steps": form.form.form["steps"] + "\ncritic rebut"})
    assert "author claim → critic rebut" in (await lab.say("/pipeline")).text
    await lab.press(await lab.say("/pipeline remove grill"), "Remove")
    assert "no pipeline grill" in (await lab.say("/run grill")).text


async def test_a_bad_pipeline_file_is_refused_and_the_old_one_stays(lab):
    good = b"name: grill\nsteps:\n  - speaker: skeptic\n    act: question\n"
    await lab.say("/pipeline add", files={"grill.yaml": good})
    refused = await lab.say(
        "/pipeline add", files={"grill.yaml": good.replace(b"question", b"rebutt")}
    )

    assert "grill.yaml, line 4, steps > item 1 > act: rebutt is not an act" in refused.text
    assert b"act: question" in (await lab.say("/pipeline grill")).files["grill.yaml"]


@pytest.mark.platforms("discord")
async def test_on_discord_only_managers_change_pipelines(lab):
    assert "managers" in (await lab.say("/pipeline add grill skeptic question", by="Ben")).text
    assert lab.export()["pipelines"] == []


def follows_the_rules(post, posts):
    """The manual's table of acts, applied to an export."""
    parent = posts[post["parent"]]
    own = not parent["human"] and parent["author"] == post["author"]
    states = parent["human"] or parent["act"] in {"CLAIM", "SUPPORT", "REBUT"}
    rebutted = posts[parent["parent"]]["author"] if parent["act"] == "REBUT" else None
    return {
        "CLAIM": True,
        "SUPPORT": states,
        "REBUT": states and not own,
        "QUESTION": not own,
        "CONCEDE": rebutted == post["author"],
        "WITHDRAW": own,
    }[post["act"]]


@pytest.mark.platforms("terminal")
@pytest.mark.parametrize("seed", range(3))
async def test_whatever_the_model_returns_no_illegal_act_is_stored_and_runs_end(lab, asked, seed):
    random = Random(seed)

    def anything(asked):
        legal = [(act, parent) for act, parents in asked.moves.items() for parent in parents]
        wild = random.choice([*Act, "AGREE"]), random.choice([None, "P1", "P2", "P3", "P99", "me"])
        act, parent = random.choice([wild, wild, random.choice(legal)])
        return random.choice(
            [*[{"act": act, "parent": parent}] * 7, "Plain prose.", '{"act": ', ""]
        )

    lab.model.on("Answer", anything)
    for line in (
        "@panel why?",
        "/debate 8",
        "/whatif @ethicist question",
        "/whatif post",
        "/run peer-review",
    ):
        news = await lab.say(line)
        while line.startswith(("/debate", "/run")) and "Retry" in news[-1].buttons:
            news = await lab.press(news, "Retry")

    posts = {post["id"]: post for post in lab.posts()}
    assert len(posts) > 10
    assert all(follows_the_rules(post, posts) for post in lab.posts(human=False))
    assert [run["state"] for run in lab.export()["runs"]] == ["FINISHED", "FINISHED"]
