"""The heads that tag and parse."""

import torch
from torch import Tensor, nn

from rolecast_models.folder import Manifest
from rolecast_models.networks.layers import IMPOSSIBLE, WordLayer, positions, projection, take

_FARTHEST = 24


class SyntaxHeads(nn.Module):
    def __init__(self, manifest: Manifest) -> None:
        super().__init__()
        width, arc, relation = manifest.width, manifest.sizes.arc, manifest.sizes.relation
        self.sizes = [arc, relation]
        self.words = WordLayer(manifest)
        self.contracted = nn.Linear(width, 1)
        self.upos = nn.Linear(width, len(manifest.upos))
        self.feats = nn.Sequential(projection(width, relation), nn.Linear(relation, len(manifest.feats)))
        self.root = nn.Parameter(torch.randn(width) * 0.5)
        self.as_dependent = projection(width, arc + relation)
        self.as_head = projection(width, arc + relation)
        self.arc = nn.Linear(arc, arc)
        self.distance = nn.Linear(arc, 2 * _FARTHEST + 1)
        self.relation = nn.Sequential(projection(3 * relation, arc), nn.Linear(arc, len(manifest.relations)))

    def contractions(self, tokens: Tensor) -> tuple[Tensor]:
        """Each token's log-odds of standing for two words."""
        return (self.contracted(self.words.norm(tokens))[:, 0],)

    def analyse(self, tokens: Tensor, words: Tensor, slots: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        """Scores of classes, of features and of arcs [sentence, word, head], where head 0 is the root.

        Then what `relations` reads: each word as a dependent, and the root and each word as a head.
        """
        rows = self.words(tokens, words)
        dependents, as_dependent = self.as_dependent(rows).split(self.sizes, dim=1)
        heads, as_head = self.as_head(torch.cat([self.root[None], rows])).split(self.sizes, dim=1)
        candidates = take(heads, torch.cat([slots[:, :1] * 0, slots + 1], dim=1))
        arcs = take(self.arc(dependents), slots) @ candidates.transpose(1, 2) * self.sizes[0] ** -0.5
        ids = positions(candidates)
        offsets = (ids - ids[1:, None]).clamp(-_FARTHEST, _FARTHEST) * (ids > 0)
        nearness = take(self.distance(dependents), slots).gather(2, (offsets + _FARTHEST).expand_as(arcs))
        impossible = (ids > mask.sum(1)[:, None, None]) | (ids == ids[1:, None])
        arcs = (arcs + nearness).masked_fill(impossible, IMPOSSIBLE)
        return self.upos(rows), self.feats(rows), arcs, as_dependent, as_head

    def relations(self, as_dependent: Tensor, as_head: Tensor, chosen: Tensor) -> tuple[Tensor]:
        head = take(as_head, chosen)
        return (self.relation(torch.cat([as_dependent, head, as_dependent * head], dim=1)),)
