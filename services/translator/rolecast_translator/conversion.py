"""Writes a Marian or T5 model as two graphs: one reads sentences, and one takes a step of decoding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, logging

from rolecast_models.networks.int8 import recorded_inputs
from rolecast_translator.graph import Graph, Value
from rolecast_translator.session import FARTHEST

logging.set_verbosity_error()  # type: ignore[no-untyped-call]
logging.disable_progress_bar()  # type: ignore[no-untyped-call]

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
_ACTIVATIONS = {
    "relu": "Relu",
    "gelu": "Gelu",
    "gelu_new": "FastGelu",
    "swish": "QuickGelu",
    "silu": "QuickGelu",
}


def described_tokenizer(source: Path) -> bytes:
    return str(AutoTokenizer.from_pretrained(source).backend_tokenizer.to_str()).encode()


class _Sublayer(NamedTuple):
    inputs: list[nn.Linear]
    """Queries, keys and values; or a feed-forward layer's one matrix, or two where it is gated."""
    output: nn.Linear
    norm: Any


def _t5_layers(stack: Any) -> list[list[_Sublayer]]:
    def sublayer(layer: Any) -> _Sublayer:
        *inputs, output = (module for module in layer.modules() if isinstance(module, nn.Linear))
        return _Sublayer(inputs, output, layer.layer_norm)

    return [[sublayer(layer) for layer in block.layer] for block in stack.block]


def _marian_layers(stack: Any) -> list[list[_Sublayer]]:
    def attention(layer: Any, name: str) -> _Sublayer:
        heads, norm = getattr(layer, name), getattr(layer, f"{name}_layer_norm")
        return _Sublayer([heads.q_proj, heads.k_proj, heads.v_proj], heads.out_proj, norm)

    return [
        [
            *(attention(layer, name) for name in ("self_attn", "encoder_attn") if hasattr(layer, name)),
            _Sublayer([layer.fc1], layer.fc2, layer.final_layer_norm),
        ]
        for layer in stack.layers
    ]


