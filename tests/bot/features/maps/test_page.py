"""The explorable map, driven in headless Chromium."""

import shutil
from dataclasses import replace

import pytest
from playwright.async_api import async_playwright, expect

from labmates.bot.features.maps.page import page
from tests.fakes import discussions

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = """</script><script>document.title="run"</script><img src=x> "q" \\n {{ 1 }} <!--"""


@pytest.fixture
async def explore(tmp_path):
    """Opens a discussion's page, and fails the test on any console error or request."""
    if not CHROMIUM:
        pytest.skip("needs chromium")
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)

        async def opened(discussion, **options):
            file = tmp_path / "map.html"
            file.write_bytes(page(discussion).content)
            tab = await browser.new_page(**options)
            tab.on("console", lambda message: faults.append(message.text))
            tab.on("pageerror", faults.append)
            tab.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))
            await tab.goto(file.as_uri())
            return tab

        yield opened
        await browser.close()
    assert not faults


def card(tab, words):
    return tab.get_by_role("treeitem").filter(has_text=words)


async def test_zooming_goes_from_keywords_to_summaries_to_full_text(explore):
    tab = await explore(discussions.example())
    rebuttal = card(tab, "Classmates share logins")
    await tab.get_by_role("button", name="Keywords").click()
    assert "shared logins · spillover" in await rebuttal.inner_text()
    assert "Classmates" not in await rebuttal.inner_text()

    await tab.mouse.move(5, 300)
    await tab.mouse.wheel(0, -500)
    await expect(rebuttal).to_contain_text("Classmates share logins", use_inner_text=True)
    assert "The whole of post 5" not in await rebuttal.inner_text()

    await tab.keyboard.type("++")
    assert "The whole of post 5" in await rebuttal.inner_text()


async def test_an_act_gives_its_rationale_and_a_post_opens_its_message(explore):
    tab = await explore(discussions.example())
    rebuttal = card(tab, "Classmates share logins")
    await rebuttal.get_by_role("button", name="Rebut").hover()
    await expect(tab.get_by_role("tooltip")).to_contain_text("Why post 5 was written.")

    await tab.context.route("https://chat.example/**", lambda route: route.fulfill(body="chat"))
    async with tab.expect_popup() as popup:
        await rebuttal.get_by_role("link").click()
    assert (await popup.value).url == "https://chat.example/messages/5"


async def test_a_tap_on_a_phone_gives_the_rationale_in_the_dark(explore):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    tab = await explore(discussions.example(2), color_scheme="dark", **phone)
    await tab.get_by_role("button", name="Claim").tap()
    await expect(tab.get_by_role("tooltip")).to_be_visible()
    await expect(tab.locator("body")).to_have_css("background-color", "rgb(18, 22, 31)")
    await tab.get_by_role("button", name="light and dark").tap()
    await expect(tab.locator("body")).to_have_css("background-color", "rgb(243, 241, 236)")


async def test_folding_filtering_and_memories(explore):
    tab = await explore(discussions.example())
    cards = tab.get_by_role("treeitem")
    await card(tab, "Randomise students").get_by_role("button", name="Fold").click()
    await expect(cards).to_have_count(7)
    await card(tab, "Randomise students").get_by_text("+2").click()
    await expect(cards).to_have_count(9)

    await tab.get_by_label("Filter by author").select_option("Ethicist")
    await expect(cards).to_have_count(2)

    await tab.get_by_role("button", name="Memories").click()
    await expect(card(tab, "The effect is near")).to_have_attribute("aria-level", "3")
    await expect(card(tab, "Volunteers inflated")).to_have_attribute("aria-level", "4")


async def test_the_keyboard_walks_folds_and_asks_why(explore):
    tab = await explore(discussions.grown(6, "wide"), viewport={"width": 500, "height": 900})
    for key in ["Tab", "Tab", "ArrowRight", "ArrowDown", "r"]:
        await tab.keyboard.press(key)
    await expect(tab.get_by_role("tooltip")).to_contain_text("Why post 3 was written.")
    for key in ["ArrowLeft", "Space"]:
        await tab.keyboard.press(key)
    await expect(tab.get_by_role("treeitem")).to_have_count(1)


async def test_markup_shows_as_text(explore):
    reply = discussions.example(2).nodes[1]
    author = replace(reply.author, name=MARKUP)
    reply = replace(reply, author=author, summary=MARKUP, text=MARKUP, rationale=MARKUP)
    tab = await explore(discussions.issue(reply, title=MARKUP))
    assert await tab.title() == MARKUP
    assert await tab.locator(".summaries").last.inner_text() == MARKUP


async def test_empty_deep_and_project_maps_open(explore):
    for discussion in [
        discussions.issue(),
        discussions.grown(1_000, "deep"),
        discussions.project(),
    ]:
        tab = await explore(discussion)
        await expect(tab.get_by_role("treeitem").first).to_be_in_viewport()


def test_a_huge_discussion_still_fits_an_upload_and_short_posts_stay_whole():
    _, short, *rest = discussions.grown(400, "bushy").nodes
    long = [replace(node, text="語" * 40_000) for node in rest]
    content = page(discussions.issue(short, *long)).content
    assert len(content) < 10 * 2**20
    assert b"The whole of post 2 goes on from here." in content
