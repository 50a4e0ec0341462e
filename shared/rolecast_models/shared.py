"""One encoder for the parser, the labellers and the aligner, which share its weights and its pass."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load
from torch import Tensor, nn

from rolecast_core.document import Lang
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import Encoding
from rolecast_models.adapters import attach_adapters, merge_adapters
from rolecast_models.batches import by_length
from rolecast_models.cache import cached, stamp
from rolecast_models.folder import WEIGHTS, ModelFolder
from rolecast_models.hardware import model_threads, thread_count
from rolecast_models.hub import fetch_encoder
from rolecast_models.passes import LAYERS, FloatPass, Int8Pass, Pass, has_int8_pass
from rolecast_models.subwords import WINDOW, Pieces, Subwords
from rolecast_models.words import Reading

if TYPE_CHECKING:
    from rolecast_models.encoder import Encoder

Heads = TypeVar("Heads", bound=nn.Module)
_Key = tuple[tuple[str, ...], Lang]

_CONVERSION = 3
"""Raise it with any change to what is converted, so that older conversions are not used."""
_LENGTH_STEP = 16
_TURNS_AT_ONCE = 4


class SharedEncoder:
    def __init__(self, settings: Settings) -> None:
        self.folder = ModelFolder.open(settings.model_dir)
        manifest = self.folder.manifest
        self._name = settings.encoder or manifest.encoder
        self.models = {"encoder": self._name, "labeller": manifest.name}
        self.device = prepare_device(settings)
        self._cache_dir = settings.cache_dir
        self._path = fetch_encoder(self._name, manifest.revision if self._name == manifest.encoder else None)
        try:
            packed = (self.folder.path / WEIGHTS).read_bytes()
            self._weights = load(packed)
            layout = manifest.model_dump_json(exclude={"name", "calibration"})
            self._digest = hashlib.sha256(packed + layout.encode()).hexdigest()[:16]
            self.precision = choose_precision(settings, self.device, self._path)
            self._subwords = Subwords(self._path)
            self._pass = self._open_pass(model_threads(settings))
        except (OSError, ValueError, TypeError, SafetensorError) as error:
            raise ModelError(f"Cannot load {self._name} with {self.folder.path}: {error}") from error
        self._turns = threading.Semaphore(_TURNS_AT_ONCE)
        self._head_threads = max(thread_count(settings) // 4, 1) if self.precision == "int8" else None

    def _open_pass(self, threads: int) -> Pass:
        def convert() -> bytes:
            from rolecast_models.conversion import int8_graph

            return int8_graph(self._adapted(), LAYERS)

        if self.precision == "int8":
            return Int8Pass(self._path, self.converted("encoder", convert), threads)
        return FloatPass(self._adapted(), self.device, getattr(torch, self.precision))

    def _adapted(self) -> "Encoder":
        from rolecast_models.encoder import Encoder  # Importing transformers takes seconds.

        manifest = self.folder.manifest
        encoder = Encoder(self._path, manifest.layers, self._subwords)
        if encoder.fingerprint() != manifest.fingerprint:
            raise ModelError(
                f"The weights in {self.folder.path} were trained on {manifest.encoder}, not on {self._name}."
            )
        attach_adapters(encoder.model, manifest)
        merge_adapters(self._filled(encoder, "encoder").model)
        return encoder

    def converted(self, name: str, make: Callable[[], bytes], source: object = None) -> bytes:
        """Something made from this model and from `source`, which the cache keeps for later starts."""
        stamps = [stamp(file) for file in sorted(self._path.glob("*.safetensors"))]
        return cached(self._cache_dir, name, (_CONVERSION, self._digest, stamps, source), make)

    def load(self, module: Heads, prefix: str) -> Heads:
        """Give a module every one of its trained weights."""
        return self._filled(module, prefix).to(self.device)

    def _filled(self, module: Heads, prefix: str) -> Heads:
        for name, weight in module.named_parameters(prefix=prefix):
            if weight.requires_grad:
                stored = self._weights.get(name)
                if stored is None or stored.shape != weight.shape:
                    raise ModelError(f"The weights in {self.folder.path} do not fit their manifest: {name}.")
                weight.data.copy_(stored)
        return module.requires_grad_(False).eval()

    def embed(self, phrases: Sequence[str]) -> Tensor:
        return self._subwords.embed(phrases, self._pass.words)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """A few batches at a time: one's Python runs during another's arithmetic, and memory is bounded."""
        with self._turns, torch.inference_mode():
            # The heads are small, and torch's idle threads would spin on the cores of the int8 pass.
            usual = torch.get_num_threads()
            torch.set_num_threads(self._head_threads or usual)
            try:
                yield
            finally:
                torch.set_num_threads(usual)

    def encodings(self, readings: Sequence[Reading], known: Sequence[Encoding | None] = ()) -> list[Encoding]:
        """Each sentence's, which is made unless `known` has one that fits. Call it during a turn."""
        model, row_bytes = f"{self._digest}-{self.precision}", len(LAYERS) * self.folder.manifest.width * 2
        keys = [(reading.tokens, reading.lang) for reading in readings]
        found = {
            key: each
            for key, each in zip(keys, known, strict=False)
            if each and each.model == model and len(each.vectors) == len(key[0]) * row_bytes
        }
        made = self._encode([key for key in dict.fromkeys(keys) if key not in found])
        found |= {
            key: Encoding(model=model, vectors=vectors.numpy().tobytes()) for key, vectors in made.items()
        }
        return [found[key] for key in keys]

    def vectors(self, encoding: Encoding) -> Tensor:
        """[layer, token, width], in float16 on the CPU."""
        stored = np.frombuffer(encoding.vectors, np.float16).reshape(
            len(LAYERS), -1, self.folder.manifest.width
        )
        return torch.from_numpy(stored.copy())

    def head_inputs(self, encodings: Sequence[Encoding]) -> Tensor:
        """The last layer's vectors of every sentence's tokens, end to end."""
        return torch.cat([self.vectors(each)[0] for each in encodings]).to(self.device, torch.float32)

    def _encode(self, sentences: Sequence[_Key]) -> dict[_Key, Tensor]:
        windows = [
            (self._subwords.framed(pieces, lang), (tokens, lang))
            for tokens, lang in sentences
            for pieces in _windows(self._subwords.pieces(tokens))
        ]
        ids = [list(chain.from_iterable(pieces)) for pieces, _ in windows]
        encoded: dict[int, Tensor] = {}
        for length, group in by_length([len(each) for each in ids], _LENGTH_STEP, self._pass.batch_pieces):
            states = self._pass([ids[at] for at in group], length)
            encoded |= zip(group, _token_vectors(states, [windows[at][0] for at in group]), strict=True)
        nothing = torch.zeros(len(LAYERS), 0, self.folder.manifest.width, dtype=torch.float16)
        parts = {key: [nothing] for key in sentences}
        for at, (_, key) in enumerate(windows):
            parts[key].append(encoded[at])
        return {key: torch.cat(each, dim=1) for key, each in parts.items()}


