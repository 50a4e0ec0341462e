"""The least time that `direct` could take: the encoder's arithmetic at this CPU's best multiplying rate."""

import json
import timeit
from collections.abc import Callable, Mapping, Sequence

import torch
from tokenizers import Tokenizer

from rolecast_core.document import Document
from rolecast_core.settings import Settings
from rolecast_encoder.folder import ModelFolder
from rolecast_encoder.hub import fetch_encoder
from rolecast_pipeline.pairing import clean_text
from speed.measurements import Limit
from speed.texts import Genre

_ROWS = (256, 1024)
_TRIES = 15


def encoder_operations(tokens: int, layers: int, width: int, inner: int) -> int:
    """Two for each multiply-add of a sentence's attention and feed-forward products."""
    return 2 * layers * tokens * (4 * width * width + 2 * width * inner + 2 * tokens * width)


def measure_limit(documents: Mapping[Genre, Sequence[Document]], settings: Settings) -> Limit:
    """Tokens are counted here, with the stock tokenizer, so that padding and lead-ins count as waste."""
    manifest = ModelFolder.open(settings.model_dir).manifest
    path = fetch_encoder(
        settings.encoder or manifest.encoder, None if settings.encoder else manifest.revision
    )
    tokenizer, config = (
        Tokenizer.from_file(str(path / "tokenizer.json")),
        json.loads((path / "config.json").read_text()),
    )
    width, inner = config["hidden_size"], config["intermediate_size"]
    operations = {
        genre: sum(
            encoder_operations(len(tokenizer.encode(text)), manifest.layers, width, inner)
            for document in labelled
            for sentence in document.sentences
            if (text := clean_text(sentence.words))
        )
        for genre, labelled in documents.items()
    }
    precision = "float32"
    rates: dict[str, float] = {}
    for rows in _ROWS:
        for name, multiply in _kernels(precision, rows, width, inner).items():
            seconds = min(timeit.repeat(multiply, number=1, repeat=_TRIES))
            rates[name] = max(rates.get(name, 0), 2 * rows * width * inner / seconds)
    return Limit(precision=precision, operations=operations, operations_per_second=rates)


def _kernels(precision: str, rows: int, width: int, inner: int) -> dict[str, Callable[[], object]]:
    inputs, weights = torch.randn(rows, width), torch.randn(inner, width)
    return {"torch": lambda: torch.nn.functional.linear(inputs, weights)}
