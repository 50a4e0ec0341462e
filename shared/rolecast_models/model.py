"""A model ready to label. The parser, the labellers and the aligner share its weights and its pass."""

import hashlib
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice
from pathlib import Path

import numpy as np

from rolecast_core.errors import ModelError
from rolecast_core.rolesets import ROLESETS_FILE
from rolecast_core.settings import Settings
from rolecast_core.stages import Encoding
from rolecast_models.cache import cached_folder, hold, stamp
from rolecast_models.engine import Engine, OnnxEngine
from rolecast_models.feeds import CLIP, Array, Pieces, VisibleWords, by_length, encoder_feed, word_columns
from rolecast_models.folder import WEIGHTS, ModelFolder
from rolecast_models.hardware import choose_device, model_threads, thread_count
from rolecast_models.hub import fetch_encoder
from rolecast_models.subwords import Subwords

_CONVERSION = 4
"""Raise it with any change to what is converted, so that older conversions are not used."""
_LENGTH_STEP = 16
_STEP = np.float32(CLIP / 127)


class Model:
    def __init__(self, folder: ModelFolder, settings: Settings) -> None:
        self.folder, self.manifest = folder, folder.manifest
        self.models = {"labeller": self.manifest.name}
        self.turn = threading.Semaphore(max(thread_count(settings), 4))
        """A few batches at a time: one's Python runs during another's arithmetic, and memory is bounded."""
        if self.manifest.body:
            self._path, self.precision, self._digest = folder.path, "int8", self.manifest.name
            self.engine: Engine = OnnxEngine(folder.path, threads=1)
            return
        name, device = settings.encoder or self.manifest.encoder, choose_device(settings)
        self.models = {"encoder": name, **self.models}
        self._path = fetch_encoder(name, self.manifest.revision if name == self.manifest.encoder else None)
        by_device = "float16" if device == "cuda" else "int8"
        self.precision = by_device if settings.precision in ("auto", "int8") else settings.precision
        try:
            shape = self.manifest.model_dump_json(exclude={"name", "calibration"}).encode()
            self._digest = hashlib.sha256((folder.path / WEIGHTS).read_bytes() + shape).hexdigest()[:16]
            self.engine = self._open_engine(settings, device)
        except (OSError, ValueError) as error:
            raise ModelError(f"Cannot load {name} with {folder.path}: {error}") from error

    def _open_engine(self, settings: Settings, device: str) -> Engine:
        def write_graphs(graphs: Path) -> None:
            from rolecast_models.networks.conversion import convert
            from rolecast_models.networks.whole import load_network

            convert(load_network(self.folder, self._path), Subwords(self._path), graphs)

        if self.precision != "int8":
            from rolecast_models.networks.engine import TorchEngine

            return TorchEngine(self.folder, self._path, device, self.precision, thread_count(settings))
        inventory = hashlib.sha256(ROLESETS_FILE.read_bytes()).digest()
        key = _CONVERSION, self._digest, stamp(self._path / "model.safetensors"), inventory
        graphs = hold(cached_folder(settings.cache_dir, "labeller", key, write_graphs))
        return OnnxEngine(graphs, model_threads(settings))

    @cached_property
    def _subwords(self) -> Subwords:
        return Subwords(self._path)

    def encodings(
        self, sentences: Sequence[VisibleWords], known: Sequence[Encoding | None] = (), inner: bool = False
    ) -> list[Encoding]:
        """Each sentence's, which is made unless `known` has one that fits."""
        model = f"{self._digest}-{self.precision}"
        keys = [(each.tokens, each.lang) for each in sentences]
        found = {
            key: each
            for key, each in zip(keys, known, strict=False)
            if each and each.model == model and len(each.vectors) == len(key[0]) * self.manifest.width
            if not inner or len(each.inner) == len(each.vectors)
        }
        missing = {
            (tokens, lang): self._subwords.windows(tokens, self.manifest.lead_in_of(lang))
            for tokens, lang in dict.fromkeys(keys)
            if (tokens, lang) not in found
        }
        layers = self._encode([*chain.from_iterable(missing.values())], inner)
        for key, windows in missing.items():
            last, middle = (b"".join(islice(layer, len(windows))) for layer in layers)
            found[key] = Encoding(model=model, vectors=last, inner=middle)
        return [found[key] for key in keys]

    def _encode(self, windows: Sequence[Pieces], inner: bool) -> list[Iterator[bytes]]:
        """Each window's vectors after the last layer, then after the inner one."""
        layers = [[b""] * len(windows) for _ in range(2)]
        engine, sizes = self.engine, [sum(map(len, each)) for each in windows]
        for length, group in by_length(sizes, _LENGTH_STEP, engine.batch_pieces):
            fill = engine.batch_pieces // length if engine.fills_batches else 0
            feed = encoder_feed([windows[at] for at in group], length, fill)
            starts = [0, *accumulate(len(windows[at]) - 2 for at in group)]
            for layer, vectors in enumerate(engine.run("encoder.forward", *feed)[: 1 + inner]):
                levels = np.rint(vectors / _STEP).astype(np.int8)
                for at, start, end in zip(group, starts, starts[1:], strict=False):
                    layers[layer][at] = levels[start:end].tobytes()
        return [*map(iter, layers)]

    def vectors(self, *stored: bytes) -> Array:
        """[token, width], end to end."""
        return np.frombuffer(b"".join(stored), np.int8).reshape(-1, self.manifest.width) * _STEP

    def head_inputs(
        self, sentences: Sequence[VisibleWords], encodings: Sequence[Encoding]
    ) -> tuple[Array, Array]:
        """What every head reads first: the tokens' vectors, and which words they make."""
        tokens = self.vectors(*(each.vectors for each in encodings))
        return tokens, word_columns(sentences, self.manifest.languages)
