"""Builds ONNX graphs whose matrix products are in int8, as `rolecast_models.networks.int8` explains."""

from itertools import count
from typing import Any

import numpy as np
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data
from torch import Tensor, nn

from rolecast_core.word_sets import word_set
from rolecast_models.networks.int8 import levels_and_scales, mean_and_spread
from rolecast_translator.session import MATRICES, bundled

Value = str
"""The name of a tensor in the graph."""

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = word_set(
    "MatMulIntegerToFloat Gelu FastGelu QuickGelu MultiHeadAttention GroupQueryAttention"
)


class Graph:
    def __init__(self, samples: dict[nn.Module, Tensor] | None) -> None:
        """With no samples, the products stay in float32."""
        self._samples = samples
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        empty = helper.make_graph([], "rolecast", [], [])
        self._model = helper.make_model(empty, opset_imports=opsets, ir_version=9)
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
        node = helper.make_node(operator, names, [output, *also], domain=domain, **attributes)
        self._graph.node.append(node)
        return output

    def padded(self, rows: Value) -> Value:
        """[sentence, place, width], from rows packed end to end. Only attention is ever padded."""
        return self("Gather", rows, self.input("slots", np.int64, 2))

    def packed(self, padded: Value, width: int) -> Value:
        return self("Gather", self("Reshape", padded, [-1, width]), self.input("places", np.int64, 1))

    def linear(self, rows: Value, *linears: nn.Linear) -> list[Value]:
        """Each linear layer's output on the same rows."""
        if self._samples is None:
            products = (self("MatMul", rows, linear.weight.T.contiguous()) for linear in linears)
            return [
                product if linear.bias is None else self("Add", product, linear.bias)
                for product, linear in zip(products, linears, strict=True)
            ]
        mean, spread = mean_and_spread(self._samples[linears[0]], linears)
        balanced = self("Mul", self("Sub", rows, mean), 1 / spread)
        largest = self("Max", self("ReduceMax", self("Abs", balanced), axes=[1]), 1e-12)
        levels = self("QuantizeLinear", self("Div", balanced, largest), 1 / 127, np.uint8(128))
        outputs = []
        for linear in linears:
            weight, scales = levels_and_scales(linear.weight * spread)
            product = self("MatMulIntegerToFloat", levels, weight, 1 / 127, scales, np.uint8(128))
            outputs.append(self("Add", self("Mul", product, largest), linear(mean)))
        return outputs

    def serialised(self, outputs: list[Value]) -> bytes:
        self._graph.output.extend(helper.make_empty_tensor_value_info(name) for name in outputs)
        return bundled(self._model.SerializeToString(), self._matrices)

    def _constant(self, value: Any) -> Value:
        array = np.asarray(value.detach().numpy() if isinstance(value, Tensor) else value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        tensor = numpy_helper.from_array(array, next(self._names))
        if array.ndim == 2:
            set_external_data(tensor, MATRICES, len(self._matrices), len(tensor.raw_data))
            self._matrices += tensor.raw_data
            tensor.ClearField("raw_data")
        self._graph.initializer.append(tensor)
        return tensor.name
