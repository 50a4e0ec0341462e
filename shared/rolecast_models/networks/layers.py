"""The pieces that the networks share. Words are rows, packed end to end, and padded only where they meet."""

import torch
from torch import Tensor, nn

from rolecast_models.folder import Manifest

IMPOSSIBLE = -1e4


def take(rows: Tensor, index: Tensor) -> Tensor:
    """`rows[index]`, which is quicker to train and converts to less."""
    return rows.index_select(0, index.flatten()).reshape(*index.shape, rows.shape[1])


def projection(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(0.1))


def positions(padded: Tensor) -> Tensor:
    return torch.arange(padded.shape[1], device=padded.device)


class Linears(nn.ModuleList):
    """Several linear layers on the same rows, which an int8 graph rounds once."""

    def forward(self, rows: Tensor) -> list[Tensor]:
        return [linear(rows) for linear in self]


class WordLayer(nn.Module):
    """From tokens' vectors to those of words, which know their language and their part of a contraction."""

    def __init__(self, manifest: Manifest) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(manifest.width)
        self.part = nn.Embedding(3, manifest.width, padding_idx=0)
        self.language = nn.Embedding(len(manifest.languages), manifest.width)
        nn.init.normal_(self.language.weight, std=0.1)

    def forward(self, tokens: Tensor, words: Tensor) -> Tensor:
        """`words` is `feeds.word_columns`."""
        owners, parts, languages = words[0], words[1], words[2]
        marked: Tensor = take(self.norm(tokens), owners) + self.part(parts) * 0.5 + self.language(languages)
        return marked


class BiLSTM(nn.Module):
    """Its backward pass starts at each sequence's own end, so padding changes nothing."""

    def __init__(self, inputs: int, memory: int) -> None:
        super().__init__()
        self.ahead, self.back = nn.LSTM(inputs, memory), nn.LSTM(inputs, memory)

    def forward(self, steps: Tensor, lengths: Tensor) -> Tensor:
        """[place, sequence, width]."""
        places = torch.arange(steps.shape[0], device=steps.device)[:, None]
        mirrored = torch.where(places < lengths, lengths - 1 - places, places)
        mirror = mirrored * steps.shape[1] + positions(steps)
        backwards = self.back(take(steps.flatten(0, 1), mirror))[0]
        return torch.cat([self.ahead(steps)[0], take(backwards.flatten(0, 1), mirror)], dim=-1)