class Conversion:
    """T5 normalises before each sublayer and biases attention by distance. Marian normalises after each,
    and adds positions to the words. They are otherwise one network.
    """

    def __init__(self, source: Path, prompt: str, is_int8: bool) -> None:
        self._model = AutoModelForSeq2SeqLM.from_pretrained(source, dtype=torch.float32).requires_grad_(False)
        config = self._model.config
        self._is_marian = config.model_type == "marian"
        self._layers = _marian_layers if self._is_marian else _t5_layers
        activation = config.activation_function if self._is_marian else config.dense_act_fn
        self._activation = _ACTIVATIONS[activation]
        self._heads: int = config.num_attention_heads
        self._width: int = config.d_model if self._is_marian else self._heads * config.d_kv
        self._scale = (self._width / self._heads) ** -0.5 if self._is_marian else 1.0
        tokenizer = AutoTokenizer.from_pretrained(source)
        with recorded_inputs(self._model) as seen:
            for text, english in _SAMPLES.items() if is_int8 else ():
                self._model(**tokenizer(prompt.format(text), text_target=english, return_tensors="pt"))
        self._samples = seen if is_int8 else None

    def embeddings(self) -> bytes:
        words = self._model.get_input_embeddings().weight
        return save({"words": (words if self._samples is None else words.half()).numpy()})

    def reader(self) -> bytes:
        """From the tokens' embeddings, packed end to end, to each decoder layer's keys and values."""
        graph, stack = Graph(self._samples), self._model.get_encoder()
        state, bias = self._start(graph, stack)
        mask = graph.input("mask", np.int32, 2)

        def attended(inputs: list[nn.Linear], rows: Value) -> Value:
            padded = map(graph.padded, graph.linear(rows, *inputs))
            mixed = graph(
                "MultiHeadAttention", *padded, "", mask, bias, num_heads=self._heads, scale=self._scale
            )
            return graph.packed(mixed, self._width)

        for attention, feed_forward in self._layers(stack):
            state = self._residual(graph, state, attention, attended)
            state = self._residual(graph, state, feed_forward, partial(self._activated, graph))
        decoder = self._layers(self._model.get_decoder())
        memories = (side for _, cross, _ in decoder for side in cross.inputs[1:])
        return graph.serialised(graph.linear(self._end(graph, stack, state), *memories))

    def step(self) -> bytes:
        """From the embedding of each unfinished sentence's last token to its next token.

        Attention runs over every slot, each with its own length, and updates the memories in place. Over the
        source it has nothing to add, so it adds a dummy, which `source_bias` hides.
        """
        graph, stack = Graph(self._samples), self._model.get_decoder()
        state, bias = self._start(graph, stack)
        biases = {"target": bias, "source": graph.input("source_bias", np.float32, 4)}
        updated: list[Value] = []

        def attended(side: str, depth: int, inputs: list[nn.Linear], rows: Value) -> Value:
            projected = graph.linear(rows, *inputs) if side == "target" else 3 * graph.linear(rows, inputs[0])
            memories = [graph.input(f"{side}_{2 * depth + at}", np.float32, 4) for at in (0, 1)]
            extent = graph.input(f"{side}_lengths", np.int32, 1), graph.input(f"{side}_room", np.int32, 0)
            updated.extend(f"{name}_after" for name in memories)
            mixed = graph(
                "GroupQueryAttention",
                *(*map(graph.padded, projected), *memories, *extent, "", "", "", biases[side]),
                also=tuple(updated[-2:]),
                num_heads=self._heads,
                kv_num_heads=self._heads,
                scale=self._scale,
            )
            return graph.packed(mixed, self._width)

        for depth, (attention, cross, feed_forward) in enumerate(self._layers(stack)):
            state = self._residual(graph, state, attention, partial(attended, "target", depth))
            state = self._residual(graph, state, cross, partial(attended, "source", depth))
            state = self._residual(graph, state, feed_forward, partial(self._activated, graph))
        [scores] = graph.linear(self._end(graph, stack, state), self._model.lm_head)
        if self._is_marian:
            prior = self._model.final_logits_bias[0].clone()
            prior[self._model.config.pad_token_id] = -1e30
            scores = graph("Add", scores, prior)
        return graph.serialised([graph("ArgMax", scores, axis=1, keepdims=0), *updated])

    def _start(self, graph: Graph, stack: Any) -> tuple[Value, Value]:
        """The first layer's input, and the bias of self-attention."""
        words = graph.input("words", np.float32, 2)
        if not self._is_marian:
            return words, _position_bias(graph, stack, graph.input("distances", np.int64, 3))
        positions = graph("Gather", stack.embed_positions.weight, graph.input("positions", np.int64, 1))
        return graph("Add", graph("Mul", words, stack.embed_scale), positions), ""

    def _end(self, graph: Graph, stack: Any, state: Value) -> Value:
        return state if self._is_marian else _scaled(graph, state, stack.final_layer_norm)

    def _residual(
        self, graph: Graph, state: Value, layer: _Sublayer, inner: Callable[[list[nn.Linear], Value], Value]
    ) -> Value:
        rows = state if self._is_marian else _scaled(graph, state, layer.norm)
        state = graph("Add", state, *graph.linear(inner(layer.inputs, rows), layer.output))
        if not self._is_marian:
            return state
        return graph("LayerNormalization", state, layer.norm.weight, layer.norm.bias, epsilon=layer.norm.eps)

    def _activated(self, graph: Graph, inputs: list[nn.Linear], rows: Value) -> Value:
        gate, *gated = graph.linear(rows, *inputs)
        # QuickGelu is x·sigmoid(alpha·x).
        options: dict[str, Any] = {"alpha": 1.0} if self._activation == "QuickGelu" else {}
        activated = graph(self._activation, gate, **options)
        return graph("Mul", activated, *gated) if gated else activated


def _scaled(graph: Graph, state: Value, norm: Any) -> Value:
    return graph("SimplifiedLayerNormalization", state, norm.weight, epsilon=norm.variance_epsilon)


def _position_bias(graph: Graph, stack: Any, distances: Value) -> Value:
    """[sentence, head, query, key], from how far each key is past its query."""
    biases: Tensor = stack.block[0].layer[0].SelfAttention.compute_bias(FARTHEST + 1, FARTHEST + 1)[0]
    # A negative distance counts from the end of the table.
    table = torch.cat([biases[:, 0], biases[:, -1, :-1]], dim=1)
    return graph("Transpose", graph("Gather", table, distances, axis=1), perm=[1, 0, 2, 3])
