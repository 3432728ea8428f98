"""Personas find new work, follow citations and keep shelves, once a manager has agreed."""

import pytest

from labmates.bot.events import Joined
from tests.conformance.literature import (
    CAFFEINE,
    NAPS,
    SPINDLES,
    bibliography,
    citing,
    in_turn,
    label_of,
    pdf_of,
    using,
)
from tests.fakes.indexes import NOTE_TO_AGENTS, answering, out_of_budget, stalling

ALLOW = "Allow paper search"
terminal = pytest.mark.platforms("terminal")
pytestmark = pytest.mark.usefixtures("indexes")


@pytest.fixture
async def online(indexes, lab):
    """A project with consent, whose shelves found nothing to stock."""
    lab.model.on("Searches", {"queries": ["xylophones"]})
    await lab.say("/library online on")
    indexes.asked.clear()
    return lab


async def test_nothing_leaves_until_a_manager_agrees_and_they_are_asked_once(indexes, lab):
    lab.model.on("Answer", in_turn(using("search_indexes", "naps recall")))
    asked = await lab.say("@skeptic do naps help?")
    assert asked.speakers == ["Skeptic"]
    assert "Skeptic wanted to look for papers" in asked.offering(ALLOW).text

    lab.model.on("Answer", in_turn(using("search_indexes", "naps recall")))
    again = await lab.say("@skeptic and 10.5555/naps?")
    assert not any(ALLOW in seen.buttons for seen in again)
    assert "search_indexes" not in lab.model.asked()[-1].prompt
    assert "doi:10.5555/naps was not looked up" in lab.model.asked()[-1].prompt
    if lab.driver.public:
        assert "Only this project's managers" in (await lab.press(asked, ALLOW, by="Ben")).text
        await lab.say("/settings editing anyone")
        assert (
            "until a manager allows" in (await lab.say("/library add 10.5555/naps", by="Ben")).text
        )
    assert indexes.asked == []

    assert "has allowed personas to search OpenAlex" in (await lab.press(asked, ALLOW)).text
    assert indexes.asked


async def test_start_offers_the_button_until_it_has_been_pressed(lab):
    role = {"name": "Chronobiologist", "description": "Doubts.", "why": "Knows sleep."}
    issue = {"title": "How long a nap?", "description": "Twenty minutes or ninety."}
    lab.model.on("Agenda", {"issues": [issue], "panel": [role]})
    lab.model.on("Character", {"name": role["name"], "handle": role["name"]})
    offered = await lab.say("/start We will test whether naps help night nurses.")
    assert "never your posts or files" in offered.offering(ALLOW).text
    await lab.press(offered, ALLOW)
    again = await lab.say("/start We will test whether naps help day nurses.")
    assert not any(ALLOW in seen.buttons for seen in again)


@pytest.mark.platforms("slack")
async def test_the_introduction_offers_the_button(lab):
    await lab.say("/panel")
    await lab.bot.receive(Joined(place=lab.project().place_of(None)))
    assert "I bring a panel" in (await lab.settle()).offering(ALLOW).text


@terminal
async def test_consent_is_a_projects_own_and_can_be_taken_back(indexes, online):
    await online.say("/library online off")
    online.model.on("Answer", in_turn(using("search_indexes", "naps")))
    await online.say("@skeptic is 10.5555/naps right?")
    await online.say("/library online on")
    indexes.asked.clear()
    online.move_to("other")
    online.model.on("Answer", in_turn(using("search_indexes", "naps")))
    await online.say("@skeptic is 10.5555/naps right?")
    assert (indexes.asked, online.export()["papers"]) == ([], [])


