"""Greedy decoding of Marian and T5 models, with ONNX Runtime. A beam would multiply the cost.

A fixed number of sentences are decoded together. When one ends, the next takes its slot, so the matrix
products stay large and a long translation holds up no other.
"""

import math
import mmap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

import numpy as np
from onnxruntime import InferenceSession
from safetensors.numpy import load

from rolecast_models.feeds import Array, by_length, layout
from rolecast_translator.models import TranslationModel
from rolecast_translator.session import FARTHEST, open_session

_LENGTH_STEP = 16
_READ_AT_ONCE = 400
_LONG_SOURCE = 96
_REMEMBERED = 5000
"""Over all slots. These all count tokens, and one takes 74 KB to remember in the base model."""
_MOST_SLOTS = 48


@dataclass
class _Sentence:
    source: list[int]
    limit: int
    target: list[int] = field(default_factory=list)


class Decoder:
    def __init__(self, model: TranslationModel, is_int8: bool, threads: int) -> None:
        @cache
        def conversion() -> object:
            from rolecast_translator.conversion import Conversion  # Its libraries take seconds to import.

            return Conversion(model.path, model.prompt(), is_int8)

        def part(name: str) -> bytes:
            kept_as = name if is_int8 else f"{name}-float32"
            return model.converted(kept_as, lambda: getattr(conversion(), name)())

        self._words = load(part("embeddings"))["words"]
        self._reader, self._step = (open_session(part(name), threads) for name in ("reader", "step"))
        conversion.cache_clear()
        config = model.config
        self._heads: int = config.get("num_heads") or config["decoder_attention_heads"]
        self._head_width: int = config.get("d_kv") or config["d_model"] // self._heads
        self._start, self._end = config.get("decoder_start_token_id", 0), config.get("eos_token_id", 0)

    def __call__(self, sources: Sequence[list[int]], limits: Sequence[int]) -> list[list[int]]:
        """From sources, and the most tokens for each one's translation, to the translations."""
        sentences = [_Sentence(source, limit) for source, limit in zip(sources, limits, strict=True)]
        longest_first = sorted(sentences, key=lambda each: -len(each.source))
        # Every slot has room for the longest sentence, so the long ones go apart.
        for _, alike in groupby(longest_first, key=lambda each: len(each.source) > _LONG_SOURCE):
            self._decode(list(alike))
        return [sentence.target for sentence in sentences]

    def _read(self, sentences: Sequence[_Sentence]) -> Iterator[tuple[_Sentence, list[Array]]]:
        """Each sentence with its keys and values, [head, token, width] each, made as they are needed."""
        lengths = [len(each.source) for each in sentences]
        for length, group in by_length(lengths, _LENGTH_STEP, _READ_AT_ONCE):
            steps = np.arange(length)
            ids = [id_ for at in group for id_ in sentences[at].source]
            slots, mask, places = layout([lengths[at] for at in group], length)
            inputs = {
                "slots": slots,
                "mask": mask.astype(np.int32),
                "places": places,
                "words": self._words[ids].astype(np.float32),
                "distances": (steps - steps[:, None]).clip(-FARTHEST, FARTHEST)[None],
                "positions": np.concatenate([steps[: lengths[at]] for at in group]),
            }
            outputs = [
                each.reshape(len(each), self._heads, -1).swapaxes(0, 1)
                for each in self._reader.run(None, _wanted(self._reader, inputs))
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
        slots = min(len(sentences), max(_REMEMBERED // sum(room.values()), 1), _MOST_SLOTS)
        binding = self._step.io_binding()
        memories = {
            side: _untouched(len(self._reader.get_outputs()), slots, self._heads, size, self._head_width)
            for side, size in room.items()
        }
        for side, layers in memories.items():
            binding.bind_cpu_input(f"{side}_room", np.array(room[side], np.int32))
            for at, memory in enumerate(layers):
                place = "cpu", 0, np.float32, memory.shape, memory.ctypes.data
                binding.bind_input(f"{side}_{at}", *place)
                binding.bind_output(f"{side}_{at}_after", *place)
        chosen, tokens_name = np.zeros(slots, np.int64), self._step.get_outputs()[0].name
        arriving = self._read(sentences)
        active: dict[int, _Sentence] = {}
        while True:
            free = [slot for slot in range(slots) if slot not in active]
            for slot, (sentence, read) in zip(free, arriving, strict=False):
                active[slot] = sentence
                for memory, rows in zip(memories["source"], read, strict=True):
                    memory[slot, :, : len(sentence.source)] = rows
            if not active:
                return
            inputs = self._step_inputs(active, slots, room)
            for name, value in _wanted(self._step, inputs).items():
                binding.bind_cpu_input(name, value)
            binding.bind_output(tokens_name, "cpu", 0, np.int64, [len(active)], chosen.ctypes.data)
            self._step.run_with_iobinding(binding)
            for (slot, sentence), token in zip(list(active.items()), chosen.tolist(), strict=False):
                sentence.target.append(token)
                if token == self._end or len(sentence.target) == sentence.limit:
                    del active[slot]

    def _step_inputs(
        self, active: dict[int, _Sentence], slots: int, room: dict[str, int]
    ) -> dict[str, Array]:
        places = np.array(list(active))
        rows = np.zeros((slots, 1), np.int64)
        rows[places, 0] = np.arange(len(places))
        sources, targets = lengths = np.zeros((2, slots), np.int32)
        lengths[:, places] = np.array([(len(each.source), len(each.target)) for each in active.values()]).T
        last = [each.target[-1] if each.target else self._start for each in active.values()]
        hidden = np.arange(room["source"]) == sources[:, None, None, None]
        return {
            "words": self._words[last].astype(np.float32),
            "slots": rows,
            "places": places,
            "positions": targets[places].astype(np.int64),
            "source_lengths": sources,
            "target_lengths": targets,
            "source_bias": hidden * np.float32(-1e30),
            "distances": (np.arange(room["target"]) - targets[:, None, None]).clip(-FARTHEST, 0),
        }


def _wanted(session: InferenceSession, inputs: dict[str, Array]) -> dict[str, Array]:
    """T5 reads distances, and Marian positions."""
    names = {each.name for each in session.get_inputs()}
    return {name: value for name, value in inputs.items() if name in names}


def _untouched(*shape: int) -> Array:
    """Zeros that take memory only where they are written. Most of a slot's room never is."""
    pages = mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, np.float32).reshape(shape)
