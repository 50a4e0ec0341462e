"""The least time that `direct` could take: the encoder's arithmetic at this CPU's best multiplying rate."""

import json
import timeit
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import torch
from tokenizers import Tokenizer

from rolecast_core.document import Document
from rolecast_core.settings import Settings
from rolecast_models.folder import ModelFolder
from rolecast_models.hardware import thread_count
from rolecast_models.hub import fetch_encoder
from rolecast_pipeline.pairing import clean_text
from rolecast_translator.graph import Graph
from rolecast_translator.session import open_session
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
    precision = "int8" if settings.precision == "auto" else settings.precision
    rate = max(
        2 * rows * inputs * outputs / min(timeit.repeat(multiply, number=1, repeat=_TRIES))
        for rows in _ROWS
        for inputs, outputs in ((width, inner), (inner, width))
        for multiply in [_product(precision, rows, inputs, outputs, thread_count(settings))]
    )
    return Limit(precision=precision, operations=operations, operations_per_second=rate)


def _product(precision: str, rows: int, inputs: int, outputs: int, threads: int) -> Callable[[], object]:
    """One bare product, with nothing to quantise and the weights packed beforehand."""
    if precision != "int8":
        dtype = getattr(torch, precision)
        return partial(
            torch.mm, torch.randn(rows, inputs, dtype=dtype), torch.randn(inputs, outputs, dtype=dtype)
        )
    chance, graph = np.random.default_rng(0), Graph({})
    weights = chance.integers(-64, 64, (inputs, outputs), np.int8)
    product = graph(
        "MatMulIntegerToFloat", graph.input("rows", np.uint8, 2), weights, 1.0, 1.0, np.uint8(128)
    )
    session = open_session(graph.serialised([product]), threads)
    return partial(session.run, None, {"rows": chance.integers(0, 256, (rows, inputs), np.uint8)})
