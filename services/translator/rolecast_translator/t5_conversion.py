"""Writes a Flan-T5 model as two int8 graphs: one reads sentences, and one takes a step of decoding."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from rolecast_models.graph import Graph, Value, sample_inputs
from rolecast_translator.t5 import FARTHEST

# They only show which channels run high, and that is much the same in any text.
_SAMPLES = {
    "Le conseil municipal a voté hier soir un budget de 12 millions d'euros pour rénover les écoles.": (
        "The city council voted last night for a budget of 12 million euros to renovate the schools."
    ),
    "franchement je comprends pas pourquoi ils ont annulé le match, c'est n'importe quoi !": (
        "Frankly, I don't understand why they cancelled the match, it's nonsense!"
    ),
    "Selon Claire Martin, qui dirige l'enquête, les habitants n'avaient jamais été prévenus du danger.": (
        "According to Claire Martin, who leads the inquiry, residents had never been warned of the danger."
    ),
    "Si nous voulons protéger notre santé et nos emplois, il faut que l'État agisse maintenant.": (
        "If we want to protect our health and our jobs, the State must act now."
    ),
    "Tu viens manger chez moi demain ?": "Are you coming to eat at my place tomorrow?",
}


class Conversion:
    def __init__(self, source: Path, prompt: str) -> None:
        self._model = AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32).requires_grad_(False)
        self._heads: int = self._model.config.num_heads
        self._width: int = self._heads * self._model.config.d_kv
        tokenizer = AutoTokenizer.from_pretrained(source)
        pairs = [
            tokenizer(prompt + text, text_target=english, return_tensors="pt")
            for text, english in _SAMPLES.items()
        ]
        self._samples = sample_inputs(self._model, lambda: [self._model(**pair) for pair in pairs])

    def embeddings(self) -> bytes:
        return save({"words": self._model.shared.weight.half().numpy()})

    def reader(self) -> bytes:
        """From the tokens' embeddings, packed end to end, to each decoder layer's keys and values."""
        graph, stack = Graph(self._samples), self._model.encoder
        state = graph.input("words", np.float32, 2)
        bias = _position_bias(graph, stack, graph.input("distances", np.int64, 3))
        for block in stack.block:
            looking, feeding = block.layer
            heads = looking.SelfAttention
            rows = graph.linear(_normalised(graph, state, looking.layer_norm), heads.q, heads.k, heads.v)
            mixed = graph.attention(rows, self._heads, self._width, bias, scale=1.0)
            state = _fed(graph, graph("Add", state, *graph.linear(mixed, heads.o)), feeding)
        crossings = [block.layer[1].EncDecAttention for block in self._model.decoder.block]
        state = _normalised(graph, state, stack.final_layer_norm)
        return graph.serialised(
            graph.linear(state, *(side for each in crossings for side in (each.k, each.v)))
        )

    def step(self) -> bytes:
        """From the embedding of each unfinished sentence's last token to its next token.

        Attention runs over every seat, each with its own length, and updates the memories in place. Over the
        source it has nothing to add, so it adds a dummy, which `source_bias` hides.
        """
        graph, stack = Graph(self._samples), self._model.decoder
        state = graph.input("words", np.float32, 2)
        biases = {
            "target": _position_bias(graph, stack, graph.input("distances", np.int64, 3)),
            "source": graph.input("source_bias", np.float32, 4),
        }
        extents = {
            side: (graph.input(f"{side}_lengths", np.int32, 1), graph.input(f"{side}_room", np.int32, 0))
            for side in biases
        }
        updated: list[Value] = []

        def attended(side: str, depth: int, *rows: Value) -> Value:
            memories = [graph.input(f"{side}_{2 * depth + at}", np.float32, 4) for at in (0, 1)]
            updated.extend(f"{name}_after" for name in memories)
            mixed = graph(
                "GroupQueryAttention",
                *(*map(graph.padded, rows), *memories, *extents[side], "", "", "", biases[side]),
                also=tuple(updated[-2:]),
                num_heads=self._heads,
                kv_num_heads=self._heads,
                scale=1.0,
            )
            return graph.packed(mixed, self._width)

        for depth, block in enumerate(stack.block):
            looking, crossing, feeding = block.layer
            heads = looking.SelfAttention
            rows = graph.linear(_normalised(graph, state, looking.layer_norm), heads.q, heads.k, heads.v)
            state = graph("Add", state, *graph.linear(attended("target", depth, *rows), heads.o))
            heads = crossing.EncDecAttention
            [queries] = graph.linear(_normalised(graph, state, crossing.layer_norm), heads.q)
            mixed = attended("source", depth, queries, queries, queries)
            state = _fed(graph, graph("Add", state, *graph.linear(mixed, heads.o)), feeding)
        [scores] = graph.linear(_normalised(graph, state, stack.final_layer_norm), self._model.lm_head)
        return graph.serialised([graph("ArgMax", scores, axis=1, keepdims=0), *updated])


def _normalised(graph: Graph, state: Value, norm: Any) -> Value:
    return graph("SimplifiedLayerNormalization", state, norm.weight, epsilon=norm.variance_epsilon)


def _fed(graph: Graph, state: Value, layer: Any) -> Value:
    dense = layer.DenseReluDense
    gate, inner = graph.linear(_normalised(graph, state, layer.layer_norm), dense.wi_0, dense.wi_1)
    return graph("Add", state, *graph.linear(graph("Mul", graph("FastGelu", gate), inner), dense.wo))


def _position_bias(graph: Graph, stack: Any, distances: Value) -> Value:
    """[sentence, head, query, key], from how far each key is past its query."""
    both_ways: Tensor = stack.block[0].layer[0].SelfAttention.compute_bias(FARTHEST + 1, FARTHEST + 1)[0]
    # A negative distance counts from the end of the table.
    table = torch.cat([both_ways[:, 0], both_ways[:, -1, :-1]], dim=1)
    return graph("Transpose", graph("Gather", table, distances, axis=1), perm=[1, 0, 2, 3])
