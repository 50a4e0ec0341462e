"""A BERT-like encoder, and the low-rank adapters that are trained beside its matrices."""

import torch
from torch import Tensor, nn

from rolecast_models.feeds import CLIP
from rolecast_models.folder import Body
from rolecast_models.networks.layers import IMPOSSIBLE, Linears, positions, take

_ADAPTER_SCALE = 2.0


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) * (3 * base.in_features) ** -0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, rows: Tensor) -> Tensor:
        return torch.addmm(self.base(rows), rows @ self.down.T, self.up.T, alpha=_ADAPTER_SCALE)

    def merged(self) -> nn.Linear:
        self.base.weight.data.addmm_(self.up.data, self.down.data, alpha=_ADAPTER_SCALE)
        return self.base


class Layer(nn.Module):
    def __init__(self, width: int, body: Body) -> None:
        super().__init__()
        self.heads, self.head_width = body.heads, width // body.heads
        self.attend = Linears(nn.Linear(width, width) for _ in ("queries", "keys", "values"))
        self.mix, self.mix_norm = nn.Linear(width, width), nn.LayerNorm(width, body.epsilon)
        self.widen, self.narrow = nn.Linear(width, body.inner), nn.Linear(body.inner, width)
        self.norm, self.dropout = nn.LayerNorm(width, body.epsilon), nn.Dropout(0.08)

    def forward(self, rows: Tensor, slots: Tensor, places: Tensor, bias: Tensor) -> Tensor:
        shape, flat = (*slots.shape, self.heads, self.head_width), slots.flatten()
        queries, keys, values = (each.index_select(0, flat).reshape(shape) for each in self.attend(rows))
        scores = queries.transpose(1, 2) @ keys.permute(0, 2, 3, 1) * self.head_width**-0.5 + bias
        mixed = (scores.softmax(-1).type_as(values) @ values.transpose(1, 2)).transpose(1, 2)
        mixed = mixed.reshape(-1, rows.shape[1]).index_select(0, places)
        rows = self.mix_norm(rows + self.dropout(self.mix(mixed)))
        output: Tensor = self.norm(rows + self.dropout(self.narrow(nn.functional.gelu(self.widen(rows)))))
        return output


class Encoder(nn.Module):
    def __init__(self, width: int, layers: int, body: Body, inner_layer: int | None) -> None:
        super().__init__()
        unset = torch.empty(body.vocabulary, width)
        self.pieces: nn.Module = nn.Embedding(body.vocabulary, width, _weight=unset)
        self.places = nn.Embedding(body.places, width)
        self.norm = nn.LayerNorm(width, body.epsilon)
        self.layers = nn.ModuleList(Layer(width, body) for _ in range(layers))
        self.reach, self.inner_layer = body.reach, inner_layer
        if body.reach:
            self.nearness = nn.Embedding(2 * body.reach + 1, body.heads)

    def forward(
        self, ids: Tensor, slots: Tensor, mask: Tensor, places: Tensor, owners: Tensor, tokens: Tensor
    ) -> tuple[Tensor, ...]:
        """The tokens' vectors after the last layer, then after the inner one. See `feeds.encoder_feed`.

        A token is the mean of its pieces.
        """
        order = positions(slots)
        bias = (1 - mask[:, None, None, :].float()) * IMPOSSIBLE
        if self.reach:
            offsets = (order - order[:, None]).clamp(-self.reach, self.reach) + self.reach
            bias = bias + self.nearness(offsets).permute(2, 0, 1)
        states = [self.norm(self.pieces(ids) + self.places(places % slots.shape[1]))]
        for layer in self.layers:
            states.append(layer(states[-1], slots, places, bias))
        pooling = (owners[:, None, :] == order[:, None]).type_as(states[-1])
        pooling = pooling / pooling.sum(-1, keepdim=True).clamp(min=1)
        read = [states[-1]] if self.inner_layer is None else [states[-1], states[self.inner_layer]]
        means = ((pooling @ take(each, slots)).flatten(0, 1).index_select(0, tokens) for each in read)
        return tuple(each.float().clamp(-CLIP, CLIP) for each in means)

    def attach_adapters(self, frozen_layers: int, rank: int) -> None:
        for layer in self.layers[frozen_layers:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, Adapted(module, rank))

    def merge_adapters(self) -> None:
        for name, module in list(self.named_modules()):
            if isinstance(module, Adapted):
                self.set_submodule(name, module.merged())
