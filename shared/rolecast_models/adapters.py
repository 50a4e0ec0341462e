"""Low-rank adapters: trained beside the encoder's matrices, and merged into them at load."""

import torch
from torch import Tensor, nn

from rolecast_models.folder import Manifest

_SCALE = 2.0


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) * (3 * base.in_features) ** -0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        outputs: Tensor = self.base(rows).addmm_(rows @ self.down.T, self.up.T, alpha=_SCALE)
        return outputs.unflatten(0, inputs.shape[:-1])  # type: ignore[no-untyped-call,no-any-return]

    def merged(self) -> nn.Linear:
        self.base.weight.data = torch.addmm(self.base.weight.data, self.up.data, self.down.data, alpha=_SCALE)
        return self.base


def attach_adapters(model: nn.Module, manifest: Manifest) -> None:
    for depth in range(manifest.frozen_layers, manifest.layers):
        layer = model.get_submodule(f"encoder.layer.{depth}")
        for name, module in list(layer.named_modules()):
            if isinstance(module, nn.Linear):
                layer.set_submodule(name, Adapted(module, manifest.rank))


def merge_adapters(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, Adapted):
            model.set_submodule(name, module.merged())
