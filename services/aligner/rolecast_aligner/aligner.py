"""The aligner stage."""

from collections.abc import Sequence

import numpy as np

from rolecast_aligner.matching import chosen_pairs, link_scores
from rolecast_core.document import Link, Rival
from rolecast_core.stages import Alignment, AlignRequest, Encoding
from rolecast_models.feeds import Array, VisibleWords
from rolecast_models.model import Model


class Aligner:
    def __init__(self, model: Model) -> None:
        self.models, self._model = {"aligner": model.models["encoder"]}, model

    def __call__(self, batch: Sequence[AlignRequest]) -> list[Alignment]:
        pairs = [
            (VisibleWords.of(each.english, "en"), VisibleWords.of(each.french, each.lang)) for each in batch
        ]
        known = [each for request in batch for each in (request.english_encoding, request.french_encoding)]
        with self._model.turn:
            encodings = self._model.encodings([side for pair in pairs for side in pair], known, inner=True)
            vectors = map(self._directions, encodings)
            return [_align(english, french, next(vectors), next(vectors)) for english, french in pairs]

    def _directions(self, encoding: Encoding) -> Array:
        """[layer, token, width], each of length 1."""
        vectors = np.stack([self._model.vectors(each) for each in (encoding.vectors, encoding.inner)])
        directions: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
        return directions


def _align(
    english: VisibleWords, french: VisibleWords, english_vectors: Array, french_vectors: Array
) -> Alignment:
    if not english.tokens or not french.tokens:
        return Alignment(links=())
    scores = link_scores(np.einsum("lew,lfw->ef", english_vectors, french_vectors) / len(english_vectors))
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


def _words_by_token(visible: VisibleWords) -> list[list[int]]:
    words: list[list[int]] = [[] for _ in visible.tokens]
    for position, owner in zip(visible.positions, visible.owners, strict=True):
        words[owner].append(position)
    return words
