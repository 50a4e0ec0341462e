"""The aligner stage."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor
from torch.nn.functional import normalize

from rolecast_aligner.matching import chosen_pairs, link_scores
from rolecast_core.document import Link, Rival
from rolecast_core.stages import Alignment, AlignRequest
from rolecast_encoder.shared import SharedEncoder
from rolecast_encoder.words import Reading, tamed


class Aligner:
    def __init__(self, encoder: SharedEncoder) -> None:
        self.models = {"aligner": encoder.models["encoder"]}
        self._encoder = encoder

    def __call__(self, batch: Sequence[AlignRequest]) -> list[Alignment]:
        pairs = [(Reading.of(request.english, "en"), Reading.of(request.french, "fr")) for request in batch]
        with self._encoder.turn():
            vectors = iter(self._encoder.vectors([reading for pair in pairs for reading in pair]))
            return [_align(english, french, next(vectors), next(vectors)) for english, french in pairs]


def _align(english: Reading, french: Reading, english_vectors: Tensor, french_vectors: Tensor) -> Alignment:
    if not english.tokens or not french.tokens:
        return Alignment(links=())
    english_vectors, french_vectors = (
        normalize(tamed(each), dim=-1) for each in (english_vectors, french_vectors)
    )
    similarity = (english_vectors @ french_vectors.mT).mean(dim=0)
    scores = link_scores(similarity.cpu().numpy())
    pairs = chosen_pairs(scores)
    unlinked = scores.copy()
    for pair in pairs:
        unlinked[pair] = -np.inf

    def words(reading: Reading, token: int) -> list[int]:
        return [
            position
            for position, owner in zip(reading.positions, reading.owners, strict=True)
            if owner == token
        ]

    links = []
    for row, column in pairs:
        second = int(unlinked[row].argmax())
        rival = Rival(french=words(french, second)[0], score=round(float(scores[row, second]), 3))
        runner_up = None if (row, second) in pairs else rival
        score = round(float(scores[row, column]), 3)
        links += [
            Link(english=source, french=target, score=score, runner_up=runner_up)
            for source in words(english, row)
            for target in words(french, column)
        ]
    return Alignment(links=tuple(links))
