"""Writes the encoder, with its adapters merged, as an int8 graph."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from rolecast_core.document import Lang
from rolecast_encoder.encoder import Encoder
from rolecast_runtime.graph import Floats, Graph, Value

_LOWEST_GELU = -0.17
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
    """From the pieces' word embeddings, packed end to end, to their states after each of `layers`.

    Only attention sees sentences: `slots` [sentence, place] holds each place's row, `mask` which places are
    real, and `places` each row's place, counted over all sentences.
    """
    model, graph = encoder.model, Graph()
    inputs = _sample_inputs(encoder)
    words, positions = graph.input("words", np.float32, 2), graph.input("positions", np.int64, 1)
    slots, mask = graph.input("slots", np.int64, 2), graph.input("mask", np.int32, 2)
    places = graph.input("places", np.int64, 1)

    def normalised(state: Value, norm: nn.LayerNorm) -> Value:
        return graph("LayerNormalization", state, _array(norm.weight), _array(norm.bias), epsilon=norm.eps)

    def added(state: Value, update: Value, bias: Floats, norm: nn.LayerNorm) -> Value:
        return normalised(graph("Add", graph("Add", update, bias), state), norm)

    embeddings = model.embeddings
    offsets = embeddings.position_embeddings.weight[embeddings.padding_idx + 1 :]
    table = _array(offsets + embeddings.token_type_embeddings.weight[0])
    states = [normalised(graph("Add", words, graph("Gather", table, positions)), embeddings.LayerNorm)]
    for layer in model.encoder.layer:
        state, heads = states[-1], layer.attention.self
        products, biases = _balanced(graph, state, [heads.query, heads.key, heads.value], inputs)
        padded = [graph("Gather", graph("Add", *each), slots) for each in zip(products, biases, strict=True)]
        mixed = graph("MultiHeadAttention", *padded, "", mask, num_heads=model.config.num_attention_heads)
        mixed = graph("Gather", graph("Reshape", mixed, [-1, encoder.width]), places)
        [update], [bias] = _balanced(graph, mixed, [layer.attention.output.dense], inputs)
        state = added(state, update, bias, layer.attention.output.LayerNorm)
        [inner], [bias] = _balanced(graph, state, [layer.intermediate.dense], inputs)
        inner_rows = graph.quantised(graph("BiasGelu", inner, bias), _LOWEST_GELU)
        update = graph.product(inner_rows, _array(layer.output.dense.weight))
        states.append(added(state, update, _array(layer.output.dense.bias), layer.output.LayerNorm))
    return graph.serialised([states[layer] for layer in layers])


def _balanced(
    graph: Graph, state: Value, linears: Sequence[nn.Linear], inputs: dict[nn.Module, list[Tensor]]
) -> tuple[list[Value], list[Floats]]:
    """Products of one state with several matrices, and the biases that are still to add.

    A few of XLM-R's channels are huge, and would leave the rest a handful of levels. So each channel is
    centred and scaled, and the biases and weights make up for it.
    """
    seen = torch.cat(inputs[linears[0]])
    mean = seen.mean(dim=0)
    reach = torch.cat([linear.weight for linear in linears]).square().mean(dim=0).sqrt()
    spread = (seen.std(dim=0).clamp(min=1e-3) / reach.clamp(min=1e-6)).sqrt()
    rows = graph.quantised(graph("Mul", graph("Sub", state, _array(mean)), _array(1 / spread)))
    products = [graph.product(rows, _array(linear.weight * spread)) for linear in linears]
    return products, [_array(linear(mean)) for linear in linears]


def _sample_inputs(encoder: Encoder) -> dict[nn.Module, list[Tensor]]:
    """What each matrix is given on the samples."""
    inputs: dict[nn.Module, list[Tensor]] = {}
    hooks = [
        module.register_forward_pre_hook(
            lambda linear, given: inputs.setdefault(linear, []).append(given[0][0])
        )
        for module in encoder.modules()
        if isinstance(module, nn.Linear)
    ]
    for lang, samples in _SAMPLES.items():
        for sample in samples:
            encoder([(encoder.pieces(sample.split()), lang)])
    for hook in hooks:
        hook.remove()
    return inputs


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().numpy()
