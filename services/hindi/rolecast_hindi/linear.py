"""A linear classifier over named features, stored as arrays."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

Features = Sequence[tuple[str, str]]
"""Each a name and a value."""


@dataclass(frozen=True)
class LinearModel:
    labels: tuple[str, ...]
    rows: dict[tuple[str, str], int]
    weights: NDArray[np.float32]
    """[feature, label]"""
    bias: NDArray[np.float32]

    def scores(self, features: Features) -> NDArray[np.float32]:
        rows = [self.rows[feature] for feature in features if feature in self.rows]
        scores: NDArray[np.float32] = self.weights[rows].sum(0) + self.bias
        return scores

    def label(self, features: Features) -> str:
        return self.labels[self.scores(features).argmax()]

    def pushes(self, features: Features, label: int, rival: int) -> list[tuple[str, str, float]]:
        """How far each feature moves the choice from the rival towards the label, the farthest first."""
        margins = [
            (*feature, float(self.weights[row, label] - self.weights[row, rival]))
            for feature in features
            if (row := self.rows.get(feature)) is not None
        ]
        return sorted(margins, key=lambda margin: -margin[2])

    def save(self, path: Path) -> None:
        names = gzip.compress(json.dumps([self.labels, list(self.rows)]).encode(), mtime=0)
        arrays: dict[str, NDArray[Any]] = {
            "names": np.frombuffer(names, np.uint8),
            "weights": np.ascontiguousarray(self.weights, np.float16),
            "bias": self.bias,
        }
        path.write_bytes(save(arrays))

    @classmethod
    def load(cls, path: Path) -> "LinearModel":
        arrays = load_file(path)
        labels, features = json.loads(gzip.decompress(arrays["names"].tobytes()))
        rows = {(name, value): row for row, (name, value) in enumerate(features)}
        return cls(tuple(labels), rows, arrays["weights"].astype(np.float32), arrays["bias"])
