"""Keep a populated database of the present format, which later migrations must carry over.

Run it once for each format: python -m tools.sample_database
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from labmates.storage.migrations import REVISIONS
from tests.conformance.papers import SOIL
from tests.fakes.model import FakeModel
from tests.process import labmates

SAMPLE = Path(__file__).parents[1] / "tests" / "storage" / "formats" / f"{REVISIONS[-1]}.sql"
LINES = """/settings note We study alpine soils.
@biologist @skeptic when does nitrate peak? --file {paper}
/debate 2
/whatif @skeptic agree
/decide Sample weekly after the melt
/branch What about autumn?
/notepad set methodology Weekly cores at four sites
/note Ask about the sensors
/score
/study
/write argument Should field work be compulsory?
"""


async def populate(folder: Path) -> None:
    """Use the product, against the scripted model."""
    (paper := folder / "soil.md").write_bytes(SOIL)
    own = {"LABMATES_HOME": str(folder), "LABMATES_DATABASE_URL": "", "LABMATES_QDRANT_URL": ""}
    async with FakeModel() as model:
        typed = LINES.format(paper=paper)
        await labmates("chat", typed=typed, **model.environment, **own)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        asyncio.run(populate(Path(home)))
        with closing(sqlite3.connect(Path(home, "labmates.db"))) as database:
            SAMPLE.parent.mkdir(exist_ok=True)
            SAMPLE.write_text("\n".join([*database.iterdump(), ""]), encoding="utf-8")
