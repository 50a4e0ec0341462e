"""Writes a network as int8 graphs, which run without torch."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from rolecast_models.feeds import encoder_feed, layout
from rolecast_models.networks.int8 import Int8Embedding, Int8Linears, recorded_inputs
from rolecast_models.networks.layers import Linears
from rolecast_models.networks.whole import Network
from rolecast_models.subwords import Subwords

# They only show which channels run high, and that is much the same in any text.
_SAMPLES = (
    "Le conseil municipal a voté hier soir un budget de 12 millions d' euros pour rénover les écoles .",
    "franchement je comprends pas pourquoi ils ont annulé le match , c' est n' importe quoi !",
    "Selon Claire Martin , qui dirige l' enquête , les habitants n' avaient jamais été prévenus .",
    "Tu viens demain ?",
    "The company said on Monday that it would close two factories and cut 300 jobs by next year .",
    "I really do n't know why they keep asking me about it , but thanks for your help !",
    "Who gave Peter the keys ?",
)
_WORTH_ROUNDING = 20_000
"""Weights. A smaller matrix stays in float32."""


@torch.no_grad()
def convert(network: Network, subwords: Subwords, folder: Path) -> None:
    """It uses up the network."""
    for prefix in network.manifest.role_prefixes:
        np.save(folder / f"{prefix}.npy", network.roleset_table(prefix))
    with recorded_inputs(network.encoder) as seen:
        examples = _examples(network, subwords)
    _round(network, {} if network.manifest.body else seen)
    network.encoder.pieces = Int8Embedding(network.encoder.get_parameter("pieces.weight"))
    for graph, inputs in examples.items():
        _export(network, graph, inputs, folder / f"{graph}.onnx")


def _examples(network: Network, subwords: Subwords) -> dict[str, tuple[Tensor, ...]]:
    """Inputs for each graph."""
    examples: dict[str, tuple[Tensor, ...]] = {}

    def run(graph: str, *inputs: Any) -> tuple[Tensor, ...]:
        examples[graph] = tuple(map(torch.as_tensor, inputs))
        return network.part(graph)(*examples[graph])

    sentences = [text.split() for text in _SAMPLES]
    tokens = run("encoder.forward", *encoder_feed([subwords.framed(each) for each in sentences]))[0]
    lengths = [len(each) for each in sentences]
    slots, mask, places = layout(lengths)
    zeros = np.zeros(len(tokens), np.int64)
    words = np.stack([np.arange(len(tokens)), zeros, zeros])
    run("syntax.contractions", tokens)
    run("syntax.relations", *run("syntax.analyse", tokens, words, slots, mask)[3:], zeros)
    for prefix in network.manifest.role_prefixes:
        _, queries, rows, as_word = run(f"{prefix}.predicates", tokens, words)
        evokers = torch.cat([rows, queries], dim=1)[: len(lengths)]
        run(f"{prefix}.arguments", as_word, slots, lengths, zeros[: len(lengths)], evokers)
    if network.manifest.discourse:
        run("discourse.read", tokens, words, zeros, slots, mask, places)
    return examples


def _round(parent: nn.Module, seen: dict[nn.Module, Tensor]) -> None:
    """The tagger's last layer reads padded frames, not rows, and stays as it is."""
    for name, module in parent.named_children():
        is_large = isinstance(module, nn.Linear) and module.weight.numel() >= _WORTH_ROUNDING
        if isinstance(module, Linears) or (is_large and name != "tags"):
            linears: Any = list(module) if isinstance(module, Linears) else [module]
            after_gelu = name == "narrow"
            setattr(parent, name, Int8Linears(linears, None if after_gelu else seen.get(module), after_gelu))
        elif name != "rolesets":
            _round(module, seen)


class _Part(nn.Module):
    def __init__(self, owner: nn.Module, method: Callable[..., tuple[Tensor, ...]]) -> None:
        super().__init__()
        self.owner, self.method = owner, method

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.method(*inputs)


def _export(network: Network, graph: str, inputs: tuple[Tensor, ...], path: Path) -> None:
    part = _Part(network.get_submodule(graph.partition(".")[0]), network.part(graph)).eval()
    ranks = {f"input{at}": each.dim() for at, each in enumerate(inputs)}
    sizes = {name: {axis: f"{name}_{axis}" for axis in range(rank)} for name, rank in ranks.items()}
    written: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # Tracing takes a second, where the newer exporter takes a minute and fixes an LSTM's length.
        torch.onnx.export(
            part, inputs, written, input_names=[*sizes], dynamic_axes=sizes, opset_version=20, dynamo=False
        )
    model = onnx.load_from_string(written.getvalue())
    path.with_suffix(".weights").unlink(missing_ok=True)
    # Weights in a file of their own are mapped, not copied, and processes share them.
    onnx.save(model, path, save_as_external_data=True, location=f"{graph}.weights")
    for weights in path.parent.glob(f"{graph}.weights"):
        weights.chmod(path.stat().st_mode)
