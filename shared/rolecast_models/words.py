"""From the tokens that the encoder reads to the words that the heads label."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES, TARGET
from rolecast_core.wording import Readable

_LANGUAGES = (TARGET.code, "en")
"""In the order of the trained weights."""


@dataclass(frozen=True)
class Reading:
    """A sentence as the models see it: no noise, and a contraction as the one token that was written."""

    lang: Lang
    tokens: tuple[str, ...]
    positions: tuple[int, ...]
    """Where each visible word stands among all the words."""
    owners: tuple[int, ...]
    """Each visible word's token."""
    parts: tuple[int, ...]
    """0 for a whole token, 1 for a contraction's first word, 2 for a later one."""

    @classmethod
    def of(cls, words: Sequence[Readable], lang: Lang) -> "Reading":
        positions = [position for position, word in enumerate(words) if word.norm]
        tokens: list[str] = []
        owners: list[int] = []
        parts: list[int] = []
        for_encoder = LANGUAGES[lang].for_encoder
        for position in positions:
            if tokens and words[position].start == words[position - 1].start:
                parts[-1] = parts[-1] or 1
                parts.append(2)
            else:
                tokens.append(for_encoder(words[position].norm))
                parts.append(0)
            owners.append(len(tokens) - 1)
        return cls(lang, tuple(tokens), tuple(positions), tuple(owners), tuple(parts))


def tamed(vectors: Tensor) -> Tensor:
    """A few of XLM-R's dimensions are huge and nearly constant; unclipped, they drown the others."""
    return vectors.clamp(-3, 3)


class WordLayer(nn.Module):
    """Word vectors [sentence, word, width] that know their language and their part of a contraction."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.part = nn.Embedding(3, width, padding_idx=0)
        self.language = nn.Embedding(len(_LANGUAGES), width)
        nn.init.normal_(self.language.weight, std=0.1)

    def forward(self, tokens: Tensor, readings: Sequence[Reading]) -> Tensor:
        def padded(rows: list[tuple[int, ...]]) -> Tensor:
            return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(tokens.device)

        rows = torch.arange(len(readings), device=tokens.device)[:, None]
        words = self.standardise(tokens)[rows, padded([reading.owners for reading in readings])]
        languages = padded([(_LANGUAGES.index(reading.lang),) for reading in readings])
        return self._marked(words, padded([reading.parts for reading in readings]), languages)

    def packed(self, tokens: Tensor, readings: Sequence[Reading]) -> Tensor:
        """From every sentence's tokens, end to end, to their words: [word, width]."""
        starts = accumulate((len(reading.tokens) for reading in readings), initial=0)
        columns = [
            (start + owner, part, _LANGUAGES.index(reading.lang))
            for start, reading in zip(starts, readings, strict=False)
            for owner, part in zip(reading.owners, reading.parts, strict=True)
        ]
        owners, parts, languages = torch.tensor(columns, device=tokens.device).T
        return self._marked(self.standardise(tokens)[owners], parts, languages)

    def _marked(self, words: Tensor, parts: Tensor, languages: Tensor) -> Tensor:
        marked: Tensor = words + self.part(parts) * 0.5 + self.language(languages)
        return marked

    def standardise(self, tokens: Tensor) -> Tensor:
        vectors: Tensor = self.norm(tamed(tokens))
        return vectors
