"""Builds ONNX graphs whose matrix products are in int8.

Weights have a scale for each output channel, and activations one for each row. Integer products are exact,
so a row's result does not depend on the other rows, as it would with one scale for the whole batch.
"""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

Floats = NDArray[np.float32]
Value = str
"""The name of a tensor in the graph."""

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"MatMulIntegerToFloat", "BiasGelu", "FastGelu", "MultiHeadAttention"}


@dataclass(frozen=True)
class Rows:
    """A matrix in bytes: a row's values are its scale times (its bytes minus `zero`)."""

    values: Value
    scales: Value
    zero: int


class Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: type, rank: int) -> Value:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> Value:
        """Add a node. An input that is not a Value becomes a constant."""
        output = next(self._names)
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def quantised(self, matrix: Value, lowest: float | None = None) -> Rows:
        """Values known to stay above `lowest`, as a GELU's do, get nearly twice the resolution."""
        if lowest is None:
            zero, floor, magnitudes = 128, 1e-12, self("Abs", matrix)
        else:
            zero, floor, magnitudes = 16, -lowest / 16, matrix
        steps = self("Mul", self("ReduceMax", magnitudes, axes=[1], keepdims=0), 1 / (255 - zero))
        scales = self("Max", steps, floor)
        zeros = self("Expand", np.uint8(zero), self("Shape", scales))
        return Rows(
            self("QuantizeLinear", matrix, scales, zeros, axis=0), self("Unsqueeze", scales, [1]), zero
        )

    def product(self, rows: Rows, weight: Floats) -> Value:
        """`rows @ weight.T`.

        AVX2 adds each two neighbouring products of a byte and a weight in 16 bits. The scales keep the two
        weights' sum within 128, so that this never saturates, and every CPU gets the exact product.
        """
        pairs = np.abs(weight[:, ::2] + weight[:, 1::2]).max(axis=1)
        scales = np.maximum(np.maximum(np.abs(weight).max(axis=1), pairs), 1e-12) / 127
        levels = np.rint(weight / scales[:, None]).astype(np.int8)
        product = self("MatMulIntegerToFloat", rows.values, levels.T, 1.0, scales, np.uint8(rows.zero))
        return self("Mul", product, rows.scales)

    def serialised(self, outputs: list[Value]) -> bytes:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        model = helper.make_model(
            helper.make_graph(self._nodes, "rolecast", self._inputs, results, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
            ir_version=9,
        )
        return bytes(model.SerializeToString())

    def _constant(self, value: Any) -> Value:
        array = np.asarray(value)
        name = next(self._names)
        self._constants.append(
            numpy_helper.from_array(array.astype(np.float32) if array.dtype == np.float64 else array, name)
        )
        return name
