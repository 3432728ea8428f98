"""Turning text into vectors, on this machine."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from labmates.personas.models.hub import model_folder
from labmates.personas.models.port import ModelError
from labmates.storage.index import Vector

if TYPE_CHECKING:
    from fastembed import TextEmbedding

_LONGEST_QUERY = 2_000
_MOST_THREADS = 4
_LOADING = Lock()


class Embedder:
    """A mean-pooled ONNX model, loaded when first used. Its vectors have unit length."""

    def __init__(self, name: str, progress: Callable[[str], None]) -> None:
        self.name = name
        self._progress = progress
        self.embed_query = lru_cache(maxsize=256)(self._embed_query)

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """A vector for each text. It blocks."""
        if not texts:
            return []
        with _LOADING:
            model = _loaded(self.name, self._progress)

        def vector(text: str) -> Vector:
            # One at a time is fastest on a CPU, since nothing is padded.
            return np.asarray(next(iter(model.embed(text))), dtype=np.float32)

        if len(texts) == 1:
            return [vector(texts[0])]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return list(pool.map(vector, texts))

    def _embed_query(self, text: str) -> Vector:
        return self.embed([text[:_LONGEST_QUERY]])[0]


_MODELS: dict[str, TextEmbedding] = {}


def _loaded(name: str, progress: Callable[[str], None]) -> TextEmbedding:
    if name not in _MODELS:
        source, _, file = name.partition("#")
        weights = f"onnx/{file or 'model.onnx'}"
        folder = model_folder(source, weights, ["*.json"], progress)
        from fastembed import TextEmbedding

        try:
            # Threads of the runtime's own would spin for 50 ms after each question.
            _MODELS[name] = TextEmbedding(
                _registered(name, weights), specific_model_path=str(folder), threads=1
            )
        except Exception as error:
            raise ModelError(
                f"{name} could not be loaded. Set LABMATES_EMBEDDING_MODEL to a model that has "
                f"{weights}."
            ) from error
    return _MODELS[name]


@cache
def _registered(name: str, weights: str) -> str:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    alias = f"labmates/{name}"  # fastembed refuses a name that it already knows.
    TextEmbedding.add_custom_model(
        alias, PoolingType.MEAN, True, ModelSource(hf=name), dim=0, model_file=weights
    )
    return alias
