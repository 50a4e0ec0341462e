"""Writes the encoder, with its adapters merged, as an int8 graph."""

from collections.abc import Sequence

import numpy as np
from torch import nn

from rolecast_core.document import Lang
from rolecast_models.encoder import Encoder
from rolecast_models.graph import Graph, Value, sample_inputs

# They only show which channels run high, and that is much the same in any text.
_SAMPLES: dict[Lang, tuple[str, ...]] = {
    "fr": (
        "Le conseil municipal a voté hier soir un budget de 12 millions d' euros pour rénover les écoles .",
        "franchement je comprends pas pourquoi ils ont annulé le match , c' est n' importe quoi !",
        "Selon Claire Martin , qui dirige l' enquête , les habitants n' avaient jamais été prévenus .",
        "Tu viens demain ?",
    ),
    "en": (
        "The company said on Monday that it would close two factories and cut 300 jobs by next year .",
        "I really do n't know why they keep asking me about it , but thanks for your help !",
        "Who gave Peter the keys ?",
    ),
}


def int8_graph(encoder: Encoder, layers: Sequence[int]) -> bytes:
    """From the pieces' word embeddings, packed end to end, to their states after each of `layers`."""
    model = encoder.model
    samples = [(encoder.pieces(text.split()), lang) for lang, texts in _SAMPLES.items() for text in texts]
    graph = Graph(sample_inputs(model, lambda: [encoder([sample]) for sample in samples]))
    words, positions = graph.input("words", np.float32, 2), graph.input("positions", np.int64, 1)

    def added(state: Value, update: Value, norm: nn.LayerNorm) -> Value:
        return graph(
            "LayerNormalization", graph("Add", state, update), norm.weight, norm.bias, epsilon=norm.eps
        )

    embeddings = model.embeddings
    offsets = embeddings.position_embeddings.weight[embeddings.padding_idx + 1 :]
    placed = graph("Gather", offsets + embeddings.token_type_embeddings.weight[0], positions)
    states = [added(words, placed, embeddings.LayerNorm)]
    for layer in model.encoder.layer:
        state, heads, merging = states[-1], layer.attention.self, layer.attention.output
        rows = graph.linear(state, heads.query, heads.key, heads.value)
        [update] = graph.linear(
            graph.attention(rows, model.config.num_attention_heads, encoder.width), merging.dense
        )
        state = added(state, update, merging.LayerNorm)
        [inner] = graph.linear(state, layer.intermediate.dense)
        update = graph.linear_after_gelu(inner, layer.output.dense)
        states.append(added(state, update, layer.output.LayerNorm))
    return graph.serialised([states[layer] for layer in layers])
