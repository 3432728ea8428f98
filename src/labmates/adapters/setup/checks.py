"""Each check says what it found, or raises `LabmatesError` with the fix."""

import asyncio
import shutil
from tempfile import TemporaryFile

from labmates.adapters.app import progress
from labmates.bot.views import counted
from labmates.errors import LabmatesError
from labmates.limits import MEGABYTE
from labmates.personas.generation import Output, schema_of
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.identifiers import Identifier
from labmates.personas.models.catalogue import Catalogue
from labmates.personas.models.port import Request, Utterance
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.tables.projects import ProjectRecord

LEAST_FREE_MB = 200
_ANY_WORK = Identifier("openalex", "W2741809807")


class Readiness(Output):
    """The least that a model can be asked for under a schema."""

    ready: bool


async def data_folder(settings: Settings) -> str:
    """It can be written to, and has room."""
    home = settings.home
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=home).close()
    except OSError as error:
        raise LabmatesError(
            f"{home} cannot be written to ({error.strerror}). Set LABMATES_HOME to another folder."
        ) from error
    if (free := shutil.disk_usage(home).free / MEGABYTE) < LEAST_FREE_MB:
        raise LabmatesError(f"The disk of {home} has only {free:,.0f} MB left. Free some space.")
    return f"{home}, with {free / 1_000:,.1f} GB free"


async def database(settings: Settings) -> str:
    """It opens, and is in this release's format."""
    with Database.opened(settings) as opened:
        projects = counted(len(opened.across_projects(ProjectRecord)), "project")
        return f"{'PostgreSQL' if settings.database_url else 'SQLite'}, with {projects}"


async def qdrant(settings: Settings) -> str:
    """The server answers, and accepts the key."""
    from labmates.storage.server_index import explained_by_qdrant, qdrant_client

    with explained_by_qdrant():
        return counted(len(qdrant_client(settings).get_collections().collections), "collection")


async def model(models: Catalogue, name: str | None = None) -> str:
    """It answers one request of a few tokens, made as every other is."""
    loaded = await models.get(name)
    asked = [Utterance("user", 'Answer with the JSON object {"ready": true}.')]
    done = await loaded.complete(Request(asked, schema_of(Readiness)))
    unpriced = ". Its price is unknown, so only LABMATES_MAX_DAILY_TOKENS caps its use"
    found = f"{loaded.name} answers, and is sent up to {loaded.window:,} tokens"
    return found + unpriced * (done.cost is None)


async def embedder(settings: Settings) -> str:
    """It loads, and is downloaded if need be."""
    await asyncio.to_thread(Embedder(settings.embedding_model, progress).embed, ["ready"])
    return settings.embedding_model


async def slack_bot(settings: Settings, token: str) -> str:
    """Slack accepts the token, and has granted every scope."""
    from labmates.adapters.slack.checks import check_bot_token, check_scopes

    check_scopes(installation := await check_bot_token(token, settings.slack_api_url))
    return f"installed in {installation.team_name}, with every scope that it needs"


async def slack_app(settings: Settings, token: str) -> str:
    """The token could open a socket. None is opened, as it would take events from `serve`."""
    from labmates.adapters.slack.checks import check_app_token

    await check_app_token(token, settings.slack_api_url)
    return "Socket Mode is on"


async def discord_app(token: str) -> str:
    """Discord accepts the token, and lets the app read messages."""
    from labmates.adapters.discord.checks import INTENT_OFF, check_token

    if not (application := await check_token(token)).reads_messages:
        raise LabmatesError(INTENT_OFF)
    return f"{application.name}, with the Message Content intent"


async def discord_servers(token: str) -> str:
    """The bot has been added somewhere."""
    from labmates.adapters.discord.checks import check_token, invite_link

    if not (application := await check_token(token)).servers:
        raise LabmatesError(f"The bot is in no server. Add it at {invite_link(application.id)}")
    return ", ".join(application.servers)


async def openalex(settings: Settings, key: str) -> str:
    """OpenAlex accepts the key. Asking for one work costs none of its allowance."""
    from labmates.personas.literature.indexes.openalex import OpenAlex

    await OpenAlex(settings.openalex_url, key).look_up([_ANY_WORK])
    return "OpenAlex accepts the key"


async def fonts() -> str:
    """Maps can be lettered in the common scripts."""
    from labmates.bot.features.maps.fonts import missing_fonts

    if missing := missing_fonts():
        raise LabmatesError(missing)
    return "maps can show Chinese, Japanese and Korean"
