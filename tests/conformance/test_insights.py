"""What kinds of question people ask."""

import pytest


def coded(*codes):
    def reading(asked):
        wanted = asked.prompt.rpartition("Posts to label: ")[2].rstrip(".").split(", ")
        label = {"act": "QUESTION", "keywords": [], "summary": "Asks", "codes": codes}
        return {"labels": [label | {"post": post} for post in wanted]}

    return reading


async def test_insights_count_kinds_of_question_and_name_the_missing(lab):
    lab.model.on("Reading", coded("critique", "risk"))
    await lab.say("@statistician @skeptic what is weakest here?")
    await lab.say("/whatif @ethicist disagree")
    await lab.say("/notepad set notes Think again.")
    news = await lab.say("/insights")

    assert "1 post, 2 mentions, 1 what-if, 0 branches, 1 revision." in news.text
    assert "critique 1, risk 1" in news.text
    assert "Evaluation 1, Inference 1" in news.text
    assert "Not asked yet: clarify, expand" in news.text
    assert "model-labelled" in news.text
    assert news.files["insights.png"].startswith(b"\x89PNG")
    assert all(seen.private for seen in news)


@pytest.mark.platforms("slack", "discord")
async def test_insights_are_ones_own_and_the_projects_name_nobody(lab):
    lab.model.on("Reading", coded("method"))
    await lab.say("@statistician which test?")
    await lab.say("@statistician and which measure?", by="Ben")
    own = await lab.say("/insights", by="Ben")
    assert "method 1." in own.text

    whole = (await lab.press(own, "The whole project", by="Ben")).text
    assert "method 2." in whole
    assert "Ana" not in whole.replace("Analysis", "")
    assert "Ben" not in whole
