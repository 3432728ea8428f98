"""What all projects share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from labmates.bot.chat import Chat
from labmates.bot.commands import CommandTable
from labmates.bot.feature import Feature
from labmates.bot.jobs import Jobs
from labmates.personas.budget import Budget
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.indexes.together import Indexes
from labmates.personas.models.catalogue import Catalogue
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.index import Index
from labmates.storage.records import Records


@dataclass(frozen=True)
class Services:
    """The parts of one running bot."""

    settings: Settings
    database: Database
    models: Catalogue
    budget: Budget
    embedder: Embedder
    index_for: Callable[[Records], Index]
    indexes: Indexes | None
    """None if the operator allows no paper index."""
    jobs: Jobs
    features: list[Feature]
    commands: CommandTable
    public: bool
    """Whether others than the operator can reach it, so that the reply limits apply."""
    chats: dict[str, Chat] = field(default_factory=dict)

    @property
    def handles(self) -> list[str]:
        """Those that features answer to, besides the personas'."""
        return [handle for feature in self.features for handle in feature.handles]
