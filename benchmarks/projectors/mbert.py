"""The similarity of English and French subwords in multilingual BERT, as published: float32, no adapters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel

from rolecast_core.document import Lang, Link, Word
from rolecast_formats.bilingual import Side
from rolecast_models.hub import fetch_encoder
from rolecast_models.words import Reading
from rolecast_translator.models import quiet_transformers

NAME = "google-bert/bert-base-multilingual-cased"
_REVISION = "3f076fdb1ab68d5b2880cb87a0886f315b8146f8"
_WINDOW = 510
_BATCH = 8

Positions = tuple[int, ...]
"""The words that a subword belongs to: two for a contraction."""


@dataclass(frozen=True)
class Similarity:
    english: Sequence[Positions]
    french: Sequence[Positions]
    cosines: NDArray[np.float32]
    """A row for each English subword, and a column for each French one."""


class MultilingualBert:
    def __init__(self, layers: int) -> None:
        quiet_transformers()  # It would list the layers that are left unloaded.
        folder = fetch_encoder(NAME, _REVISION)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._model = BertModel.from_pretrained(folder, num_hidden_layers=layers, add_pooling_layer=False)

    def similarities(self, pairs: Sequence[tuple[Side, Side]]) -> list[Similarity]:
        """For pairs of an English and a French side. Each side is encoded by itself."""
        english = [self._subwords(side.words, "en") for side, _ in pairs]
        french = [self._subwords(side.words, "fr") for _, side in pairs]
        vectors = self._vectors([ids for ids, _ in english + french])
        return [
            Similarity(english[at][1], french[at][1], (vectors[at] @ vectors[len(pairs) + at].T).numpy())
            for at in range(len(pairs))
        ]

    def _subwords(self, words: Sequence[Word], lang: Lang) -> tuple[list[int], list[Positions]]:
        reading = Reading.of(words, lang)
        positions: list[Positions] = [() for _ in reading.tokens]
        for position, token in zip(reading.positions, reading.owners, strict=True):
            positions[token] += (position,)
        encoding = self._tokenizer.encode(reading.tokens, is_pretokenized=True, add_special_tokens=False)
        return encoding.ids, [positions[token] for token in encoding.word_ids if token is not None]

    @torch.inference_mode()
    def _vectors(self, sentences: Sequence[list[int]]) -> list[torch.Tensor]:
        """Of length 1. Batches hold like lengths, so that padding does not slow the baseline."""
        first, last = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        windows = sorted(
            (
                (at, start, torch.tensor([first, *ids[start : start + _WINDOW], last]))
                for at, ids in enumerate(sentences)
                for start in range(0, len(ids), _WINDOW)
            ),
            key=lambda window: len(window[2]),
        )
        vectors = [torch.zeros(len(ids), self._model.config.hidden_size) for ids in sentences]
        for batch in (windows[at : at + _BATCH] for at in range(0, len(windows), _BATCH)):
            padded = pad_sequence([ids for _, _, ids in batch], batch_first=True)
            states = self._model(padded, attention_mask=padded != 0).last_hidden_state
            for (at, start, ids), state in zip(batch, states, strict=True):
                vectors[at][start : start + _WINDOW] = state[1 : len(ids) - 1]
        return [torch.nn.functional.normalize(each, dim=-1) for each in vectors]


def mutual_links(similarity: Similarity) -> tuple[Link, ...]:
    """Two words are linked when a subword of each is the other's nearest."""
    cosines = similarity.cosines
    scores: dict[tuple[int, int], float] = {}
    for row, column in enumerate(cosines.argmax(axis=1).tolist() if cosines.size else ()):
        if cosines[:, column].argmax() == row:
            for english in similarity.english[row]:
                for french in similarity.french[column]:
                    scores[english, french] = max(
                        scores.get((english, french), 0), float(cosines[row, column])
                    )
    return tuple(
        Link(english=one, french=other, score=round(score, 3))
        for (one, other), score in sorted(scores.items())
    )
