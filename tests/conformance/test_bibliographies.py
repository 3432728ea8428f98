"""Bibliographies come in and go out, and papers can be removed."""

import json
from threading import Event

import pytest

from labmates.bot import importing
from tests.conformance.literature import NAPS, SPINDLES, bibliography, citing, pdf_of
from tests.conformance.papers import SOIL
from tests.fakes.indexes import Published
from tests.waiting import until

terminal = pytest.mark.platforms("terminal")
MIXED = f"""@article{{a, title = {{{NAPS.title}}}, doi = {{{NAPS.doi}}}}}
@article{{b, title = {{An unclosed brace, year = 2020}}
@article{{c, title = {{A paper without an abstract}}}}
""".encode()


async def test_every_entry_is_accounted_for_with_no_model_call(lab):
    await lab.say("/library add", files=bibliography(NAPS))
    news = await lab.say("/library add", files={"refs.bib": MIXED})
    assert "added 1 paper (1 with no abstract), 1 there already, 1 not read." in news.text
    assert "line 2 lacks a brace" in news.text
    assert lab.model.requests == []


async def test_a_file_with_no_entries_is_an_error(lab):
    news = await lab.say("/library add", files={"refs.ris": b"Exported on Monday\n"})
    assert "Nothing was added from refs.ris: it has no entries." in news.text


async def test_a_bibliography_attached_to_a_question_is_read_first(lab):
    lab.model.on("Answer", citing("84 nurses"))
    news = await lab.say("@skeptic do naps help?", files=bibliography(NAPS, SPINDLES))
    assert "added 2 papers" in news.text
    assert f"[1] {NAPS.title}, abstract" in news.text


async def test_a_long_import_shows_progress_lets_others_speak_and_can_be_stopped(lab, monkeypatch):
    monkeypatch.setattr(importing, "LONG", 20)
    await lab.say("/library")
    embedder, reached, go_on = lab.bot.services.embedder, Event(), Event()
    embed = embedder.embed

    def held(texts):
        if any("number 15" in text for text in texts):
            reached.set()
            go_on.wait(60)
        return embed(texts)

    monkeypatch.setattr(embedder, "embed", held)
    many = bibliography(*(Published(f"Long study number {n}", "Rest helps.") for n in range(60)))
    await lab.say("/library add", files=many, wait=False)
    await until(reached.is_set)
    await lab.say("@skeptic is rest useful?", wait=False)
    await until(lambda: lab.posts(author="skeptic"))
    await lab.say("/stop", wait=False)
    await until(lambda: not lab.project()._stoppable)
    go_on.set()

    news = await lab.settle()
    assert "0 of 60 entries" in news.offering("Stop").text
    assert "added 20 papers, 0 there already. Stopped with 40 to go" in news.text
    assert "added 40 papers, 20 there already" in (await lab.say("/library add", files=many)).text


@terminal
@pytest.mark.parametrize("order", [1, -1])
async def test_a_papers_entry_and_its_file_are_one_paper(lab, order):
    file = {"naps.pdf": pdf_of(NAPS, "Methods\nWards were randomised by coin.")}
    for files in (bibliography(NAPS), file)[::order]:
        await lab.say("/library add", files=files)
    assert len(lab.export()["papers"]) == 1
    assert "p. 2" in (await lab.say("/library search randomised by coin")).text


@terminal
async def test_a_draft_never_becomes_the_published_paper_of_its_title(lab):
    await lab.say("/library add", files={"mine.md": f"# {NAPS.title}\n\nWe hope so.".encode()})
    await lab.say("/library add", files=bibliography(NAPS))
    assert [paper["draft"] for paper in lab.export()["papers"]] == [True, False]


async def test_the_library_or_an_issues_citations_are_exported(lab):
    await lab.say("/library add", files=bibliography(NAPS, SPINDLES) | {"soil.md": SOIL})
    lab.model.on("Answer", citing("84 nurses"))
    await lab.say("@skeptic do naps help?")

    everything = (await lab.say("/library export")).files["library.bib"].decode()
    assert (everything.count("@misc"), everything.count("@unpublished")) == (2, 1)
    (cited,) = (await lab.say("/library export RIS issue")).files.values()
    assert (cited.count(b"TY  - "), b"DO  - 10.5555/naps" in cited) == (1, True)
    assert "BibTeX or RIS" in (await lab.say("/library export endnote")).text


async def test_a_removed_paper_is_not_found_and_its_citation_stays(lab):
    await lab.say("/library add", files=bibliography(NAPS, SPINDLES))
    lab.model.on("Answer", citing("84 nurses"))
    await lab.say("@skeptic do naps help?")
    assert "fits several papers" in (await lab.say("/library remove in")).text
    if lab.driver.public:
        await lab.say("/settings editing anyone")
        assert "did not add" in (await lab.say("/library remove naps --yes", by="Ben")).text

    asked = await lab.say("/library remove 10.5555/naps")
    assert len(lab.export()["papers"]) == 2
    assert f"Removed “{NAPS.title}”" in (await lab.press(asked, "Remove")).text
    assert NAPS.title not in (await lab.say("/library search naps")).text
    assert "84 nurses" in (await lab.say("/why")).text


@terminal
async def test_real_exports_are_imported_with_their_true_counts(lab, test_data):
    folder = test_data / "data" / "bibliographies"
    for listed in json.loads((folder / "index.json").read_text()):
        name, repeated = listed["file"], int("biblatex" in listed["file"])
        lab.move_to(name)
        news = await lab.say("/library add", files={name: (folder / name).read_bytes()})
        assert f"added {listed['entries'] - repeated} paper" in news.text
        assert f", {repeated} there already." in news.text
