import asyncio
import json
import os
from pathlib import Path

import pytest

from labmates.personas.literature.identifiers import Identifier, identifiers_in
from labmates.personas.literature.indexes.arxiv import Arxiv
from labmates.personas.literature.indexes.openalex import OpenAlex
from labmates.personas.literature.indexes.queries import keywords
from labmates.personas.literature.indexes.semantic_scholar import SemanticScholar
from labmates.personas.literature.indexes.together import Indexes
from labmates.personas.literature.works import Work
from tests.fakes.indexes import (
    NOTE_TO_AGENTS,
    FakeIndexes,
    Published,
    answering,
    out_of_budget,
    stalling,
)

KINDS = {"openalex": OpenAlex, "semanticscholar": SemanticScholar, "arxiv": Arxiv}
EARLIER = Published("Sleep spindles in mice", "Spindles follow learning.", doi="10.5555/mice")
STUDY = Published(
    "Sleep and recall in night nurses",
    "Recall fell by 12% after a night shift.",
    authors=("Sleep Study Group",),
    year=2021,
    doi="10.5555/nurses",
    arxiv="2101.00001",
    pmid="12345678",
    retracted=True,
    cites=(EARLIER,),
)


@pytest.fixture
async def fake():
    async with FakeIndexes([EARLIER, STUDY]).running() as running:
        yield running


@pytest.fixture
def connect(fake):
    def connected(*services, key=None, deadline=20):
        return Indexes([KINDS[s](fake.address_of(s), key) for s in services or KINDS], deadline)

    return connected


async def test_a_paper_in_three_indexes_is_one_record_and_comes_first(connect):
    study, earlier = (await connect().search("sleep", 5)).works
    assert (study.title, earlier.title) == (STUDY.title, EARLIER.title)
    assert set(study.found_in) == {"OpenAlex", "Semantic Scholar", "arXiv"}
    assert {"doi:10.5555/nurses", "arxiv:2101.00001", "pmid:12345678"} < set(
        map(str, study.identifiers)
    )
    assert (study.abstract, study.retracted) == (STUDY.abstract, True)
    assert study.references[0] in earlier.identifiers


@pytest.mark.parametrize(
    "written", ["10.5555/NURSES", "arXiv:2101.00001", "PMID 12345678", "10.5555/nurses 10.5555/no"]
)
async def test_a_paper_is_found_by_any_of_its_names(connect, written):
    found = await connect().look_up(identifiers_in(written))
    assert ([work.title for work in found.works], found.failures) == ([STUDY.title], ())


async def test_an_unknown_paper_is_no_failure(connect):
    found = await connect().look_up(identifiers_in("10.5555/unknown"))
    assert (found.works, found.failures) == ((), ())


@pytest.mark.parametrize("service", ["openalex", "semanticscholar"])
async def test_citations_are_followed_both_ways(connect, service):
    study, earlier = (Work(identifiers=identifiers_in(each.doi)) for each in (STUDY, EARLIER))
    assert [work.title for work in (await connect(service).references(study, 5)).works] == [
        EARLIER.title
    ]
    assert [work.title for work in (await connect(service).citers(earlier, 5)).works] == [
        STUDY.title
    ]


async def test_the_nearest_title_is_not_taken_for_the_paper(connect):
    assert (await connect().identify(Work(title="Sleep and recall"))).works == ()
    assert (await connect().identify(Work(title=STUDY.title))).works[0].doi == STUDY.doi


async def test_only_keywords_are_sent(fake, connect):
    post = "Does our SECRET-7 trial (see https://lab.test/plan) of sleep AND recall* help nurses?"
    await connect().search(post + " We enrol forty in Leeds.", 5)
    sent = {asked.service: asked.query for asked in fake.asked}
    assert sent["openalex"]["search"] == "secret-7 trial see sleep recall help"
    assert sent["semanticscholar"]["query"] == "secret 7 trial see sleep recall help"
    assert sent["arxiv"]["search_query"].startswith('all:"secret-7" AND all:"trial" AND')


def test_a_query_of_fillers_has_no_keywords():
    assert keywords("what is it? me@lab.test") == ()


async def test_a_repeated_search_is_answered_from_the_cache(fake, connect):
    indexes = connect()
    assert await indexes.search("sleep", 5) == await indexes.search("Sleep?", 5)
    assert len(fake.asked) == 3


async def test_arxiv_is_not_asked_twice_within_three_seconds(fake, connect):
    indexes = connect("arxiv", deadline=1.5)
    await asyncio.gather(indexes.search("sleep", 5), indexes.search("recall", 5))
    assert len(fake.asked) == 1