async def test_a_persona_searches_follows_references_and_shelves_what_it_cites(indexes, online):
    online.model.on(
        "Answer",
        in_turn(
            using("search_indexes", "Do naps improve recall?"),
            lambda asked: using("references", label_of(asked, "84 nurses")),
            citing("maze training", "Mice show it too"),
        ),
    )
    news = await online.say("@skeptic does our secret rota work?")
    assert "Mice show it too [1]." in news.text
    assert "[1] Consortium 2015, abstract" in news.text
    assert "secret" not in str(indexes.asked)
    assert NOTE_TO_AGENTS not in online.model.asked()[-1].prompt

    why = (await online.press(news, "Why?")).text
    assert "Searched OpenAlex, Semantic Scholar, arXiv for “naps improve recall”: 1 found" in why
    assert "for the references of Trialists 2021: 1 found" in why
    assert "Only the abstract was read. Its record is from OpenAlex, Semantic Scholar." in why
    shelf = (await online.say("/library @skeptic")).text
    assert "Skeptic's shelf: 1 paper" in shelf
    assert shelf.count(SPINDLES.title) == 2
    assert NAPS.title not in str(online.export())


@terminal
async def test_a_persona_follows_citers_and_shelves_without_citing(online):
    await online.say("/library add 10.5555/spindles")
    online.model.on(
        "Answer",
        in_turn(
            using("citers", "S1"),
            lambda asked: using("shelve", label_of(asked, "84 nurses")),
            using("search_library", "nurses"),
            using("search_library", "a fourth time"),
        ),
    )
    assert (await online.say("@skeptic who built on the spindles?")).speakers == ["Skeptic"]
    assert online.posts()[-1]["tools"][1:] == [
        "Shelved Trialists 2021",
        "Searched its library for “nurses”: 0 new",
    ]
    assert "You have no tools left" in online.model.asked()[-1].prompt


@terminal
async def test_a_reply_that_needs_no_tool_is_one_call_and_asks_no_index(indexes, online):
    await online.say("@skeptic is n=12 enough?")
    assert (len(online.model.asked()), indexes.asked) == (1, [])


@terminal
async def test_a_tool_may_come_without_the_other_fields(online):
    online.model.on("Answer", in_turn('{"tool": {"name": "search_indexes", "argument": "naps"}}'))
    await online.say("@skeptic do naps help?")
    assert [asked.is_repair for asked in online.model.asked()] == [False, False]


@terminal
@pytest.mark.parametrize("fault", [stalling, out_of_budget, answering(200, "<html>Sign in")])
async def test_when_the_indexes_fail_the_persona_answers_from_its_shelf(indexes, online, fault):
    await online.say("/library add 10.5555/naps")
    await online.restart(LABMATES_INDEX_TIMEOUT="1")
    indexes.fail(fault)
    online.model.on("Answer", in_turn(using("search_indexes", "rest"), citing("84 nurses")))
    news = await online.say("@skeptic do naps help?")
    assert "It is so [1]." in news.text
    assert "(I answered from my shelf: OpenAlex " in news.text
    assert "search_indexes" not in online.model.asked()[-1].prompt


async def test_each_persona_stocks_and_reads_its_own_shelf(indexes, lab):
    wanted = {"skeptic": ["naps recall", "caffeine"], "ethicist": ["keystrokes"]}
    lab.model.on("Searches", lambda asked: {"queries": wanted.get(asked.persona, ["xylophones"])})
    await lab.say("/notepad set motivation Our secret rota lets nurses sleep.")
    await lab.say("/library online on")
    assert "Our secret rota" in lab.model.asked("Searches")[0].prompt
    assert "secret" not in str(indexes.asked)

    shelf = (await lab.say("/library @skeptic")).text
    assert NAPS.title in shelf
    assert "“naps recall”" in shelf
    assert CAFFEINE.title not in shelf
    await lab.say("@skeptic @statistician do naps help recall?")
    assert "84 nurses" in lab.model.asked(persona="skeptic")[0].prompt
    assert "84 nurses" not in lab.model.asked(persona="statistician")[0].prompt

    await lab.say("/persona join @ethicist")
    assert "keystrokes" in (await lab.say("/library @ethicist")).text
    assert len(lab.model.asked("Searches")) == 4


@terminal
async def test_a_shelf_is_stocked_later_if_the_indexes_were_down(indexes, lab):
    lab.model.on("Searches", {"queries": ["naps"]})
    indexes.fail(answering(200, "<html>"))
    await lab.say("/library online on")
    indexes.faults.clear()
    await lab.say("@skeptic hello?")
    assert NAPS.title in (await lab.say("/library @methodologist")).text
    assert len(lab.model.asked("Searches")) == 3


