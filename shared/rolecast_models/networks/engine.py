"""Runs a network with torch: on a GPU, or in floating point."""

from pathlib import Path

import numpy as np
import torch

from rolecast_models.feeds import Array
from rolecast_models.folder import ModelFolder
from rolecast_models.networks.whole import load_network


class TorchEngine:
    def __init__(self, folder: ModelFolder, encoder: Path, device: str, precision: str, threads: int) -> None:
        torch.set_num_threads(threads)
        self._network, self._device = load_network(folder, encoder).to(device), device
        self._network.encoder.to(getattr(torch, precision))
        # Kernels are chosen by shape, and their rounding can be enough to change a label. So a
        # GPU's batches are filled to one shape for each length, and a CPU takes one sentence at a time.
        self.fills_batches = device == "cuda"
        self.batch_pieces = 2048 if self.fills_batches else 0

    def run(self, graph: str, *inputs: Array) -> list[Array]:
        with torch.inference_mode():
            given = (torch.from_numpy(np.ascontiguousarray(each)).to(self._device) for each in inputs)
            return [each.cpu().numpy() for each in self._network.part(graph)(*given)]

    def roleset_table(self, prefix: str) -> Array:
        return self._network.roleset_table(prefix)
