"""The two ways to run the encoder for labelling. In neither does a sentence's result depend on its batch."""

import json
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
import torch
from torch import Tensor

from rolecast_models.batches import layout
from rolecast_models.session import open_session

if TYPE_CHECKING:
    from rolecast_models.encoder import Encoder

LAYERS = (-1, 6)
"""The layers whose states are read."""

_PRETRAINED = "model.safetensors"
_STORED_TYPES = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}
_CPU_BATCH_PIECES = 512
_GPU_BATCH_PIECES = 2048


class Pass(Protocol):
    batch_pieces: int

    def words(self, ids: Sequence[int]) -> Tensor:
        """The pieces' embeddings, out of context."""

    def __call__(self, sentences: Sequence[list[int]], length: int) -> list[Tensor]:
        """For each of `LAYERS`, the states of all the pieces, end to end. Attention spans `length` places."""


def has_int8_pass(path: Path) -> bool:
    config = json.loads((path / "config.json").read_bytes())
    is_roberta = config.get("model_type") in ("xlm-roberta", "roberta", "camembert")
    return is_roberta and config.get("hidden_act") == "gelu" and (path / _PRETRAINED).exists()


class Int8Pass:
    """On the CPU, with ONNX Runtime. Only attention is padded."""

    batch_pieces = _CPU_BATCH_PIECES

    def __init__(self, path: Path, graph: bytes, threads: int) -> None:
        self._session = open_session(graph, threads)
        self._file = (path / _PRETRAINED).open("rb", buffering=0)
        weakref.finalize(self, self._file.close)
        self._reading = threading.Lock()
        header = json.loads(self._file.read(int.from_bytes(self._file.read(8), "little")))
        entry = next(entry for name, entry in header.items() if name.endswith("word_embeddings.weight"))
        self._start = self._file.tell() + entry["data_offsets"][0]
        self._type = _STORED_TYPES[entry["dtype"]]
        self._row_bytes = entry["shape"][1] * self._type.itemsize

    def words(self, ids: Sequence[int]) -> Tensor:
        """Read from the file, so that the system's cache holds the only copy for every process."""
        rows = np.empty((len(ids), self._row_bytes), np.uint8)
        with self._reading:
            for id_, row in zip(ids, rows, strict=True):
                self._file.seek(self._start + id_ * self._row_bytes)
                self._file.readinto(row)
        return torch.from_numpy(rows).view(self._type).float()

    def __call__(self, sentences: Sequence[list[int]], length: int) -> list[Tensor]:
        inputs = layout([len(ids) for ids in sentences], length)
        inputs["words"] = self.words([id_ for ids in sentences for id_ in ids]).numpy()
        inputs["positions"] = inputs["places"] % length
        return [torch.from_numpy(states) for states in self._session.run(None, inputs)]


class FloatPass:
    """With torch, on any device."""

    def __init__(self, encoder: "Encoder", device: torch.device, dtype: torch.dtype) -> None:
        self._words: Tensor = encoder.model.get_input_embeddings().weight
        encoder.model.set_input_embeddings(None)
        self._model = encoder.model.to(device, dtype)
        # Kernels are chosen by shape, and their rounding can be enough to change a label. So a
        # GPU's batches are filled to one shape for each length, and a CPU takes one sentence at a time.
        self.batch_pieces = _GPU_BATCH_PIECES if device.type == "cuda" else 0

    def words(self, ids: Sequence[int]) -> Tensor:
        return self._words[list(ids)]

    def __call__(self, sentences: Sequence[list[int]], length: int) -> list[Tensor]:
        device, dtype = self._model.device, self._model.dtype
        spare = max(self.batch_pieces // length - len(sentences), 0)
        lengths = torch.tensor([*map(len, sentences), *[0] * spare], device=device)
        places = torch.arange(length, device=device)
        mask = places < lengths[:, None]
        words = self.words([id_ for ids in sentences for id_ in ids]).to(device, dtype)
        padded = words.new_zeros(*mask.shape, words.shape[1]).index_put_((mask,), words)
        # A mask that is given whole is never dropped for a batch that happens to need none.
        attended = (mask | (places == 0))[:, None, None, :].expand(-1, 1, length, -1)
        states = self._model(inputs_embeds=padded, attention_mask=attended, output_hidden_states=True)
        return [states.hidden_states[layer][mask].float() for layer in LAYERS]
