"""The heads that find predicates, choose rolesets and tag arguments."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from rolecast_core.rolesets import NUMBERED_ROLES, lemma_of, rolesets
from rolecast_models.folder import Manifest
from rolecast_models.networks.layers import BiLSTM, WordLayer, positions, take

SENSE_WIDTH = 192
_FARTHEST = 20
_FUNCTIONS = ("PAG", "PPT", "GOL", "PRD", "MNR", "LOC", "DIR", "EXT", "COM", "VSP", "CAU", "PRP", "TMP")
_KINDS = len(_FUNCTIONS) + 2

Embed = Callable[[Sequence[str]], Tensor]


class RolesetVectors(nn.Module):
    """Describes each roleset by its lemma, its gloss and its roles, so rare ones need no examples."""

    def __init__(self, manifest: Manifest, embed: Embed) -> None:
        super().__init__()
        self.gloss = nn.Linear(2 * manifest.width, SENSE_WIDTH)
        self.signature = nn.EmbeddingBag(len(NUMBERED_ROLES) * _KINDS, SENSE_WIDTH, mode="sum")
        self.own = nn.Embedding(len(manifest.rolesets) + 1, SENSE_WIDTH, padding_idx=0)
        nn.init.normal_(self.signature.weight, std=0.15)
        nn.init.zeros_(self.own.weight)
        entries = list(rolesets().values())
        lemmas = embed([lemma_of(entry.id).replace("_", " ") for entry in entries])
        meanings = embed([entry.meaning or lemma_of(entry.id) for entry in entries])
        codes = {function: code for code, function in enumerate((None, *_FUNCTIONS))}
        slots = [(slot * _KINDS, role) for slot, role in enumerate(NUMBERED_ROLES)]
        kinds = [
            [at + codes.get(each.functions.get(role), _KINDS - 1) for at, role in slots] for each in entries
        ]
        seen = {roleset: row for row, roleset in enumerate(manifest.rolesets, 1)}
        glosses = torch.cat([(each - each.mean(0)) / each.std(0) for each in (lemmas, meanings)], 1)
        self.glosses = nn.Buffer(glosses, persistent=False)
        self.signatures = nn.Buffer(torch.tensor(kinds), persistent=False)
        self.rows = nn.Buffer(torch.tensor([seen.get(entry.id, 0) for entry in entries]), persistent=False)

    def forward(self, indices: Tensor) -> Tensor:
        described = self.gloss(self.glosses[indices]) * 0.5 + self.signature(self.signatures[indices])
        vectors: Tensor = described + self.own(self.rows[indices]) * 4
        return vectors


class RoleHeads(nn.Module):
    def __init__(self, manifest: Manifest, roleset_vectors: nn.Module) -> None:
        super().__init__()
        width, pair, memory = manifest.width, manifest.sizes.pair, manifest.sizes.memory
        self.words = WordLayer(manifest)
        self.is_predicate = nn.Sequential(nn.Linear(width, 128), nn.GELU(), nn.Linear(128, 1))
        self.rolesets = roleset_vectors
        self.sense = nn.Linear(width, SENSE_WIDTH)
        self.as_word = nn.Linear(width, 2 * pair)
        self.as_predicate = nn.Linear(width + SENSE_WIDTH, 2 * pair)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, pair)
        self.norm = nn.LayerNorm(pair)
        self.lower, self.upper = BiLSTM(pair, memory), BiLSTM(2 * memory, memory)
        self.tags = nn.Linear(2 * memory + pair, 2 * len(manifest.roles) + 1)
        self.dropout = nn.Dropout(0.1)
        nn.init.normal_(self.distance.weight, std=0.5)

    def predicates(self, tokens: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        """Each word's log-odds of being one, and what a roleset's vector is multiplied by for its score.

        Then what `arguments` reads: the words, as predicates and as parts of arguments.
        """
        rows = self.words(tokens, words)
        return self.is_predicate(rows)[:, 0], self.sense(rows) * SENSE_WIDTH**-0.5, rows, self.as_word(rows)

    def arguments(
        self, as_word: Tensor, slots: Tensor, lengths: Tensor, places: Tensor, evokers: Tensor
    ) -> tuple[Tensor]:
        """Log probabilities [frame, word, tag], given the rows of each frame's sentence, its predicate's
        place in it, and the predicate's vector joined to its roleset's.
        """
        word_sum, word_product = (take(half, slots.T) for half in as_word.chunk(2, dim=1))
        evoker_sum, evoker_product = self.as_predicate(evokers).chunk(2, dim=1)
        offsets = (positions(slots)[:, None] - places).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        pairs = self.norm(word_sum + evoker_sum + word_product * evoker_product + self.distance(offsets))
        lower = self.lower(pairs, lengths)
        upper = lower + self.upper(self.dropout(lower), lengths)
        scores = self.tags(torch.cat([upper, nn.functional.gelu(pairs)], dim=-1))
        return (scores.transpose(0, 1).float().log_softmax(-1),)
