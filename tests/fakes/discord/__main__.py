"""`labmates`, pointed at a fake Discord."""

import os

from labmates.adapters.cli import main
from tests.fakes.discord import redirected

with redirected(os.environ["FAKE_DISCORD_URL"]):
    main()
