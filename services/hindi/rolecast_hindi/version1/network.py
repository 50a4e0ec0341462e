"""A small recurrent network that gives each word its language, its tag and its place in the tree."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from rolecast_core.document import Frozen

_CUE_WIDTH = 96
_HIDDEN = 176
_ARC_WIDTH = 112
_RELATION_WIDTH = 80
_FARTHEST = 12
_OF_NOUNS = frozenset({"amod", "det", "nmod", "nummod"})


class Vocabulary(Frozen):
    cues: tuple[str, ...]
    languages: tuple[str, ...]
    upos: tuple[str, ...]
    relations: tuple[str, ...]


class SyntaxNetwork(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.cues = nn.EmbeddingBag(len(vocabulary.cues), _CUE_WIDTH, mode="sum")
        self.norm = nn.LayerNorm(_CUE_WIDTH)
        self.lower = nn.LSTM(_CUE_WIDTH, _HIDDEN, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(2 * _HIDDEN, _HIDDEN, batch_first=True, bidirectional=True)
        width = 2 * _HIDDEN + _CUE_WIDTH
        self.languages = nn.Linear(width, len(vocabulary.languages))
        self.upos = nn.Linear(width, len(vocabulary.upos))
        self.ends = nn.Linear(width, 2 * (_ARC_WIDTH + _RELATION_WIDTH))
        self.root = nn.Parameter(torch.randn(_ARC_WIDTH + _RELATION_WIDTH) * 0.3)
        self.query = nn.Linear(_ARC_WIDTH, _ARC_WIDTH + 2 * _FARTHEST + 1)
        self.relation = nn.Sequential(
            nn.Linear(3 * _RELATION_WIDTH, 128), nn.ReLU(), nn.Linear(128, len(vocabulary.relations))
        )

    def forward(self, sentences: Sequence[Sequence[Sequence[int]]]) -> tuple[Tensor, ...]:
        """From the cues of sentences of one length: languages, tags, heads, relations, tag confidences."""
        words = [word for sentence in sentences for word in sentence]
        ids = torch.from_numpy(np.array([cue for word in words for cue in word], dtype=np.int64))
        starts = torch.tensor([0, *accumulate(map(len, words[:-1]))])
        inputs = self.norm(self.cues(ids, starts)).unflatten(0, (len(sentences), -1))
        lower = self.lower(inputs)[0]
        states = torch.cat([lower + self.upper(lower)[0], inputs], dim=-1)
        dependents, governors = nn.functional.leaky_relu(self.ends(states), 0.1).chunk(2, dim=-1)
        governors = torch.cat([self.root.expand(len(sentences), 1, -1), governors], dim=1)
        arcs = self._arcs(dependents[..., :_ARC_WIDTH], governors[..., :_ARC_WIDTH])
        heads = torch.tensor([best_projective_tree(each) for each in arcs.log_softmax(-1).numpy()])
        confidences, tags = self.upos(states).softmax(-1).max(-1)
        chosen = governors[torch.arange(len(heads))[:, None], heads, _ARC_WIDTH:]
        is_verb = nn.functional.pad(tags == self.vocabulary.upos.index("VERB"), (1, 0))
        relations = self._relations(dependents[..., _ARC_WIDTH:], chosen, is_verb.gather(1, heads))
        return self.languages(states).argmax(-1), tags, heads, relations, confidences

    def _arcs(self, dependents: Tensor, governors: Tensor) -> Tensor:
        """[sentence, dependent, head], where head 0 is the root."""
        wanted, reach = self.query(dependents).split([_ARC_WIDTH, 2 * _FARTHEST + 1], dim=-1)
        places = torch.arange(governors.shape[1])
        steps = places - places[1:, None]
        buckets = (steps.clamp(-_FARTHEST, _FARTHEST) * (places > 0) + _FARTHEST).expand(len(wanted), -1, -1)
        scores: Tensor = wanted @ governors.transpose(1, 2) * 0.25 + reach.gather(2, buckets)
        return scores.masked_fill(steps == 0, -1e4)

    def _relations(self, dependents: Tensor, governors: Tensor, is_under_verb: Tensor) -> Tensor:
        names = self.vocabulary.relations
        scores: Tensor = self.relation(torch.cat([dependents, governors, dependents * governors], dim=-1))
        scores[..., names.index("root")] = -torch.inf
        scores[is_under_verb[..., None] & torch.tensor([each in _OF_NOUNS for each in names])] = -torch.inf
        return scores.argmax(-1)


def best_projective_tree(scores: NDArray[np.float32]) -> list[int]:
    """From scores [word, head], where head 0 is the root, each word's head. Just one word has the root.

    This is Eisner's algorithm. With no crossing arcs, every argument is one unbroken span.
    """
    size = len(scores)
    arc = scores[:, 1:].T
    # Indexed by a head and the span's other end. An open span ends in a dependent that may yet grow.
    closed, opened = np.zeros((2, size, size))
    closed_at, opened_at = np.zeros((2, size, size), dtype=int)
    for width in range(1, size):
        left = np.arange(size - width)
        right = left + width
        first, last = left[:, None], right[:, None]
        inner = first + np.arange(width)
        joined = closed[first, inner] + closed[last, inner + 1]
        opened_at[left, right] = opened_at[right, left] = left + joined.argmax(1)
        opened[left, right] = joined.max(1) + arc[left, right]
        opened[right, left] = joined.max(1) + arc[right, left]
        for head, end, outermost in ((first, last, inner + 1), (last, first, inner)):
            grown = opened[head, outermost] + closed[outermost, end]
            closed[head, end] = grown.max(1, keepdims=True)
            closed_at[head, end] = outermost[:, :1] + grown.argmax(1, keepdims=True)

    root = int((scores[:, 0] + closed[:, 0] + closed[:, -1]).argmax())
    heads = [0] * size
    spans = [(root, 0), (root, size - 1)]
    for governor, edge in spans:
        if governor != edge:
            dependent = int(closed_at[governor, edge])
            heads[dependent] = governor + 1
            cut = int(opened_at[governor, dependent])
            spans += [(dependent, edge), (min(governor, dependent), cut), (max(governor, dependent), cut + 1)]
    return heads
