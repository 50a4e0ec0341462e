"""Layers that convert to int8 operators of ONNX Runtime.

Weights have a scale for each output channel, and activations one for each row. Integer products are exact,
so a row's result does not depend on the other rows, as it would with one scale for the whole batch.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from rolecast_models.networks.layers import Linears

_GELU_ZERO, _LOWEST_GELU = 16, -0.17
"""A GELU is hardly ever negative, so nearly all of a byte's levels can go to the positive side."""


@contextmanager
def recorded_inputs(model: nn.Module) -> Iterator[dict[nn.Module, Tensor]]:
    """The rows that each of the model's linear layers is given meanwhile."""
    seen: dict[nn.Module, Tensor] = {}

    def record(linear: nn.Module, given: tuple[Tensor, ...]) -> None:
        seen[linear] = torch.cat([seen.get(linear, torch.empty(0)), given[0].flatten(0, -2)])

    with ExitStack() as hooks:
        for module in model.modules():
            if isinstance(module, nn.Linear | Linears):
                hooks.enter_context(module.register_forward_pre_hook(record))
        yield seen


def mean_and_spread(seen: Tensor, linears: Sequence[nn.Linear]) -> tuple[Tensor, Tensor]:
    """A few of a transformer's channels are huge, and would leave the rest a handful of levels. So each
    channel is centred and scaled by the rows that were `seen`, and the biases and weights make up for it.
    """
    deviation = seen.std(dim=0)
    reach = torch.cat([linear.weight for linear in linears]).square().mean(dim=0).sqrt()
    return seen.mean(dim=0), ((deviation + deviation.mean() / 4) / reach.clamp(min=1e-6)).sqrt()


def levels_and_scales(weight: Tensor) -> tuple[Tensor, Tensor]:
    """AVX2 adds two neighbouring products of a byte and a weight in 16 bits. The scales keep the two
    weights' sum within 128, so that this never saturates and every CPU gets the exact product.
    """
    pairs = (weight[:, ::2] + weight[:, 1::2]).abs().amax(dim=1)
    scales = weight.abs().amax(dim=1).maximum(pairs).clamp(min=1e-12) / 127
    return (weight / scales[:, None]).round().to(torch.int8).T.contiguous(), scales


class _Round(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, rows: Tensor, steps: Tensor, zeros: Tensor) -> Tensor:
        return ((rows / steps[:, None]).round() + zeros[:, None]).clamp(0, 255).to(torch.uint8)

    @staticmethod
    def symbolic(graph: Any, rows: Any, steps: Any, zeros: Any) -> Any:
        return graph.op("QuantizeLinear", rows, steps, zeros, axis_i=0)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, levels: Tensor, weight: Tensor, one: Tensor, scales: Tensor, zero: Tensor) -> Tensor:
        return (levels.float() - zero) @ weight.float() * scales

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        shape = [None, inputs[1].type().sizes()[1]]
        product = graph.op("com.microsoft::MatMulIntegerToFloat", *inputs)
        return product.setType(inputs[3].type().with_sizes(shape))


class _Matrix(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.scales, self.bias = map(nn.Buffer, (*levels_and_scales(weight), bias.detach()))

    def forward(self, levels: Tensor, steps: Tensor, zero: Tensor) -> Tensor:
        product: Tensor = _Product.apply(levels, self.weight, torch.tensor(1.0), self.scales, zero)  # type: ignore[no-untyped-call]
        return product * steps[:, None] + self.bias


class Int8Linears(nn.Module):
    """Stands for one linear layer, or for several on the same rows."""

    def __init__(self, linears: Sequence[nn.Linear], seen: Tensor | None, after_gelu: bool) -> None:
        super().__init__()
        self.is_balanced, self.after_gelu = seen is not None, after_gelu
        mean, spread = torch.zeros(linears[0].in_features), torch.ones(linears[0].in_features)
        if seen is not None:
            mean, spread = mean_and_spread(seen, linears)
            self.mean, self.shrink = nn.Buffer(mean), nn.Buffer(1 / spread)
        self.zero = nn.Buffer(torch.tensor(_GELU_ZERO if after_gelu else 128, dtype=torch.uint8))
        self.matrices = nn.ModuleList(_Matrix(linear.weight * spread, linear(mean)) for linear in linears)

    def forward(self, rows: Tensor) -> Tensor | list[Tensor]:
        if self.is_balanced:
            rows = (rows - self.mean) * self.shrink
        if self.after_gelu:
            steps = (rows.amax(1) / (255 - _GELU_ZERO)).clamp(min=-_LOWEST_GELU / _GELU_ZERO)
        else:
            steps = rows.abs().amax(1) / 127 + 1e-12
        levels = _Round.apply(rows, steps, self.zero.expand(steps.shape))  # type: ignore[no-untyped-call]
        outputs = [matrix(levels, steps, self.zero) for matrix in self.matrices]
        return outputs if len(outputs) > 1 else outputs[0]


class Int8Embedding(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(table.amax(1, True).maximum(-table.amin(1, True)).clamp(min=1e-12) / 127)
        parts = zip(table.split(10_000), self.scales.split(10_000), strict=True)  # type: ignore[no-untyped-call]
        self.table = nn.Buffer(torch.cat([(rows / scales).round().to(torch.int8) for rows, scales in parts]))

    def forward(self, ids: Tensor) -> Tensor:
        return self.table.index_select(0, ids).float() * self.scales.index_select(0, ids)
