"""The aligner stage."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor
from torch.nn.functional import normalize

from rolecast_aligner.matching import chosen_pairs, link_scores
from rolecast_core.document import Link, Rival
from rolecast_core.stages import Alignment, AlignRequest
from rolecast_models.shared import SharedEncoder
from rolecast_models.words import Reading, tamed


class Aligner:
    def __init__(self, encoder: SharedEncoder) -> None:
        self.models = {"aligner": encoder.models["encoder"]}
        self._encoder = encoder

    def __call__(self, batch: Sequence[AlignRequest]) -> list[Alignment]:
        pairs = [(Reading.of(request.english, "en"), Reading.of(request.french, "fr")) for request in batch]
        known = [each for request in batch for each in (request.english_encoding, request.french_encoding)]
        with self._encoder.turn():
            encodings = self._encoder.encodings([reading for pair in pairs for reading in pair], known)
            vectors = (self._encoder.vectors(each).float() for each in encodings)
            return [_align(english, french, next(vectors), next(vectors)) for english, french in pairs]


def _align(english: Reading, french: Reading, english_vectors: Tensor, french_vectors: Tensor) -> Alignment:
    if not english.tokens or not french.tokens:
        return Alignment(links=())
    english_vectors, french_vectors = (
        normalize(tamed(each), dim=-1) for each in (english_vectors, french_vectors)
    )
    similarity = (english_vectors @ french_vectors.mT).mean(dim=0)
    scores = link_scores(similarity.numpy())
    pairs = chosen_pairs(scores)
    unlinked = scores.copy()
    for pair in pairs:
        unlinked[pair] = -np.inf

    english_words, french_words = _words_by_token(english), _words_by_token(french)
    links = []
    for row, column in pairs:
        second = int(unlinked[row].argmax())
        rival = Rival(french=french_words[second][0], score=round(float(scores[row, second]), 3))
        runner_up = None if unlinked[row, second] == -np.inf else rival
        score = round(float(scores[row, column]), 3)
        links += [
            Link(english=source, french=target, score=score, runner_up=runner_up)
            for source in english_words[row]
            for target in french_words[column]
        ]
    return Alignment(links=tuple(links))


def _words_by_token(reading: Reading) -> list[list[int]]:
    words: list[list[int]] = [[] for _ in reading.tokens]
    for position, owner in zip(reading.positions, reading.owners, strict=True):
        words[owner].append(position)
    return words
