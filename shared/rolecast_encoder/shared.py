"""One encoder for the parser, the labellers and the aligner, which share its weights and its pass."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from rolecast_core.document import Lang
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_encoder.adapters import attach_adapters, merge_adapters
from rolecast_encoder.encoder import WINDOW, Encoder, Pieces
from rolecast_encoder.folder import WEIGHTS, ModelFolder
from rolecast_encoder.hub import fetch_encoder
from rolecast_encoder.words import Reading

Heads = TypeVar("Heads", bound=nn.Module)
_Key = tuple[tuple[str, ...], Lang]

TOP = 0
"""The row of a sentence's vectors that the heads read. The aligner reads every row."""

_LAYERS = (-1, 6)
_BATCH_PIECES = 1024
_REMEMBERED_TOKENS = 12_000


class SharedEncoder:
    def __init__(self, settings: Settings) -> None:
        self.folder = ModelFolder.open(settings.model_dir)
        manifest = self.folder.manifest
        name = settings.encoder or manifest.encoder
        self.models = {"encoder": name, "labeller": manifest.name}
        self.device = prepare_device(settings)
        path = fetch_encoder(name, manifest.revision if name == manifest.encoder else None)
        try:
            self.encoder = Encoder(path, manifest.layers)
            self._weights = load_file(self.folder.path / WEIGHTS)
        except (OSError, ValueError, TypeError, SafetensorError) as error:
            raise ModelError(f"Cannot load {name} with {self.folder.path}: {error}") from error
        if self.encoder.fingerprint() != manifest.fingerprint:
            raise ModelError(
                f"The weights in {self.folder.path} were trained on {manifest.encoder}, not on {name}."
            )
        attach_adapters(self.encoder.model, manifest)
        merge_adapters(self.load(self.encoder, "encoder").model)
        self._lock = threading.Lock()
        self._remembered: OrderedDict[_Key, Tensor] = OrderedDict()

    def load(self, module: Heads, prefix: str) -> Heads:
        """Give a module every one of its trained weights."""
        for name, weight in module.named_parameters(prefix=prefix):
            if weight.requires_grad:
                stored = self._weights.get(name)
                if stored is None or stored.shape != weight.shape:
                    raise ModelError(f"The weights in {self.folder.path} do not fit their manifest: {name}.")
                weight.data.copy_(stored)
        return module.requires_grad_(False).eval().to(self.device)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One batch at a time: each already uses every core."""
        with self._lock, torch.inference_mode():
            yield

    def vectors(self, readings: Sequence[Reading]) -> list[Tensor]:
        """For each sentence, [layer, token, width]. Call it during a turn."""
        keys = [(reading.tokens, reading.lang) for reading in readings]
        self._remembered.update(
            self._encode([key for key in dict.fromkeys(keys) if key not in self._remembered])
        )
        for key in keys:
            self._remembered.move_to_end(key)
        found = [self._remembered[key] for key in keys]
        held = sum(len(tokens) for tokens, _ in self._remembered)
        while held > _REMEMBERED_TOKENS:
            (tokens, _), _ = self._remembered.popitem(last=False)
            held -= len(tokens)
        return found

    def _encode(self, sentences: Sequence[_Key]) -> dict[_Key, Tensor]:
        windows = [
            (pieces, (tokens, lang))
            for tokens, lang in sentences
            for pieces in _windows(self.encoder.pieces(tokens))
        ]
        inputs = [(pieces, lang) for pieces, (_, lang) in windows]
        encoded: dict[int, Tensor] = {}
        for group in _by_length([self.encoder.size(*each) for each in inputs]):
            vectors = self.encoder([inputs[at] for at in group], _LAYERS)
            encoded |= {at: vectors[:, row, : len(inputs[at][0])] for row, at in enumerate(group)}
        parts = {
            key: [torch.zeros(len(_LAYERS), 0, self.encoder.width, device=self.device)] for key in sentences
        }
        for at, (_, key) in enumerate(windows):
            parts[key].append(encoded[at])
        return {key: torch.cat(each, dim=1) for key, each in parts.items()}


def _by_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Groups of indices with like lengths, each within the batch's budget once padded."""
    group: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        is_full = lengths[at] * (len(group) + 1) > _BATCH_PIECES
        if group and (is_full or lengths[at] > 1.3 * lengths[group[0]] + 4):
            yield group
            group = []
        group.append(at)
    if group:
        yield group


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