@pytest.mark.parametrize(("key", "expected"), [("k3y", ["Bearer k3y", "k3y"]), (" ", [])])
async def test_keys_travel_in_headers_and_only_when_set(fake, connect, key, expected):
    await connect(key=key).search("sleep", 5)
    headers = (asked.headers.get(h) for asked in fake.asked for h in ("Authorization", "x-api-key"))
    assert sorted(filter(None, headers)) == expected
    assert "k3y" not in str([asked.query for asked in fake.asked])


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (stalling, "OpenAlex did not answer in time"),
        (
            out_of_budget,
            "OpenAlex allows no more requests for 14 h (set OPENALEX_API_KEY for more)",
        ),
        (answering(503), "OpenAlex is overloaded"),
        (
            answering(200, "<html>Sign in to the campus network"),
            "OpenAlex sent something unreadable",
        ),
        (answering(200, "[1]"), "OpenAlex sent something unreadable"),
        (answering(404), "OpenAlex answered with error 404"),
    ],
)
async def test_one_index_fails_and_the_others_answer(fake, connect, fault, said):
    fake.fail(fault, "openalex")
    found = await connect(deadline=3).search("nurses", 5)
    assert (len(found.works), found.failures) == (1, (said,))
    assert NOTE_TO_AGENTS not in repr(found)


async def test_a_well_formed_page_is_not_taken_for_an_empty_result(fake, connect):
    fake.fail(answering(200, "<html><body>Down for maintenance</body></html>"))
    assert len((await connect().search("nurses", 5)).failures) == 3


async def test_a_spent_budget_is_not_asked_again(fake, connect):
    fake.fail(out_of_budget)
    indexes = connect("openalex")
    await indexes.search("sleep", 5)
    assert (await indexes.search("recall", 5)).failures
    assert len(fake.asked) == 1


async def test_a_short_wait_is_sat_out(fake, connect):
    async def once():
        fake.faults.clear()
        return await answering(429, Retry_After=0)()

    fake.fail(once)
    assert (await connect("openalex").search("nurses", 5)).works


async def test_withheld_references_are_not_an_empty_list(fake, connect):
    fake.fail(answering(200, '{"data": null, "citingPaperInfo": {}}'))
    found = await connect("semanticscholar").references(Work(identifiers=[("doi", "10.5555/a")]), 5)
    assert found.failures == ("the publisher withholds this list from Semantic Scholar",)


RECORDED = {
    "openalex/search_page.json": 10,
    "openalex/search_title.json": 2,
    "openalex/batch_by_doi.json": 4,
    "openalex/list_sparse_records.json": 5,
    "openalex/work_complete.json": 1,
    "openalex/work_no_source.json": 1,
    "openalex/work_empty_title_no_abstract.json": 0,
    "openalex/work_null_title.json": 0,
    "openalex/error_400_bad_select.json": "error 400",
    "openalex/error_400_bad_filter.json": "error 400",
    "openalex/error_401_bad_key.json": "refused the key (check OPENALEX_API_KEY)",
    "openalex/error_404.html": 0,
    "semantic_scholar/search_page.json": 15,
    "semantic_scholar/search_no_hits.json": 0,
    "semantic_scholar/match_title.json": 1,
    "semantic_scholar/batch_with_null.json": 3,
    "semantic_scholar/references_full.json": 10,
    "semantic_scholar/references_page1.json": 40,
    "semantic_scholar/references_page2.json": 4,
    "semantic_scholar/citations_page.json": 100,
    "semantic_scholar/error_400_bad_field.json": "error 400",
    "semantic_scholar/error_403.json": "refused the key (check SEMANTIC_SCHOLAR_API_KEY)",
    "semantic_scholar/error_404_unknown_doi.json": 0,
    "semantic_scholar/error_404_no_title_match.json": 0,
    "arxiv/search_page.xml": 10,
    "arxiv/id_old_style.xml": 1,
    "arxiv/id_no_hits.xml": 0,
    "arxiv/error_entry.xml": "error 400",
}


@pytest.fixture
def replay(fake, connect):
    if "LABMATES_TEST_DATA" not in os.environ:
        pytest.skip("needs LABMATES_TEST_DATA")
    folder = Path(os.environ["LABMATES_TEST_DATA"], "data", "api_replies")
    statuses = {e["file"]: e["status"] for e in json.loads((folder / "index.json").read_text())}
    assert statuses.keys() == RECORDED.keys()

    async def replayed(name, status=None):
        fake.fail(answering(status or statuses[name], (folder / name).read_text()))
        indexes = connect(name.partition("/")[0].replace("_", ""), key="k3y")
        return await indexes.look_up([Identifier("arxiv", "2101.00001")])

    return replayed


@pytest.mark.parametrize(("name", "expected"), RECORDED.items())
async def test_recorded_replies(replay, name, expected):
    found = await replay(name)
    if isinstance(expected, str):
        assert found.failures[0].endswith(expected)
    else:
        assert (len(found.works), found.failures) == (expected, ())


async def test_recorded_records_are_read_in_full(replay):
    (work,) = (await replay("openalex/work_complete.json")).works
    assert (work.doi, work.venue, work.year) == ("10.7554/elife.01567", "eLife", 2014)
    assert work.abstract.startswith("Among various advantages, their small size")
    assert len(work.references) == 29
    (work,) = (await replay("arxiv/id_old_style.xml")).works
    assert work.identifiers == (("arxiv", "astro-ph/0601001"),)
    assert work.pdf_url == "https://arxiv.org/pdf/astro-ph/0601001v1"


async def test_arxivs_error_entry_never_becomes_a_paper(replay):
    found = await replay("arxiv/error_entry.xml", status=200)
    assert (found.works, found.failures) == ((), ("arXiv refused the request",))
