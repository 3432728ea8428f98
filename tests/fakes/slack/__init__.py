"""A Slack workspace on loopback: the Web API, Socket Mode, and the people in it."""

from tests.fakes.slack.server import FakeSlack
from tests.fakes.slack.state import APP_TOKEN, BOT, BOT_TOKEN, TEAM

__all__ = ["APP_TOKEN", "BOT", "BOT_TOKEN", "TEAM", "FakeSlack"]
