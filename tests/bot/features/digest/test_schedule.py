from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labmates.bot.features.digest.schedule import Schedule, changed
from labmates.errors import UsageError

USUAL = Schedule(ZoneInfo("Asia/Tokyo"))


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("on", "every Monday at 09:00, Asia/Tokyo time"),
        ("daily 9am Europe/Berlin", "every day at 09:00, Europe/Berlin time"),
        ("fri 16:30", "every Friday at 16:30, Asia/Tokyo time"),
        ("Every Friday at 4:30 P.M.", "every Friday at 16:30, Asia/Tokyo time"),
        ("tues, thurs 8.15 new york", "every Tuesday, Thursday at 08:15, America/New_York time"),
        ("mon-fri 12am utc", "every weekday at 00:00, UTC time"),
        ("Sundays at noon", "every Sunday at 12:00, Asia/Tokyo time"),
        ("weekly 12pm", "every Monday at 12:00, Asia/Tokyo time"),
        ("weekdays 17h30 europe/paris", "every weekday at 17:30, Europe/Paris time"),
        ("04:30", "every Monday at 04:30, Asia/Tokyo time"),
    ],
)
def test_a_schedule_is_read_as_people_say_it(words, meaning):
    schedule = changed(USUAL, words)
    assert str(schedule) == meaning
    assert changed(Schedule(ZoneInfo("UTC")), meaning) == schedule


@pytest.mark.parametrize(
    "words",
    [
        *("sometimes", "monthly", "every other friday", "every 2 weeks", "daily except sunday"),
        *("fri 4", "fri 10", "fri 4:30", "25:00", "13pm", "9:75", "9am 5pm", "9:00:00"),
        *("9am EST", "9am UTC+2", "9am Etc/GMT+2", "9am Europe/Atlantis", "../../etc/passwd"),
    ],
)
def test_an_unclear_schedule_is_refused_with_examples(words):
    with pytest.raises(UsageError, match=r"unchanged\. Try /digest daily 9am Europe/Berlin"):
        changed(USUAL, words)


@pytest.mark.parametrize(
    ("day", "in_utc"), [("2027-03-27", "01:30"), ("2027-03-28", "01:30"), ("2027-10-31", "00:30")]
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(day, in_utc):
    schedule = changed(USUAL, "daily 02:30 Berlin")
    slot = schedule.next_slot(datetime.fromisoformat(f"{day}T00:00Z"))
    assert slot == datetime.fromisoformat(f"{day}T{in_utc}Z")
    assert schedule.next_slot(slot) - slot >= timedelta(hours=23)


@settings(derandomize=True)
@given(
    st.sampled_from(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Pacific/Apia"]),
    st.frozensets(st.integers(0, 6), min_size=1),
    st.builds(time, st.integers(0, 23), st.sampled_from([0, 30])),
    st.integers(0, 365 * 48),
)
def test_four_weeks_hold_four_slots_for_each_day_whatever_the_clocks_do(zone, days, at, half_hours):
    schedule = Schedule(ZoneInfo(zone), days, at)
    now = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * half_hours)
    first = slot = schedule.next_slot(now)
    for _ in range(4 * len(days)):
        slot = schedule.next_slot(slot)
    assert now < first <= now + timedelta(days=7, hours=1)
    assert abs(slot - first - timedelta(weeks=4)) <= timedelta(hours=1)
