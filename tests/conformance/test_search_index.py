"""The search index is derived: whatever happens to it, search gives what SQL holds."""

import shutil

import pytest
from huggingface_hub import snapshot_download

from labmates.storage.tables.library import Passage
from tests.conformance.papers import SOIL

pytestmark = pytest.mark.platforms("terminal")


async def test_a_deleted_index_is_built_again(lab):
    await lab.say("/library add", files={"soil.md": SOIL})
    before = await lab.say("/library search nitrate")
    await lab.stop()
    shutil.rmtree(lab.settings.home / "index")
    await lab.start()
    assert "snow melts" in before.text
    assert (await lab.say("/library search nitrate")).text == before.text


async def test_changing_the_embedding_model_embeds_again(lab):
    await lab.say("/library add", files={"soil.md": SOIL})
    lab.project().records.update(Passage, vector=b"\0" * 8)
    name, _, file = lab.settings.embedding_model.partition("#")
    folder = snapshot_download(name, allow_patterns=["*.json", f"onnx/{file}"])
    await lab.restart(LABMATES_EMBEDDING_MODEL=f"{folder}#{file}")
    assert "snow melts" in (await lab.say("/library search spring thaw")).text
