"""What the operator chooses, from the environment or `.env`."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote

from dotenv import load_dotenv
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from labmates.errors import UsageError
from labmates.limits import Limits

ENV_FILE = Path(".env")
LOCAL = "local/"
BUILT_IN_MODEL = f"{LOCAL}HuggingFaceTB/SmolLM2-360M-Instruct"


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_listed)]
PaperSources = Annotated[
    tuple[Literal["openalex", "semanticscholar", "arxiv", "none"], ...],
    NoDecode,
    BeforeValidator(lambda value: _listed(value.lower() if isinstance(value, str) else value)),
]


class Settings(BaseSettings):
    """Each field is the variable `LABMATES_` and its name, unless it gives another."""

    model_config = SettingsConfigDict(
        env_prefix="LABMATES_",
        env_ignore_empty=True,
        frozen=True,
        populate_by_name=True,
        str_strip_whitespace=True,
    )

    home: Annotated[Path, AfterValidator(Path.expanduser)] = user_data_path("labmates")
    database_url: SecretStr | None = None
    qdrant_url: str | None = Field(default=None, pattern=r"^https?://")
    qdrant_api_key: SecretStr | None = None

    model: str | None = None
    models: Names = ()
    api_base: str | None = Field(default=None, pattern=r"^https?://")
    api_key: SecretStr | None = None
    fallback_model: str | None = None
    fallback_api_base: str | None = Field(default=None, pattern=r"^https?://")
    fallback_api_key: SecretStr | None = None
    calls_at_once: int = Field(default=200, ge=1)
    context_tokens: int | None = Field(default=None, ge=2_000)
    model_sees_pictures: bool | None = None
    model_timeout: float = Field(default=120, gt=0)
    labelling_delay: float = Field(default=60, ge=0)
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"

    paper_sources: PaperSources = ("openalex", "semanticscholar", "arxiv")
    openalex_api_key: SecretStr | None = Field(default=None, validation_alias="OPENALEX_API_KEY")
    semantic_scholar_api_key: SecretStr | None = Field(
        default=None, validation_alias="SEMANTIC_SCHOLAR_API_KEY"
    )
    openalex_url: str | None = Field(default=None, pattern=r"^https?://")
    semantic_scholar_url: str | None = Field(default=None, pattern=r"^https?://")
    arxiv_url: str | None = Field(default=None, pattern=r"^https?://")
    index_timeout: float = Field(default=5, gt=0)

    slack_bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_api_url: str = "https://slack.com/api/"
    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    managers: Names = ()
    spaces: Names = ()
    channels: Names = ()
    shutdown_seconds: float = Field(default=60, ge=0)
    monitoring_port: int | None = Field(default=None, ge=1, le=65_535)

    limits: Limits = Limits()

    def files_of(self, platform: str, channel: str) -> Path:
        """The folder in which an adapter may keep a project's files. `/forget` empties it."""
        return self.home / platform / f"project-{quote(channel, safe='')}"

    @classmethod
    def from_environment(cls) -> Self:
        """Read the settings. `.env` joins the environment, where providers look for their keys."""
        load_dotenv(ENV_FILE, encoding="utf-8-sig")
        limits: dict[str, Any] = {
            name: value
            for name in Limits.model_fields
            if (value := os.environ.get(f"LABMATES_MAX_{name.upper()}"))
        }
        try:
            return cls(limits=limits)  # type: ignore[arg-type]
        except ValidationError as error:
            fault = error.errors()[0]
            name = (
                "_".join(filter(str.isidentifier, map(str, fault["loc"])))
                .replace("limits", "max")
                .upper()
            )
            raise UsageError(
                f"LABMATES_{name} is not valid: {fault['msg']}. "
                "Correct it in the environment or in .env."
            ) from None
