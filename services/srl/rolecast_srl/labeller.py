"""The labelling stage: predicates, rolesets and arguments, for one language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from rolecast_core.document import Lang
from rolecast_core.rolesets import NUMBERED_ROLES, allows, rolesets
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import Analysis, Labelling, LabelRequest, Opinion
from rolecast_core.tree import Tree
from rolecast_encoder.shared import TOP, SharedEncoder
from rolecast_encoder.words import Reading
from rolecast_srl.conventions import finish_frame
from rolecast_srl.decoding import Scores, decode
from rolecast_srl.network import RoleHeads
from rolecast_srl.senses import candidates

_PREDICATE_THRESHOLD = 0.5
# The weights of the head's score and of the lexicon's count, chosen on the dev split. The head learnt
# mostly from English, and alone it takes a French verb for its English look-alike.
_ROLESET_WEIGHTS = {"en": (1.0, 0.0), "fr": (1 / 3, 1.5)}
_UNSEEN_COUNT = 0.02
_SLIGHT = 0.002
_TAGGED_AT_ONCE = 4096


@dataclass(frozen=True)
class _Sense:
    """A predicate under one roleset. `row` counts among the visible words."""

    row: int
    roleset: str
    probability: float
    is_predicate: float


class Labeller:
    def __init__(self, encoder: SharedEncoder, lang: Lang) -> None:
        self.models = encoder.models
        self._encoder = encoder
        self._lang = lang
        self._roles = encoder.folder.manifest.roles
        with encoder.turn():
            self._heads = encoder.load(RoleHeads(encoder.folder.manifest, encoder.encoder), "roles")
            self._verbal = [roleset.id for roleset in rolesets().values() if roleset.verbal and roleset.roles]
        self._once = {at for at, role in enumerate(self._roles) if role in NUMBERED_ROLES}

    def __call__(self, batch: Sequence[LabelRequest]) -> list[Labelling]:
        readings = [Reading.of(request.words, self._lang) for request in batch]
        with self._encoder.turn():
            return [
                self._label(request, reading, vectors[TOP]) if reading.tokens else Labelling(frames=())
                for request, reading, vectors in zip(
                    batch, readings, self._encoder.vectors(readings), strict=True
                )
            ]

    def _label(self, request: LabelRequest, reading: Reading, tokens: Tensor) -> Labelling:
        words = self._heads.words(tokens[None], [reading])
        likelihoods: list[float] = self._heads.is_predicate(words)[0, :, 0].sigmoid().tolist()
        own = {
            position
            for position, likelihood, part in zip(reading.positions, likelihoods, reading.parts, strict=True)
            if (
                likelihood > _PREDICATE_THRESHOLD and not part
                if request.predicates is None
                else position in request.predicates
            )
        }
        senses = []
        for row, position in enumerate(reading.positions):
            proposed = [each.roleset for each in request.proposals or () if each.predicate == position]
            if position in own or proposed:
                ranked = self._rolesets(request, position, words[0, row], proposed)
                senses += [_Sense(row, roleset, odds, likelihoods[row]) for roleset, odds in ranked.items()]

        tree = Tree(request.words)
        analyses: dict[int, list[Analysis]] = {}
        for sense, scores in zip(senses, self._tag_scores(words, senses), strict=True):
            analysis = self._analysis(sense, scores, reading, tree, detailed=request.proposals is not None)
            analyses.setdefault(sense.row, []).append(analysis)
        opinions = [
            Opinion(
                predicate=reading.positions[row], probability=round(likelihoods[row], 3), analyses=tuple(each)
            )
            for row, each in analyses.items()
        ]
        return Labelling(
            frames=tuple(opinion.analyses[0].frame for opinion in opinions if opinion.predicate in own),
            opinions=() if request.proposals is None else tuple(opinions),
        )

    def _rolesets(
        self, request: LabelRequest, position: int, vector: Tensor, proposed: list[str]
    ) -> dict[str, float]:
        """The likeliest roleset, then each proposed one, with their probabilities."""
        word = request.words[position]
        counts = candidates(word, request.words, self._lang, self._encoder.folder.lexicon)
        if not counts and self._lang == "en" and word.upos != "VERB" and request.predicates is None:
            return {}
        own = list(counts) or self._verbal
        names = list(dict.fromkeys([*own, *(roleset for roleset in proposed if roleset in rolesets())]))
        indices = torch.tensor([self._heads.rolesets.index[name] for name in names], device=vector.device)
        prior = torch.tensor([counts.get(name, 0.0) + _UNSEEN_COUNT for name in names], device=vector.device)
        head_weight, count_weight = _ROLESET_WEIGHTS[self._lang]
        scores = head_weight * self._heads.roleset_scores(vector, indices) + count_weight * prior.log()
        odds = dict(zip(names, scores.softmax(-1).tolist(), strict=True))
        return {name: odds[name] for name in (max(own, key=odds.__getitem__), *proposed) if name in odds}

    def _tag_scores(self, words: Tensor, senses: Sequence[_Sense]) -> list[Scores]:
        lengths = torch.tensor([words.shape[1]], device=words.device)
        frames = [(0, sense.row, self._heads.rolesets.index[sense.roleset]) for sense in senses]
        step = max(_TAGGED_AT_ONCE // words.shape[1], 1)
        scores: list[Scores] = []
        for start in range(0, len(frames), step):
            columns = torch.tensor(frames[start : start + step], device=words.device).T
            scores.extend(self._heads.tag_scores(words, lengths, *columns).log_softmax(-1).cpu().numpy())
        return scores

    def _analysis(
        self, sense: _Sense, scores: Scores, reading: Reading, tree: Tree, detailed: bool
    ) -> Analysis:
        odds = np.exp(scores[:, 1::2]) + np.exp(scores[:, 2::2])
        forbidden = [at for at, role in enumerate(self._roles) if not allows(sense.roleset, role)]
        odds[:, forbidden] = 0
        # Decoding by token keeps both words of a contraction in one span.
        firsts = [row for row, part in enumerate(reading.parts) if part < 2] + [len(reading.parts)]
        arguments = []
        for role, start, end in decode(scores[firsts[:-1]], reading.owners[sense.row], forbidden, self._once):
            positions = reading.positions[firsts[start] : firsts[end]]
            head = tree.highest(positions)
            confidence = round(float(odds[firsts[start] + positions.index(head), role]), 3)
            span = RoleSpan(
                role=self._roles[role],
                start=positions[0],
                end=positions[-1] + 1,
                head=head,
                confidence=confidence,
            )
            arguments.append(span)
        evoker = Evoker(
            predicate=reading.positions[sense.row],
            roleset=sense.roleset,
            confidence=round(sense.is_predicate, 3),
        )
        roles: dict[int, dict[str, float]] = {}
        for row, role in np.argwhere(odds > _SLIGHT).tolist() if detailed else ():
            roles.setdefault(reading.positions[row], {})[self._roles[role]] = round(float(odds[row, role]), 3)
        frame = finish_frame(SpanFrame(evoker=evoker, arguments=tuple(arguments)), tree, self._lang)
        return Analysis(frame=frame, probability=round(sense.probability, 4), roles=roles)
