"""The manual says what the code has, and its links lead somewhere."""

import json
import re

import pytest

from labmates.adapters.slack.manifest import manifest
from labmates.settings import variables
from tests.manual.pages import PAGES, ROOT, Page
from tools import commands_page


def test_what_make_manual_writes_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == commands_page.page()
    assert json.loads((ROOT / "deploy/slack-manifest.json").read_text("utf-8")) == manifest()


def test_the_settings_page_has_every_variable_and_no_other():
    code = Page(ROOT / "docs/settings.md").code_lines
    assert set(variables()) - set(code) == set()
    assert {line for line in code if re.fullmatch(r"LABMATES_\w+", line)} - set(
        variables()
    ) == set()


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_relative_link_resolves(page):
    def resolves(link):
        file, _, anchor = link.partition("#")
        target = page.path.parent / file if file else page.path
        return target.exists() and (not anchor or anchor in Page(target).anchors)

    assert [link for link in page.links if "://" not in link and not resolves(link)] == []


def test_every_page_is_linked_from_the_readme():
    linked = {ROOT / link.partition("#")[0] for link in Page(ROOT / "README.md").links}
    assert set(ROOT.glob("docs/*.md")) - linked == set()
