from dataclasses import replace
from datetime import timedelta

import pytest

from labmates.bot.routing import Situation, responders

NAMES = {"statistician": "Statistician", "skeptic": "Skeptic", "soil-chemist": "Soil Chemist"}
CHANNEL = Situation(NAMES, panel=["statistician", "skeptic"])
AFTER_ANSWERS = replace(CHANNEL, last_asked=["skeptic", "statistician"], follow_ups=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@skeptic @statistician is it?", ["skeptic", "statistician"]),
        ("@SKEPTIC, and @skeptic again", ["skeptic"]),
        ("What say you, @soil-chemist?!", ["soil-chemist"]),
        ("Ask @skeptic.What now", ["skeptic"]),
        ("(@skeptic/@statistician)", ["skeptic", "statistician"]),
        ("**@skeptic** and _@statistician_", ["skeptic", "statistician"]),
        ("请问@skeptic这样对吗", ["skeptic"]),
        ("@skeptic's view?", ["skeptic"]),
        ("@soil-chemist @panel", ["soil-chemist", "statistician", "skeptic"]),
        ("@labmates is it?", ["statistician", "skeptic"]),
        ("> an old remark\n@skeptic is it so?", ["skeptic"]),
        ('A 5" disc, @skeptic, or a 3" one?', ["skeptic"]),
        ("`@skeptic`", []),
        ("```\n@skeptic\n```", []),
        ("> @skeptic said so", []),
        (">>> first\n@skeptic", []),
        ('She wrote "@skeptic is rude"', []),
        ("She wrote “@skeptic is rude”", []),
        ("https://example.org/@skeptic", []),
        ("[@skeptic](https://example.org)", []),
        ("mail ana@skeptic.org or ana_@skeptic.org", []),
        ("@skepticism", []),
    ],
)
def test_mentions(text, expected):
    assert list(responders(text, CHANNEL).personas) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("And with twenty?", ["skeptic"]),
        ("Statistician what about power?", ["statistician"]),
        ("Soil chemist, and you?", ["soil-chemist"]),
        ("Soil chemist salaries are low", ["skeptic"]),
        ("Thanks, but is it so?", ["skeptic"]),
        ("yes", ["skeptic"]),
        ("?", ["skeptic"]),
        ("Thank you very much!", []),
        ("thanks, skeptic", []),
        ("🙏", []),
        (":+1:", []),
        ("@ben what do you think?", []),
    ],
)
def test_follow_ups(text, expected):
    assert list(responders(text, AFTER_ANSWERS).personas) == expected


def test_a_follow_up_is_in_time_only_for_ten_minutes_except_in_a_direct_conversation():
    late = replace(AFTER_ANSWERS, answered_ago=timedelta(minutes=11))
    assert not responders("And twenty?", late).personas
    assert responders("And twenty?", replace(late, direct=True)).personas == ["skeptic"]


def test_a_follow_up_that_mentions_a_person_is_for_them():
    assert not responders("Ben, and you?", AFTER_ANSWERS, mentions_people=True).personas


def test_a_mention_comes_before_a_reply_and_a_reply_before_a_follow_up():
    replying = replace(AFTER_ANSWERS, replied_to="soil-chemist")
    assert responders("@statistician why?", replying).personas == ["statistician"]
    assert responders("Why?", replying).personas == ["soil-chemist"]


def test_a_first_direct_message_goes_to_the_panel_unless_it_names_nobody_known():
    direct = replace(CHANNEL, direct=True)
    assert responders("Is it?", direct).personas == CHANNEL.panel
    route = responders("@wizard is it?", direct)
    assert (list(route.personas), route.mistyped) == ([], ["wizard"])


def test_in_a_channel_only_a_near_miss_is_a_mistyped_handle():
    assert responders("@sceptic @ben is it?", CHANNEL).mistyped == ["sceptic"]


@pytest.mark.parametrize("handle", ["stat", "stats", "soil"])
def test_a_handle_cut_short_is_a_mistyped_one(handle):
    assert responders(f"@{handle} @st is it?", CHANNEL).mistyped == [handle]
