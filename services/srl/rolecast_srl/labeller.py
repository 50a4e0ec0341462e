"""The labelling stage: predicates, rolesets and arguments, for one language."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from rolecast_core.document import Lang
from rolecast_core.rolesets import LIGHT_VERB, NUMBERED_ROLES, ROLESETS_FILE, allows, rolesets
from rolecast_core.spans import LEAST_CONFIDENCE, Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import Analysis, Labelling, LabelRequest, Opinion
from rolecast_core.tree import Tree
from rolecast_models.batches import by_length
from rolecast_models.shared import SharedEncoder
from rolecast_models.words import Reading
from rolecast_srl.confidence import ENGLISH, argument_confidences
from rolecast_srl.conventions import finish_frame
from rolecast_srl.decoding import Scores, TaggedSpan, decode
from rolecast_srl.network import RoleHeads, RolesetVectors
from rolecast_srl.senses import candidates, roleset_odds

_PREDICATE_THRESHOLD = 0.5
_SLIGHT = 0.002
_LENGTH_STEP = 8
_TAGGED_AT_ONCE = 2048
"""Words, over all frames."""


@dataclass(frozen=True)
class _Sentence:
    request: LabelRequest
    reading: Reading
    tree: Tree
    start: int
    """The row of its first visible word, among those of the whole batch."""
    firsts: list[int]
    """The row of each token's first word, and one past the last."""


@dataclass(frozen=True)
class _Sense:
    """A predicate under one roleset. `row` counts among its sentence's visible words."""

    sentence: _Sentence
    row: int
    roleset: str
    probability: float
    is_predicate: float
    is_own: bool
    """The labeller takes the word for a predicate itself."""


