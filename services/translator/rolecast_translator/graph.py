"""Builds ONNX graphs whose matrix products are in int8.

Weights have a scale for each output channel, and activations one for each row. Integer products are exact,
so a row's result does not depend on the other rows, as it would with one scale for the whole batch.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
import torch
from onnx import external_data_helper, helper, numpy_helper
from torch import Tensor, nn

from rolecast_translator.session import MATRICES, bundled

Value = str
"""The name of a tensor in the graph."""

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {
    "MatMulIntegerToFloat",
    "Gelu",
    "FastGelu",
    "QuickGelu",
    "MultiHeadAttention",
    "GroupQueryAttention",
}


def sample_inputs(model: nn.Module, run_samples: Callable[[], object]) -> dict[nn.Module, Tensor]:
    """The rows that each of the model's matrices is given while the samples run."""
    seen = defaultdict(list)
    hooks = [
        module.register_forward_pre_hook(lambda linear, given: seen[linear].append(given[0].flatten(0, -2)))
        for module in model.modules()
        if isinstance(module, nn.Linear)
    ]
    run_samples()
    for hook in hooks:
        hook.remove()
    return {linear: torch.cat(rows) for linear, rows in seen.items()}


class Graph:
    def __init__(self, samples: dict[nn.Module, Tensor] | None) -> None:
        """With no samples, the products stay in float32."""
        self._samples = samples
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        self._model = helper.make_model(
            helper.make_graph([], "rolecast", [], []), opset_imports=opsets, ir_version=9
        )
        self._graph = self._model.graph
        self._matrices = bytearray()
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: type, rank: int) -> Value:
        if all(known.name != name for known in self._graph.input):
            kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
            self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def __call__(self, operator: str, *inputs: Any, also: tuple[Value, ...] = (), **attributes: Any) -> Value:
        """Add a node, with further outputs named in `also`. An input that is no Value becomes a constant."""
        output = next(self._names)
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        self._graph.node.append(
            helper.make_node(operator, names, [output, *also], domain=domain, **attributes)
        )
        return output

    def padded(self, rows: Value) -> Value:
        """[sentence, place, width], from rows packed end to end. Only attention is ever padded."""
        return self("Gather", rows, self.input("slots", np.int64, 2))

    def packed(self, padded: Value, width: int) -> Value:
        return self("Gather", self("Reshape", padded, [-1, width]), self.input("places", np.int64, 1))

    def linear(self, rows: Value, *linears: nn.Linear) -> list[Value]:
        """Each linear layer's output on the same rows.

        A few of a transformer's channels are huge, and would leave the rest a handful of levels. So each
        channel is centred and scaled by what the samples showed, and the biases and weights make up for it.
        """
        if self._samples is None:
            products = (self("MatMul", rows, linear.weight.T.contiguous()) for linear in linears)
            return [
                product if linear.bias is None else self("Add", product, linear.bias)
                for product, linear in zip(products, linears, strict=True)
            ]
        seen = self._samples[linears[0]]
        mean, deviation = seen.mean(dim=0), seen.std(dim=0)
        reach = torch.cat([linear.weight for linear in linears]).square().mean(dim=0).sqrt()
        spread = ((deviation + deviation.mean() / 4) / reach.clamp(min=1e-6)).sqrt()
        balanced = self("Mul", self("Sub", rows, mean), 1 / spread)
        largest = self("Max", self("ReduceMax", self("Abs", balanced), axes=[1]), 1e-12)
        levels = self("QuantizeLinear", self("Div", balanced, largest), 1 / 127, np.uint8(128))
        products = (self._product(levels, linear.weight * spread) for linear in linears)
        return [
            self("Add", self("Mul", product, largest), linear(mean))
            for product, linear in zip(products, linears, strict=True)
        ]

    def _product(self, levels: Value, weight: Tensor) -> Value:
        """AVX2 adds two neighbouring products of a byte and a weight in 16 bits. The scales keep the two
        weights' sum within 128, so that this never saturates and every CPU gets the exact product.
        """
        pairs = (weight[:, ::2] + weight[:, 1::2]).abs().amax(dim=1)
        scales = weight.abs().amax(dim=1).maximum(pairs).clamp(min=1e-12) / 127
        stored = (weight / scales[:, None]).round().to(torch.int8).T.contiguous()
        return self("MatMulIntegerToFloat", levels, stored, 1 / 127, scales, np.uint8(128))

    def serialised(self, outputs: list[Value]) -> bytes:
        self._graph.output.extend(helper.make_empty_tensor_value_info(name) for name in outputs)
        return bundled(self._model.SerializeToString(), self._matrices)

    def _constant(self, value: Any) -> Value:
        array = np.asarray(value.detach().numpy() if isinstance(value, Tensor) else value)
        name = next(self._names)
        tensor = numpy_helper.from_array(
            array.astype(np.float32) if array.dtype == np.float64 else array, name
        )
        if array.ndim == 2:
            external_data_helper.set_external_data(
                tensor, MATRICES, len(self._matrices), len(tensor.raw_data)
            )
            self._matrices += tensor.raw_data
            tensor.ClearField("raw_data")
        self._graph.initializer.append(tensor)
        return name
