"""Greedy decoding of Flan-T5 in int8, with ONNX Runtime.

A fixed number of sentences are decoded together. When one ends, the next takes its seat, so the matrix
products stay large and a long translation holds up no other.
"""

import math
import mmap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from rolecast_models.batches import by_length, layout

Floats = NDArray[np.float32]

FARTHEST = 512
"""Tokens that are further apart count as this far."""

_LENGTH_STEP = 16
_READ_AT_ONCE = 400
_LONG_SOURCE = 96
_REMEMBERED = 5000
"""Over all seats. These all count tokens, and one takes 74 KB to remember in the base model."""
_MOST_SEATS = 48


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    head_width: int
    start: int
    end: int
    """The ids that a translation starts and ends with."""

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> "Shape":
        layers = config.get("num_decoder_layers") or config["num_layers"]
        start = config.get("decoder_start_token_id", 0)
        return cls(layers, config["num_heads"], config["d_kv"], start, config["eos_token_id"])


@dataclass
class _Sentence:
    source: list[int]
    limit: int
    target: list[int] = field(default_factory=list)


class Int8T5:
    def __init__(
        self, shape: Shape, words: NDArray[np.float16], reader: InferenceSession, step: InferenceSession
    ) -> None:
        self._shape, self._words, self._reader, self._step = shape, words, reader, step

    def __call__(self, sources: Sequence[list[int]], limits: Sequence[int]) -> list[list[int]]:
        sentences = [_Sentence(source, limit) for source, limit in zip(sources, limits, strict=True)]
        longest_first = sorted(sentences, key=lambda each: -len(each.source))
        # Every seat has room for the longest sentence, so the long ones sit apart.
        for _, alike in groupby(longest_first, key=lambda each: len(each.source) > _LONG_SOURCE):
            self._decode(list(alike))
        return [sentence.target for sentence in sentences]

    def _read(self, sentences: Sequence[_Sentence]) -> Iterator[tuple[_Sentence, list[Floats]]]:
        """Each sentence with its keys and values, [head, token, width] each, made as they are needed."""
        lengths = [len(each.source) for each in sentences]
        for length, group in by_length(lengths, _LENGTH_STEP, _READ_AT_ONCE):
            steps = np.arange(length)
            ids = [id_ for at in group for id_ in sentences[at].source]
            inputs = layout([lengths[at] for at in group], length) | {
                "words": self._words[ids].astype(np.float32),
                "distances": (steps - steps[:, None]).clip(-FARTHEST, FARTHEST)[None],
            }
            outputs = [
                each.reshape(len(each), self._shape.heads, -1).swapaxes(0, 1)
                for each in self._reader.run(None, inputs)
            ]
            start = 0
            for at in group:
                yield sentences[at], [each[:, start : start + lengths[at]] for each in outputs]
                start += lengths[at]

    def _decode(self, sentences: Sequence[_Sentence]) -> None:
        room = {
            "source": max(len(each.source) for each in sentences) + 1,
            "target": max(each.limit for each in sentences),
        }
        seats = min(len(sentences), max(_REMEMBERED // sum(room.values()), 1), _MOST_SEATS)
        shape, binding = self._shape, self._step.io_binding()
        memories = {
            side: _untouched(2 * shape.layers, seats, shape.heads, size, shape.head_width)
            for side, size in room.items()
        }
        for side, layers in memories.items():
            binding.bind_cpu_input(f"{side}_room", np.array(room[side], np.int32))
            for at, memory in enumerate(layers):
                place = "cpu", 0, np.float32, memory.shape, memory.ctypes.data
                binding.bind_input(f"{side}_{at}", *place)
                binding.bind_output(f"{side}_{at}_after", *place)
        chosen = np.zeros(seats, np.int64)
        arriving = self._read(sentences)
        seated: dict[int, _Sentence] = {}
        while True:
            free = [seat for seat in range(seats) if seat not in seated]
            for seat, (sentence, read) in zip(free, arriving, strict=False):
                seated[seat] = sentence
                for memory, rows in zip(memories["source"], read, strict=True):
                    memory[seat, :, : len(sentence.source)] = rows
            if not seated:
                return
            inputs = self._step_inputs(seated, seats, room)
            for name, value in inputs.items():
                binding.bind_cpu_input(name, value)
            binding.bind_output(
                self._step.get_outputs()[0].name, "cpu", 0, np.int64, [len(seated)], chosen.ctypes.data
            )
            self._step.run_with_iobinding(binding)
            for (seat, sentence), token in zip(list(seated.items()), chosen.tolist(), strict=False):
                sentence.target.append(token)
                if token == shape.end or len(sentence.target) == sentence.limit:
                    del seated[seat]

    def _step_inputs(
        self, seated: dict[int, _Sentence], seats: int, room: dict[str, int]
    ) -> dict[str, NDArray[Any]]:
        places = np.array(list(seated))
        slots = np.zeros((seats, 1), np.int64)
        slots[places, 0] = np.arange(len(places))
        sources, targets = lengths = np.zeros((2, seats), np.int32)
        lengths[:, places] = np.array([(len(each.source), len(each.target)) for each in seated.values()]).T
        last = [each.target[-1] if each.target else self._shape.start for each in seated.values()]
        hidden = np.arange(room["source"]) == sources[:, None, None, None]
        return {
            "words": self._words[last].astype(np.float32),
            "slots": slots,
            "places": places,
            "source_lengths": sources,
            "target_lengths": targets,
            "source_bias": hidden * np.float32(-1e30),
            "distances": (np.arange(room["target"]) - targets[:, None, None]).clip(-FARTHEST, 0),
        }


def _untouched(*shape: int) -> Floats:
    """Zeros that take memory only where they are written. Most of a seat's room never is."""
    pages = mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.float32).reshape(shape)
