"""A project's personas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from labmates.bot.views import Speaker
from labmates.errors import UsageError, did_you_mean
from labmates.personas.profile import DEFAULT_PANEL, Profile, starters
from labmates.storage.records import Records
from labmates.storage.tables.projects import Persona


@dataclass(frozen=True)
class Panel:
    """The personas that can be mentioned in a project, and those of them that sit on its panel."""

    handles: Sequence[str]
    profiles: Mapping[str, Profile]
    models: Mapping[str, str | None]
    """The personas' own models, by handle."""

    @classmethod
    def of(cls, records: Records | None) -> Panel:
        """A project's panel as it is now, or a new project's."""
        if records is None:
            return cls(DEFAULT_PANEL, starters(), {})
        with records.atomically():
            own, chosen = records.all(Persona), records.project().panel
        return cls(
            DEFAULT_PANEL if chosen is None else chosen,
            {**starters(), **{row.handle: Profile.model_validate(row.profile) for row in own}},
            {row.handle: row.model for row in own},
        )

    @property
    def members(self) -> list[Profile]:
        """Those who answer `@panel`."""
        return [self.profiles[handle] for handle in self.handles]

    @property
    def names(self) -> dict[str, str]:
        """Every persona's name, by handle."""
        return {handle: profile.name for handle, profile in self.profiles.items()}

    def persona(self, typed: str) -> Profile:
        """The persona with this handle, however it was typed."""
        handle = typed.lower().strip("@,.:;!?")
        if handle not in self.profiles:
            raise self.unknown(handle)
        return self.profiles[handle]

    def unknown(self, handle: str, others: Sequence[str] = ()) -> UsageError:
        """The error for a handle that is nobody's."""
        nearest = did_you_mean(handle, [*self.profiles, "panel", *set(others) - {handle}], "@")
        return UsageError(f"There is no persona @{handle[:40]}.{nearest} /panel lists them.")


def speaker_for(profile: Profile) -> Speaker:
    """The identity under which a persona posts."""
    return Speaker(
        handle=profile.handle, name=profile.name, emoji=profile.emoji, colour=profile.colour
    )
