"""Who and what is in the workspace. Answers are kept, so that a reply rarely waits for one."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from async_lru import alru_cache

from labmates.adapters.slack.api import Api, Payload, SlackRefusedError
from labmates.bot.chat import RefusedError
from labmates.bot.events import Channel, Sender
from labmates.bot.views import Speaker
from labmates.errors import LabmatesError

log = logging.getLogger(__name__)

PLATFORM = "slack"
_KEPT_SECONDS = 600
"""Also how long someone who stops being an admin remains a manager."""
_NO_GROUPS = {"paid_teams_only", "plan_upgrade_required", "permission_denied", "missing_scope"}


@dataclass(frozen=True)
class Installation:
    """What a bot token stands for."""

    team: str
    team_name: str
    url: str
    user: str
    bot: str
    scopes: frozenset[str]

    @classmethod
    async def of(cls, api: Api) -> Installation:
        """Ask Slack."""
        reply = await api.auth_test()
        scopes = frozenset(reply.headers.get("x-oauth-scopes", "").replace(",", " ").split())
        bot = reply.get("bot_id", "")
        return cls(reply["team_id"], reply["team"], reply["url"], reply["user_id"], bot, scopes)

    def wrote(self, message: Payload) -> bool:
        """Whether a message is the bot's or a persona's."""
        return message.get("bot_id") == self.bot or message.get("user") == self.user


class Workspace:
    """The people, channels and user groups that the bot can see."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.url = "https://slack.com/"
        self.installation = alru_cache(maxsize=1)(self._installation)
        self.channel = alru_cache(maxsize=4_096, ttl=_KEPT_SECONDS)(self._channel)
        self._known_person = alru_cache(maxsize=4_096, ttl=_KEPT_SECONDS)(self._person)
        self._known_groups = alru_cache(maxsize=1, ttl=_KEPT_SECONDS)(self._groups)
        self._offered: set[str] = set()
        self._groups_allowed = True

    async def person(self, user: str) -> Sender:
        """An account. If it cannot be looked up, its id stands in for its name."""
        try:
            return await self._known_person(user)
        except LabmatesError as error:
            log.warning("Could not look up %s: %s", user, error)
            return Sender(id=user, name=user)

    async def handles(self) -> dict[str, str]:
        """The handles of the groups that stand for personas, and not for people, by group id."""
        bot = (await self.installation()).user
        return {
            group["id"]: group["handle"]
            for group in await self._known_groups()
            if group.get("created_by") == bot or not int(group.get("user_count", 0))
        }

    async def offer_handles(self, speakers: Sequence[Speaker]) -> None:
        """Make an empty user group of each handle that is free, so that it autocompletes."""
        for speaker in speakers:
            if self._groups_allowed and speaker.handle not in self._offered:
                await self._create_group(speaker.handle)
                self._offered.add(speaker.handle)

    async def _create_group(self, handle: str) -> None:
        if any(group["handle"] == handle for group in await self._known_groups()):
            return
        try:
            await self.api.usergroups_create(
                name=f"{handle} (labmates)", handle=handle, description="An AI colleague"
            )
        except SlackRefusedError as error:
            log.info("@%s will not autocomplete in Slack (%s).", handle, error.code)
            self._groups_allowed = error.code not in _NO_GROUPS
        else:
            self._known_groups.cache_clear()

    async def _installation(self) -> Installation:
        installation = await Installation.of(self.api)
        self.url = installation.url
        return installation

    async def _channel(self, channel: str) -> Channel:
        found = (await self.api.conversations_info(channel=channel))["channel"]
        direct = bool(found.get("is_im"))
        if not direct and not found.get("is_member", True):
            raise SlackRefusedError("not_in_channel")
        team = (await self.installation()).team
        name = found.get("name", "")
        return Channel(platform=PLATFORM, space=team, id=channel, name=name, direct=direct)

    async def _person(self, user: str) -> Sender:
        found = (await self.api.users_info(user=user))["user"]
        name = found.get("profile", {}).get("display_name") or found.get("real_name")
        team = (await self.installation()).team
        # In a shared channel, another organisation's admin is only a guest.
        local = team in (found.get("team_id"), *found.get("enterprise_user", {}).get("teams", ()))
        return Sender(
            id=user,
            name=name or found.get("name") or user,
            is_bot=bool(found.get("is_bot")) or user == "USLACKBOT",
            is_admin=local and bool(found.get("is_admin") or found.get("is_owner")),
        )

    async def _groups(self) -> list[Payload]:
        try:
            return list((await self.api.usergroups_list(include_count=True))["usergroups"])
        except RefusedError:
            return []
