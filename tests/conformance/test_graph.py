"""A question that joins two papers finds both, and figures are checked against what is cited."""

import pytest

from tests.conformance.literature import NAPS, bibliography, citing, pdf_of
from tests.fakes.indexes import Published

terminal = pytest.mark.platforms("terminal")
QUESTION = "@skeptic is the drug from the trial on keeping night nurses alert safe?"
TRIAL = Published(
    "Keeping night nurses alert", "The drug ZX-41 kept night nurses alert. ZX-41 was well liked."
)
HARM = Published("Hepatic injury after ZX-41", "ZX-41 is a drug that damaged the liver in rats.")
CROWD = [
    Published(f"The {thing} at night", f"Nurses want a safe {thing}.")
    for thing in ("ward", "lamp", "rota", "canteen", "lift", "car park", "uniform", "alarm", "door")
]
"""Nearer to the question's words than the second paper is."""


async def test_a_shared_entity_leads_to_the_second_paper_and_why_traces_it(lab):
    await lab.say("/library add", files=bibliography(TRIAL, HARM, *CROWD))
    lab.model.on("Answer", citing("damaged the liver"))
    await lab.say(QUESTION)
    assert f"the graph: {TRIAL.title} → “zx-41” → {HARM.title}." in (await lab.say("/why")).text


@terminal
async def test_a_reference_list_leads_to_a_paper_that_came_later(lab):
    harm = Published("Hepatic injury in laboratory rats", "The drug damaged the liver.")
    trial = Published(TRIAL.title, "The drug kept night nurses alert.", year=2020, doi="10.5555/t")
    references = f"References\n[1] Rat Group (2018). {harm.title}. Liver Letters 3, 1-9."
    await lab.say("/library add", files={"trial.pdf": pdf_of(trial, references)})
    await lab.say("/library add", files=bibliography(harm, *CROWD))
    lab.model.on("Answer", citing("damaged the liver"))
    await lab.say(QUESTION)
    assert f"→ cites → {harm.title}" in (await lab.say("/why")).text


@terminal
async def test_a_model_reads_relations_from_cited_papers_within_a_budget(lab):
    await lab.restart(LABMATES_MAX_DAILY_GRAPH_CALLS="1")
    trial = Published(TRIAL.title, "The drug keeps night nurses alert by raising blood pressure.")
    harm = Published("Strokes in the young", "A drug that lifts blood pressure is a hazard.")
    await lab.say("/library add", files=bibliography(trial, harm, *CROWD))
    statements = [
        {"subject": "night nurses", "verb": "have raised", "target": "Blood pressure"},
        {"subject": "night nurses", "verb": "prefer", "target": "invented tea"},
    ]
    lab.model.on("Statements", {"statements": statements})
    lab.model.on("Answer", citing("by raising"))
    await lab.say(QUESTION)
    assert "a hazard" not in lab.model.asked()[0].prompt
    assert [relation["target"] for relation in lab.export()["relations"]] == ["blood pressure"]

    await lab.leave_issue()
    lab.model.on("Answer", citing("a hazard"))
    await lab.say(QUESTION)
    assert "“night nurses” have raised “blood pressure”" in (await lab.say("/why")).text
    assert len(lab.model.asked("Statements")) == 1


@terminal
async def test_the_graph_stays_within_its_project(lab):
    await lab.say("/library add", files=bibliography(HARM))
    lab.move_to("other")
    await lab.say("/library add", files=bibliography(TRIAL, *CROWD))
    await lab.say(QUESTION)
    assert "liver" not in lab.model.asked()[0].prompt


async def test_a_figure_that_the_source_does_not_give_is_marked(lab):
    await lab.say("/library add", files=bibliography(NAPS))
    lab.model.on("Answer", citing("84 nurses", "It rose 21% in 84 nurses, against your 30"))
    news = await lab.say("@skeptic would naps help our 30 nurses?")
    assert "It rose 21% (not found in the source) in 84 nurses, against your 30 [1]." in news.text
