"""One contract for every index. A server joins in if LABMATES_TEST_QDRANT names one."""

import os
from uuid import uuid4

import numpy as np
import pytest
from qdrant_client import QdrantClient

from labmates.storage.index import Query, SearchIndex
from labmates.storage.library import add_paper, remove_papers
from labmates.storage.server_index import ServerIndex
from labmates.storage.tables.library import Paper, Passage

SERVER = os.environ.get("LABMATES_TEST_QDRANT")
AXES = np.eye(4, dtype=np.float32)

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes")


@pytest.fixture(params=["embedded", "client", *["server"] * bool(SERVER)])
def index_of(request, tmp_path):
    client, name, made = (
        QdrantClient(SERVER if request.param == "server" else ":memory:"),
        uuid4().hex,
        [],
    )

    def make(records):
        if request.param == "embedded":
            made.append(SearchIndex(tmp_path / uuid4().hex, records))
        else:
            made.append(ServerIndex(client, name, records))
        return made[-1]

    yield make
    for index in made:
        index.close()


def shelve(records, text, axis):
    passage = Passage(text=text, role="body", vector=AXES[axis].tobytes())
    add_paper(records, Paper(title="A paper"), [passage])
    return passage


def found(index, text="", axis=3, **among):
    return index.search([Query(text, AXES[axis], limit=5, **among)])[0]


@pytest.fixture
def records(new_records):
    return new_records("lab")


def test_it_finds_by_meaning_and_by_words(records, index_of):
    soil, cars, owls = (shelve(records, t, n) for n, t in enumerate(["soil", "cars", "barn owls"]))
    index = index_of(records)
    assert found(index, axis=1)[0] == cars.id
    assert found(index, "the owl")[0] == owls.id
    assert set(found(index, "owl", axis=0)[:2]) == {soil.id, owls.id}


def test_it_keeps_to_the_papers_named_and_to_its_project(records, new_records, index_of):
    first, second = shelve(records, "soil", 0), shelve(records, "soil", 0)
    foreign = shelve(other := new_records("other"), "soil", 0)
    assert found(index_of(other), "soil") == [foreign.id]
    index = index_of(records)
    assert found(index, "soil", only=[first.paper_id, foreign.paper_id]) == [first.id]
    assert found(index, "soil", without=[first.paper_id]) == [second.id]
    assert found(index, "soil", only=[]) == []


def test_every_worker_catches_up_with_the_database(records, index_of):
    one, two = index_of(records), index_of(records)
    assert found(one) == []
    old = shelve(records, "soil", 0)
    assert found(two) == found(one) == [old.id]

    new = shelve(records, "cars", 1)
    remove_papers(records, [old.paper_id])
    one.discard()
    assert found(two) == found(one) == [new.id]


def test_another_embedding_model_starts_it_afresh(records, index_of):
    passage, index = shelve(records, "soil", 0), index_of(records)
    assert found(index) == [passage.id]
    records.change(passage, vector=AXES[0, :2].tobytes())
    records.change_project(embedding_model="shorter")
    assert index.search([Query("", AXES[0, :2], limit=5)]) == [[passage.id]]