def _token_vectors(states: Sequence[Tensor], sentences: Sequence[Pieces]) -> list[Tensor]:
    """A token is the mean of its pieces. The frame around each sentence is dropped."""
    starts = [0, *accumulate(len(token) for pieces in sentences for token in pieces)]
    rows = torch.arange(starts.pop(), device=states[0].device)
    offsets = torch.tensor(starts, device=rows.device)
    means = torch.stack([nn.functional.embedding_bag(rows, layer, offsets) for layer in states]).half().cpu()
    return [each[:, 1:-1] for each in means.split_with_sizes([len(pieces) for pieces in sentences], dim=1)]


def _windows(pieces: Pieces) -> Iterator[Pieces]:
    window: Pieces = []
    size = 0
    for token in pieces:
        if size + len(token) > WINDOW:
            yield window
            window, size = [], 0
        window.append(token)
        size += len(token)
    if window:
        yield window


def prepare_device(settings: Settings) -> torch.device:
    if settings.threads:
        torch.set_num_threads(settings.threads)
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise ModelError("ROLECAST_DEVICE is cuda, but torch finds no GPU.")
    return torch.device("cuda" if settings.device != "cpu" and torch.cuda.is_available() else "cpu")


def choose_precision(settings: Settings, device: torch.device, encoder: Path) -> str:
    """A CPU that has bfloat16 has faster int8 still. The int8 pass is for the CPU only."""
    if settings.precision not in ("auto", "int8"):
        return settings.precision
    if device.type == "cuda":
        return "float16" if torch.cuda.get_device_capability(device) >= (7, 0) else "float32"
    return "int8" if has_int8_pass(encoder) else "float32"
