"""What the operator chooses, from the environment or `.env`."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote

from dotenv import dotenv_values, load_dotenv
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from labmates.errors import UsageError
from labmates.limits import Limits

ENV_FILE = Path(".env")
LOCAL = "local/"
BUILT_IN_MODEL = f"{LOCAL}HuggingFaceTB/SmolLM2-360M-Instruct"
_PREFIX = "LABMATES_"


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _address(value: str) -> str:
    if not re.fullmatch(r"https?://\S+", value):
        raise ValueError("Input should be an http:// or https:// address")
    return value


Address = Annotated[str, AfterValidator(_address)]
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_listed)]
PaperSources = Annotated[
    tuple[Literal["openalex", "semanticscholar", "arxiv", "none"], ...],
    NoDecode,
    BeforeValidator(lambda value: _listed(value.lower() if isinstance(value, str) else value)),
]


class Settings(BaseSettings):
    """Each field is the variable `LABMATES_` and its name, unless it gives another."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_ignore_empty=True,
        frozen=True,
        populate_by_name=True,
        str_strip_whitespace=True,
    )

    home: Annotated[Path, AfterValidator(Path.expanduser)] = user_data_path("labmates")
    database_url: SecretStr | None = None
    qdrant_url: Address | None = None
    qdrant_api_key: SecretStr | None = None

    model: str | None = None
    models: Names = ()
    api_base: Address | None = None
    api_key: SecretStr | None = None
    fallback_model: str | None = None
    fallback_api_base: Address | None = None
    fallback_api_key: SecretStr | None = None
    calls_at_once: int = Field(default=200, ge=1)
    context_tokens: int | None = Field(default=None, ge=2_000)
    model_sees_pictures: bool | None = None
    model_timeout: float = Field(default=120, gt=0)
    labelling_delay: float = Field(default=60, ge=0)
    embedding_model: str = "Xenova/all-MiniLM-L6-v2#model_quantized.onnx"

    paper_sources: PaperSources = ("openalex", "semanticscholar", "arxiv")
    openalex_api_key: SecretStr | None = Field(default=None, validation_alias="OPENALEX_API_KEY")
    semantic_scholar_api_key: SecretStr | None = Field(
        default=None, validation_alias="SEMANTIC_SCHOLAR_API_KEY"
    )
    openalex_url: Address | None = None
    semantic_scholar_url: Address | None = None
    arxiv_url: Address | None = None
    index_timeout: float = Field(default=5, gt=0)

    slack_bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_api_url: Address = "https://slack.com/api/"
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
        _check_names(written=_load_env_file())
        limits: dict[str, Any] = {
            name: value
            for name in Limits.model_fields
            if (value := os.environ.get(_variable("limits", name)))
        }
        try:
            return cls(limits=limits)  # type: ignore[arg-type]
        except ValidationError as error:
            fault = error.errors()[0]
            name, cause = _variable(*fault["loc"]), fault["msg"].removeprefix("Value error, ")
            raise UsageError(
                f"{name} is not valid: {cause}. Correct it in the environment or in .env."
            ) from None


def _variable(field: int | str, *within: int | str) -> str:
    return f"{_PREFIX}MAX_{within[0]}".upper() if field == "limits" else f"{_PREFIX}{field}".upper()


def variables() -> list[str]:
    """The name of every setting, as the operator writes it."""
    return [
        *(_variable("limits", name) for name in Limits.model_fields),
        *(
            str(field.validation_alias or _variable(name))
            for name, field in Settings.model_fields.items()
            if name != "limits"
        ),
    ]


def _load_env_file() -> Collection[str]:
    """Add `.env` to the environment, and return the names in it."""
    try:
        load_dotenv(ENV_FILE, encoding="utf-8-sig")
        return dotenv_values(ENV_FILE, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(
            f"{ENV_FILE.resolve()} cannot be read ({error.strerror}). Run labmates as its owner."
        ) from None


def _check_names(written: Collection[str]) -> None:
    """Ignored, a misspelt cap or list of channels would leave the bot without it."""
    known = {variable.removeprefix(_PREFIX): variable for variable in variables()}
    for name in os.environ:
        if name.startswith(_PREFIX) and name not in known.values():
            near = get_close_matches(name.removeprefix(_PREFIX), known, n=1, cutoff=0.8)
            # Others set such names too: Kubernetes, for a service called labmates.
            if near or name in written:
                fix = f"Did you mean {known[near[0]]}?" if near else "docs/settings.md lists them."
                raise UsageError(f"{name} is not a setting. {fix}")
