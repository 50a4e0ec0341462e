"""A model's share of the limit: its encoder's arithmetic, over this CPU's best rate of int8 products."""

import json
import timeit
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from rolecast_models.feeds import VisibleWords
from rolecast_models.folder import SHIPPED, SHIPPED_FAST, ModelFolder
from rolecast_models.hub import fetch_encoder
from rolecast_models.subwords import Subwords
from rolecast_parser.segments import bare_sentences
from rolecast_translator.graph import Graph
from rolecast_translator.session import open_session
from speed.texts import Row

_ROWS, _INPUTS, _OUTPUTS = 768, 768, 768


def encoder_operations(pieces: int, layers: int, width: int, inner: int) -> int:
    """Two for each multiply-add of a sentence's attention and feed-forward products."""
    return 2 * layers * pieces * (4 * width * width + 2 * width * inner + 2 * pieces * width)


def share_of_limit(method: str, genre: str, texts: Sequence[str], rate_a_core: float) -> Row:
    """Padding, lead-ins, the heads and all Python count as waste."""
    folder = ModelFolder.open(SHIPPED_FAST if method == "fast" else SHIPPED)
    manifest = folder.manifest
    if manifest.body:
        path, inner = folder.path, manifest.body.inner
    else:
        path = fetch_encoder(manifest.encoder, manifest.revision)
        inner = json.loads((path / "config.json").read_bytes())["intermediate_size"]
    subwords = Subwords(path)
    sentences = (
        VisibleWords.of(words, "fr").tokens for text in texts for words in bare_sentences(text, "fr")
    )
    sizes = (sum(map(len, subwords.framed(tokens))) for tokens in sentences if tokens)
    operations = sum(encoder_operations(size, manifest.layers, manifest.width, inner) for size in sizes)
    share = operations / len(texts) * rate_a_core / _best_rate()
    measured = f"{share:.0%} of {_best_rate() / 1e9:.0f} billion operations a second a core"
    return Row(f"`{method}` against the int8 limit, {genre}", measured, "60%", share >= 0.6)


@cache
def _best_rate() -> float:
    """One bare product on one core, with nothing to quantise and the weights packed beforehand."""
    chance, graph = np.random.default_rng(0), Graph({})
    weights = chance.integers(-64, 64, (_INPUTS, _OUTPUTS), np.int8)
    product = graph(
        "MatMulIntegerToFloat", graph.input("rows", np.uint8, 2), weights, 1.0, 1.0, np.uint8(128)
    )
    rows = {"rows": chance.integers(0, 256, (_ROWS, _INPUTS), np.uint8)}
    multiply = partial(open_session(graph.serialised([product]), 1).run, None, rows)
    return 2 * _ROWS * _INPUTS * _OUTPUTS / min(timeit.repeat(multiply, number=1, repeat=50))
