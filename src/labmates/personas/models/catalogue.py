"""The models that the operator allows, each loaded once, when first wanted."""

import asyncio
from collections.abc import Callable

from labmates.personas.models.port import Model, ModelError
from labmates.settings import BUILT_IN_MODEL, LOCAL, Settings


class Catalogue:
    """The main model, and those that personas may be given."""

    def __init__(self, settings: Settings, progress: Callable[[str], None]) -> None:
        self._settings = settings
        self._progress = progress
        self.main = settings.model or BUILT_IN_MODEL
        self.names = tuple(dict.fromkeys((self.main, *settings.models)))
        self._loading: dict[str, asyncio.Task[Model]] = {}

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
