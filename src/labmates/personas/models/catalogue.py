"""The models that the operator allows, each loaded once, when first wanted."""

import asyncio
import logging
import time
from collections.abc import Callable

from labmates.personas.models.port import Model, ModelError
from labmates.personas.models.queue import CallQueue
from labmates.settings import BUILT_IN_MODEL, LOCAL, Settings

logger = logging.getLogger(__name__)

REST_SECONDS = 60
"""How long the fallback keeps the work, so that not every reply waits for the same failure."""


class Catalogue:
    """The main model, and those that personas may be given."""

    def __init__(self, settings: Settings, progress: Callable[[str], None]) -> None:
        self._settings = settings
        self._progress = progress
        self.main = settings.model or BUILT_IN_MODEL
        self.names = tuple(dict.fromkeys((self.main, *settings.models)))
        self._loading: dict[str, asyncio.Task[Model]] = {}
        self.queue = CallQueue(1 if self.main.startswith(LOCAL) else settings.calls_at_once)
        self.fallback = _fallback_of(settings, progress)
        """Its main model stands in for this one's."""
        self._resting_until = 0.0

    @property
    def main_is_resting(self) -> bool:
        """Whether the main model has just failed."""
        return time.monotonic() < self._resting_until

    def rest_main(self, error: ModelError) -> None:
        """Leave the main model alone for a while."""
        if not self.main_is_resting:
            logger.warning("The fallback model takes over for %d s. %s", REST_SECONDS, error)
        self._resting_until = time.monotonic() + REST_SECONDS

    def warm(self, name: str | None = None) -> asyncio.Task[Model]:
        """Begin to load a model, so that it is ready when asked."""
        name = name or self.main
        task = self._loading.get(name)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._loading[name] = asyncio.create_task(asyncio.to_thread(self._load, name))
            # A failure is reported to whoever next needs the model, not to the log.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    async def get(self, name: str | None = None) -> Model:
        """A listed model, or the main one."""
        if name and name not in self.names:
            raise ModelError(
                f"The model {name} is no longer listed. Add it to LABMATES_MODELS, "
                "or give the persona another."
            )
        return await asyncio.shield(self.warm(name))

    def _load(self, name: str) -> Model:
        if name.startswith(LOCAL):
            from labmates.personas.models.local import LocalModel

            return LocalModel(name, name.removeprefix(LOCAL), self._settings, self._progress)
        from labmates.personas.models.hosted import HostedModel

        return HostedModel(name, self._settings)


def _fallback_of(settings: Settings, progress: Callable[[str], None]) -> Catalogue | None:
    if not (name := settings.fallback_model):
        return None
    base, key = settings.fallback_api_base, settings.fallback_api_key
    # Or else a second model on a campus gateway would be asked for at the provider's own address.
    if not (base or key) and name.partition("/")[0] == (settings.model or "").partition("/")[0]:
        base, key = settings.api_base, settings.api_key
    own = {"model": name, "api_base": base, "api_key": key, "model_sees_pictures": None}
    return Catalogue(settings.model_copy(update=own | {"fallback_model": None}), progress)
