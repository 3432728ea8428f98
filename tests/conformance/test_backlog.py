"""Events that are stored and not yet answered."""

from unittest.mock import patch

import pytest

from labmates.bot.jobs import Jobs
from tests.waiting import until


@pytest.mark.platforms("terminal")
async def test_the_sweep_for_lost_events_leaves_alone_those_under_way(lab):
    lab.model.hold()
    await lab.say("@skeptic is n=12 enough?", wait=False)
    await until(lab.model.asked)
    await lab.restart()
    (chat,) = lab.bot.services.chats.values()
    with patch.object(Jobs, "start") as start:
        await lab.bot.attach(chat)
    start.assert_not_called()

    lab.model.release()
    assert (await lab.settle()).speakers == ["Skeptic"]
