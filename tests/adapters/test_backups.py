"""`labmates backup` and `restore`, and a disk that fills up."""

import json
import resource
from pathlib import Path
from zipfile import ZipFile

import pytest

from labmates.adapters.backups import restore_backup, write_backup
from labmates.errors import LabmatesError
from tests.conformance.papers import SOIL
from tests.process import labmates, start

BACKUP = Path("backup.zip")


@pytest.fixture
async def record(model):
    """The export of a data folder that has a paper, a debate and a note."""
    Path("soil.md").write_bytes(SOIL)
    lines = "@biologist @skeptic when does n\0trate peak? --file soil.md", "/debate 2", "/note é"
    assert (await labmates("chat", typed="\n".join(lines))).status == 0
    return (await labmates("export")).out


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


async def test_a_backup_goes_to_postgresql_and_back_unchanged(record, postgres, monkeypatch):
    write_backup(BACKUP)
    for place, copy in [(postgres, Path("second.zip")), ("", Path("third.zip"))]:
        monkeypatch.setenv("LABMATES_DATABASE_URL", place)
        monkeypatch.setenv("LABMATES_HOME", copy.stem)
        restore_backup(BACKUP if place else Path("second.zip"))
        write_backup(copy)
        assert contents(copy) == contents(BACKUP)
        assert (await labmates("export")).out == record
        asked = await labmates("ask", "@biologist when does nitrate peak?", "--json")
        assert asked.lines("post")[0]["citations"]


async def test_an_older_backup_in_the_same_folder_answers_again(record, tmp_path):
    assert (await labmates("backup", BACKUP)).status == 0
    assert BACKUP.stat().st_mode & 0o777 == 0o600
    await labmates("ask", "@skeptic this is lost with the database")
    with pytest.raises(LabmatesError, match="already holds projects"):
        restore_backup(BACKUP)
    for file in (tmp_path / "home").glob("labmates.db*"):
        file.unlink()

    assert "Restored 1 project" in (await labmates("restore", BACKUP)).out
    assert (await labmates("export")).out == record
    assert (await labmates("ask", "@skeptic is n=12 enough?", "--json")).lines("post")


def test_a_damaged_backup_restores_nothing_and_no_other_file_is_overwritten(record, monkeypatch):
    Path("thesis.md").write_text("Years of work")
    with pytest.raises(LabmatesError, match="is not a backup"):
        write_backup(Path("thesis.md"))
    with pytest.raises(LabmatesError, match="not a whole backup"):
        restore_backup(Path("thesis.md"))

    write_backup(BACKUP)
    members = contents(BACKUP) | {"posts.jsonl": b'{"id": 1}\n'}
    with ZipFile(BACKUP, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    monkeypatch.setenv("LABMATES_HOME", "empty")
    with pytest.raises(LabmatesError, match="damaged, so nothing was restored"):
        restore_backup(BACKUP)

    with pytest.raises(LabmatesError, match="holds no projects"):
        write_backup(BACKUP)
    assert contents(BACKUP) == members


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Linux limits another process's files")
async def test_a_full_disk_gives_one_clear_line_and_the_data_opens_afterwards(model):
    chat = await start("chat", "--json")
    chat.stdin.write(b"@skeptic is n=12 enough?\n")
    await chat.stdout.readuntil(b'{"type": "done"}\n')
    resource.prlimit(chat.pid, resource.RLIMIT_FSIZE, (1, 1))
    out, err = await chat.communicate(b"@skeptic and twenty?\n")

    assert "is full" in json.loads(out.splitlines()[0])["text"]
    assert b"Traceback" not in err
    assert len(json.loads((await labmates("export")).out)["posts"]) == 2
    assert (await labmates("ask", "@skeptic and thirty?")).status == 0
