"""Fetching a model's files from Hugging Face, once."""

from collections.abc import Callable, Sequence
from pathlib import Path

from labmates.personas.models.port import ModelError


def model_folder(
    name: str, weights: str, others: Sequence[str], progress: Callable[[str], None]
) -> Path:
    """The folder of a model that is named by its path or on Hugging Face."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    from huggingface_hub import snapshot_download

    wanted = [weights, *others]
    try:
        folder = Path(snapshot_download(name, allow_patterns=wanted, local_files_only=True))
        if all(any(folder.glob(pattern)) for pattern in wanted):
            return folder
    except OSError, ValueError:
        pass  # It has not been downloaded yet.
    progress(f"Downloading {name}. This happens once.")
    try:
        return Path(snapshot_download(name, allow_patterns=wanted))
    except Exception as error:
        raise ModelError(
            f"{name} is not a folder, and could not be downloaded from Hugging Face "
            f"({type(error).__name__}). Check its name, the network and the free disk space."
        ) from error
