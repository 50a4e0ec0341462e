"""The heads that read a passage of several sentences: names, who is meant, and who claims what."""

import torch
from torch import Tensor, nn

from rolecast_models.discourse_labels import MARKS, NAME_TAGS, STANDINGS
from rolecast_models.folder import Manifest
from rolecast_models.networks.layers import IMPOSSIBLE, BiLSTM, WordLayer, positions, projection, take

_FARTHEST = 600
_BUCKETS = 16


class Pointer(nn.Module):
    """Scores, for each word, two answers that are no word (`AUTHOR`, `NOBODY`) and then every word."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.sizes = [width, 2, 2 * _BUCKETS + 1]
        self.query, self.key = nn.Linear(inputs, sum(self.sizes)), nn.Linear(inputs, width)
        offsets = torch.arange(-_FARTHEST, _FARTHEST + 1)
        buckets = offsets.sign() * (offsets.abs().log1p() * 2.5).round().clamp(max=_BUCKETS).long()
        self.buckets = nn.Buffer(buckets + _BUCKETS, persistent=False)

    def forward(self, rows: Tensor, slots: Tensor, mask: Tensor) -> Tensor:
        queries, others, nearness = take(self.query(rows), slots).split_with_sizes(self.sizes, dim=2)
        scores = queries @ take(self.key(rows), slots).transpose(1, 2) * self.sizes[0] ** -0.5
        order = positions(slots)
        buckets = self.buckets[(order - order[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST]
        scores = scores + nearness.gather(2, buckets.expand_as(scores))
        return torch.cat([others, scores.masked_fill(mask[:, None] == 0, IMPOSSIBLE)], dim=2)


class DiscourseHeads(nn.Module):
    def __init__(self, manifest: Manifest) -> None:
        super().__init__()
        width, memory = manifest.sizes.pair, manifest.sizes.memory
        self.words = WordLayer(manifest)
        self.reduce = projection(manifest.width, width)
        self.marks = nn.Embedding(MARKS, width)
        self.context = BiLSTM(width, memory)
        self.blend = projection(width + 2 * memory, width)
        self.names = nn.Linear(2 * width, len(NAME_TAGS))
        self.standing = nn.Linear(2 * width, len(STANDINGS) + 1)
        self.holder, self.referent = Pointer(2 * width, memory), Pointer(2 * width, memory)
        nn.init.normal_(self.marks.weight, std=0.3)

    def read(
        self, tokens: Tensor, words: Tensor, marks: Tensor, slots: Tensor, mask: Tensor, places: Tensor
    ) -> tuple[Tensor, ...]:
        """For each word: log probabilities of name tags and of standings, the log-odds of a negative
        polarity, and log probabilities of its holder and of its referent among its passage's words.
        """
        alone = self.reduce(self.words(tokens, words)) + self.marks(marks)
        context = self.context(take(alone, slots.T), mask.sum(1)).transpose(0, 1)
        blended = self.blend(torch.cat([alone, take(context.flatten(0, 1), places)], dim=1))
        rows = torch.cat([alone, blended], dim=1)
        standing = self.standing(rows).float()
        holders, referents = (
            take(pointer(rows, slots, mask).flatten(0, 1), places).float().log_softmax(1)
            for pointer in (self.holder, self.referent)
        )
        names = self.names(rows).float().log_softmax(1)
        return names, standing[:, :-1].log_softmax(1), standing[:, -1], holders, referents