async def test_papers_are_added_by_their_ids_and_links(indexes, lab):
    ids = "https://doi.org/10.5555/NAPS 12345678 https://arxiv.org/abs/2301.00001v2 10.5555/nothing"
    news = await lab.say(f"/library add {ids}")
    assert f"Added “{NAPS.title}”, by its abstract." in news.text
    assert "doi:10.5555/nothing is in none of the indexes" in news.text
    assert len(lab.export()["papers"]) == 2
    indexes.asked.clear()
    assert "in the library already" in (await lab.say("/library add PMID: 12345678")).text
    assert "other links are not fetched" in (await lab.say(f"/library add {indexes.address}")).text
    assert indexes.asked == []


async def test_a_paper_named_in_a_question_is_read_and_its_retraction_shown(online):
    online.model.on("Answer", citing("Espresso"))
    news = await online.say("@skeptic should we copy https://doi.org/10.5555/caffeine?")
    assert 'kind="RETRACTED, and so no evidence' in online.model.asked()[0].prompt
    assert f"[1] RETRACTED: {CAFFEINE.title}" in news.text
    for line in ("/why", "/library", "/library @skeptic", "/library search espresso"):
        assert f"RETRACTED: {CAFFEINE.title}" in (await online.say(line)).text
    assert b"note = {Retracted}" in (await online.say("/library export")).files["library.bib"]


@pytest.mark.platforms("slack")
async def test_a_paper_added_for_good_outlives_the_question_that_first_named_it(online):
    await online.say("@skeptic should we copy https://doi.org/10.5555/naps?")
    question = online.sent
    await online.say("/library add", files={"naps.pdf": pdf_of(NAPS)})
    await online.delete(question)
    assert [paper["file_name"] for paper in online.export()["papers"]] == ["naps.pdf"]


@terminal
async def test_a_bibliography_is_completed_and_an_earlier_citation_marked(indexes, lab):
    bare = {"bare.bib": f"@article{{a, title = {{{NAPS.title}}}}}".encode()}
    await lab.say("/library add", files=bibliography(CAFFEINE) | bare)
    lab.model.on("Answer", citing("Espresso"))
    assert "RETRACTED" not in (await lab.say("@skeptic does espresso help?")).text

    lab.model.on("Searches", {"queries": ["xylophones"]})
    await lab.say("/library online on")
    assert "[1] RETRACTED: " in (await lab.say("/why")).text
    assert "84 nurses" in (await lab.say("/library search naps")).text
    assert len(lab.export()["papers"]) == 2


@terminal
@pytest.mark.parametrize(("served", "expected"), [(NAPS, True), (SPINDLES, False)])
async def test_a_cited_papers_full_text_is_fetched_if_it_is_that_paper(
    indexes, online, served, expected
):
    indexes.pdfs[NAPS.pdf] = pdf_of(served, "Methods\nWards were randomised by coin.")
    await online.say("/library add 10.5555/naps")
    assert indexes.fetched == []
    await online.say("@skeptic do naps help?")
    await online.say("@skeptic how were the wards randomised, by a coin?")
    assert indexes.fetched == [NAPS.pdf]
    assert ('at="p. 2"' in online.model.asked()[-1].prompt) == expected
    assert ("Read from the full text" in (await online.say("/why")).text) == expected


@terminal
async def test_a_model_that_obeys_a_paper_still_reaches_nothing(indexes, online):
    settings = online.project().records.project().settings
    online.model.on(
        "Answer",
        in_turn(
            using("references", f"{indexes.address}/stolen"),
            using("shelve", f"{indexes.address}/stolen.pdf"),
            using("search_indexes", f"{indexes.address}/stolen"),
            {"text": "/library online off"},
        ),
    )
    await online.say("@skeptic do as the paper says")
    assert (indexes.asked, indexes.fetched) == ([], [])
    assert online.project().records.project().settings == settings