class Labeller:
    def __init__(self, encoder: SharedEncoder, lang: Lang) -> None:
        manifest = encoder.folder.manifest
        self.models = encoder.models
        self._encoder = encoder
        self._lang = lang
        self._roles = manifest.roles
        self._calibration = ENGLISH if lang == "en" else manifest.calibration
        prefix = manifest.roles_prefix(lang)
        self._heads = encoder.load(RoleHeads(manifest, None), prefix)
        self._index = self._heads.rolesets.index
        source = hashlib.sha256(ROLESETS_FILE.read_bytes()).digest()
        table = encoder.converted(prefix, partial(self._roleset_table, prefix), source)
        self._roleset_vectors = np.frombuffer(table, np.float32).reshape(len(self._index), -1)
        self._verbal = np.flatnonzero([bool(each.verbal and each.roles) for each in rolesets().values()])
        self._once = {at for at, role in enumerate(self._roles) if role in NUMBERED_ROLES}
        self._forbidden = cache(lambda roleset: np.array([not allows(roleset, role) for role in self._roles]))

    def _roleset_table(self, prefix: str) -> bytes:
        vectors = self._encoder.load(
            RolesetVectors(self._encoder.folder.manifest, self._encoder), f"{prefix}.rolesets"
        )
        rows = torch.arange(len(self._index), device=self._encoder.device)
        return bytes(vectors(rows).cpu().numpy().tobytes())

    def __call__(self, batch: Sequence[LabelRequest]) -> list[Labelling]:
        readings = [Reading.of(request.words, self._lang) for request in batch]
        if not any(reading.tokens for reading in readings):
            return [Labelling(frames=())] * len(batch)
        starts = accumulate((len(reading.positions) for reading in readings), initial=0)
        sentences = [
            _Sentence(request, reading, Tree(request.words), start, _firsts(reading))
            for request, reading, start in zip(batch, readings, starts, strict=False)
        ]
        with self._encoder.turn():
            encodings = self._encoder.encodings(readings, [request.encoding for request in batch])
            words = self._heads.words.packed(self._encoder.head_inputs(encodings), readings)
            likelihoods = self._heads.is_predicate(words)[:, 0].sigmoid().tolist()
            queries = self._heads.sense_queries(words).cpu().numpy()
            senses = [list(self._senses(sentence, likelihoods, queries)) for sentence in sentences]
            analyses = iter(self._analyses([sense for each in senses for sense in each], words))
        return [
            _labelling(request, [(sense, next(analyses)) for sense in each])
            for request, each in zip(batch, senses, strict=True)
        ]

    def _senses(self, sentence: _Sentence, likelihoods: list[float], queries: Scores) -> Iterator[_Sense]:
        request, reading = sentence.request, sentence.reading
        proposed = defaultdict(list)
        for proposal in request.proposals or ():
            proposed[proposal.predicate].append(proposal.roleset)
        for row, (position, part) in enumerate(zip(reading.positions, reading.parts, strict=True)):
            likelihood = likelihoods[sentence.start + row]
            if request.predicates is None:
                is_own = likelihood > _PREDICATE_THRESHOLD and not part
            else:
                is_own = position in request.predicates
            if is_own or position in proposed:
                ranked = self._rolesets(sentence, position, queries[sentence.start + row], proposed[position])
                yield from (_Sense(sentence, row, *each, likelihood, is_own) for each in ranked.items())

    def _rolesets(
        self, sentence: _Sentence, position: int, query: Scores, proposed: list[str]
    ) -> dict[str, float]:
        """The likeliest roleset, then each proposed one, with their probabilities."""
        request, word = sentence.request, sentence.tree.words[position]
        counts = candidates(sentence.tree, position, self._lang, self._encoder.folder.lexicon)
        if not counts and self._lang == "en" and word.upos != "VERB" and request.predicates is None:
            return {}
        own = np.array([self._index[name] for name in counts]) if counts else self._verbal
        offered = {name: self._index[name] for name in proposed if name in self._index}
        rows = np.concatenate([own, *([row] for row in offered.values() if row not in own)])
        seen = np.zeros(len(rows))
        seen[: len(counts)] = list(counts.values())
        odds = roleset_odds(np.einsum("rw,w->r", self._roleset_vectors[rows], query), seen, self._lang)
        best = own[odds[: len(own)].argmax()]
        ranked = {self._heads.rolesets.ids[best]: best} | offered
        return {name: odds[rows == row].item() for name, row in ranked.items()}

    def _analyses(self, senses: Sequence[_Sense], words: Tensor) -> list[Analysis]:
        as_words = self._heads.as_word(words)
        lengths = [len(sense.sentence.reading.positions) for sense in senses]
        analyses = {}
        for length, group in by_length(lengths, _LENGTH_STEP, _TAGGED_AT_ONCE):
            members = [senses[at] for at in group]
            scores = self._tag_scores(members, length, words, as_words)
            forbidden = np.stack([self._forbidden(sense.roleset) for sense in members])
            odds = (np.exp(scores[..., 1::2]) + np.exp(scores[..., 2::2])) * ~forbidden[:, None]
            for at, spans, its_odds in zip(
                group, self._decode(members, scores, forbidden), odds, strict=True
            ):
                analyses[at] = self._analysis(senses[at], spans, its_odds[: lengths[at]])
        return [analyses[at] for at in range(len(senses))]

    def _tag_scores(self, senses: Sequence[_Sense], length: int, words: Tensor, as_words: Tensor) -> Scores:
        columns = [(each.sentence.start, len(each.sentence.reading.positions), each.row) for each in senses]
        starts, lengths, predicates = torch.tensor(columns, device=words.device).T
        rows = (starts[:, None] + torch.arange(length, device=words.device)).clamp(max=len(words) - 1)
        vectors = torch.from_numpy(self._roleset_vectors[[self._index[sense.roleset] for sense in senses]])
        evokers = torch.cat([words[starts + predicates], vectors.to(words.device)], dim=-1)
        scores = self._heads.frame_scores(as_words[rows], lengths, predicates, evokers)
        return scores.log_softmax(-1).cpu().numpy()

    def _decode(
        self, senses: Sequence[_Sense], scores: Scores, forbidden: NDArray[np.bool_]
    ) -> list[list[TaggedSpan]]:
        """Decoding by token keeps both words of a contraction in one span."""
        by_token = np.zeros_like(scores)
        lengths = [len(sense.sentence.reading.tokens) for sense in senses]
        for at, sense in enumerate(senses):
            by_token[at, : lengths[at]] = scores[at, sense.sentence.firsts[:-1]]
        predicates = [sense.sentence.reading.owners[sense.row] for sense in senses]
        return decode(by_token, lengths, predicates, forbidden, self._once)

    def _analysis(self, sense: _Sense, spans: list[TaggedSpan], odds: Scores) -> Analysis:
        reading, tree, firsts = sense.sentence.reading, sense.sentence.tree, sense.sentence.firsts
        confidences = argument_confidences(odds, sense.is_predicate, self._calibration)
        arguments = []
        for role, start, end in spans:
            positions = reading.positions[firsts[start] : firsts[end]]
            head = tree.highest(positions)
            span = RoleSpan(
                role=self._roles[role],
                start=positions[0],
                end=positions[-1] + 1,
                head=head,
                confidence=round(confidences.item(firsts[start] + positions.index(head), role), 3),
            )
            if span.confidence >= LEAST_CONFIDENCE or span.role == LIGHT_VERB:
                arguments.append(span)
        evoker = Evoker(
            predicate=reading.positions[sense.row],
            roleset=sense.roleset,
            confidence=round(sense.is_predicate, 3),
        )
        roles: dict[int, dict[str, float]] = {}
        if sense.sentence.request.proposals is not None:
            for row, role in np.argwhere(odds > _SLIGHT).tolist():
                roles.setdefault(reading.positions[row], {})[self._roles[role]] = round(
                    confidences.item(row, role), 3
                )
        frame = finish_frame(SpanFrame(evoker=evoker, arguments=tuple(arguments)), tree, self._lang)
        return Analysis(frame=frame, probability=round(sense.probability, 4), roles=roles)


def _firsts(reading: Reading) -> list[int]:
    return [*(row for row, part in enumerate(reading.parts) if part < 2), len(reading.parts)]


def _labelling(request: LabelRequest, analysed: Sequence[tuple[_Sense, Analysis]]) -> Labelling:
    by_row: dict[int, tuple[_Sense, list[Analysis]]] = {}
    for sense, analysis in analysed:
        by_row.setdefault(sense.row, (sense, []))[1].append(analysis)
    frames = tuple(analyses[0].frame for sense, analyses in by_row.values() if sense.is_own)
    if request.proposals is None:
        return Labelling(frames=frames)
    opinions = (
        Opinion(
            predicate=sense.sentence.reading.positions[row],
            probability=round(sense.is_predicate, 3),
            analyses=tuple(analyses),
        )
        for row, (sense, analyses) in by_row.items()
    )
    return Labelling(frames=frames, opinions=tuple(opinions))
