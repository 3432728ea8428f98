from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from labmates.bot.features.settings.pausing import end_of_pause
from labmates.errors import UsageError

BERLIN = ZoneInfo("Europe/Berlin")
EVE_OF_SUMMER_TIME = datetime(2027, 3, 27, 18, 0, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("2h", "03-27 20:00"),
        ("for 90 Minutes", "03-27 19:30"),
        ("1h 30m", "03-27 19:30"),
        ("1.5h", "03-27 19:30"),
        ("12h", "03-28 07:00"),
        ("until 19:15", "03-27 19:15"),
        ("17:00", "03-28 17:00"),
        ("9 PM", "03-27 21:00"),
        ("tomorrow", "03-28 00:00"),
        ("tomorrow 7pm", "03-28 19:00"),
        ("2027-04-01", "04-01 00:00"),
        ("2027-04-01 09:30", "04-01 09:30"),
    ],
)
def test_a_pause_ends_when_people_mean(typed, end):
    assert f"{end_of_pause(typed, EVE_OF_SUMMER_TIME).astimezone(BERLIN):%m-%d %H:%M}" == end


@pytest.mark.parametrize("typed", ["5", "01/04/2027", "2 months", "0h", "2020-01-01", "99999w"])
def test_an_unclear_or_distant_end_is_refused(typed):
    with pytest.raises(UsageError, match=typed):
        end_of_pause(typed, EVE_OF_SUMMER_TIME)
