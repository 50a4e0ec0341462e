"""The labelling stage: predicates, rolesets and arguments, for one language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.rolesets import LIGHT_VERB, NUMBERED_ROLES, allows, rolesets
from rolecast_core.spans import LEAST_CONFIDENCE, Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import Analysis, Labelling, LabelRequest, Opinion
from rolecast_core.tree import Tree
from rolecast_models.feeds import Array, VisibleWords, by_length
from rolecast_models.model import Model
from rolecast_srl.confidence import ENGLISH, argument_confidence
from rolecast_srl.conventions import finish_frame, well_formed
from rolecast_srl.decoding import TaggedSpan, decode
from rolecast_srl.senses import Senses, roleset_odds

_LIKELY, _LIKELY_NOUN = 0.5, 0.2
"""To be a predicate. A noun must then show a core argument too, so it can afford a lower bar."""
_SLIGHT = 0.002
_LENGTH_STEP = 8
_TAGGED_AT_ONCE = 2048
"""Words, over all frames."""


@dataclass(frozen=True)
class _Sentence:
    request: LabelRequest
    visible: VisibleWords
    tree: Tree
    start: int
    """The row of its first visible word, among those of the whole batch."""
    firsts: list[int]
    """The row of each token's first word, and one past the last."""


class _Sense(NamedTuple):
    """A predicate under one roleset. `row` counts among its sentence's visible words."""

    sentence: _Sentence
    row: int
    roleset: str
    probability: float
    is_predicate: float
    is_own: bool
    """The labeller takes the word for a predicate itself."""


class Evidence(NamedTuple):
    """What a roleset is chosen on. The first `own` names are the word's, and the rest were only proposed."""

    names: list[str]
    own: int
    scores: Array
    counts: Array


class Labeller:
    def __init__(self, model: Model, lang: Lang) -> None:
        self.models, self._model, self._lang = model.models, model, lang
        self._roles, self._prefix = model.manifest.roles, model.manifest.roles_prefix(lang)
        self._grammar = LANGUAGES[lang].grammar
        self._calibration = ENGLISH if lang == "en" else model.manifest.calibration
        self._senses = Senses(model.folder.lexicon.rolesets.get(lang, {}), lang)
        self._has_rolesets = lang in model.folder.lexicon.rolesets
        self._vectors = model.engine.roleset_table(self._prefix)
        self._index = {roleset: row for row, roleset in enumerate(rolesets())}
        self._verbal = [each.id for each in rolesets().values() if each.verbal and each.roles]
        self._once = {at for at, role in enumerate(self._roles) if role in NUMBERED_ROLES}
        self._forbidden = cache(
            lambda name: np.array([name and not allows(name, role) for role in self._roles], bool)
        )

    def __call__(self, batch: Sequence[LabelRequest]) -> list[Labelling]:
        with self._model.turn:
            sentences, outputs = self._read(batch)
            if not outputs:
                return [Labelling(frames=())] * len(batch)
            log_odds, queries, rows, as_word = outputs
            likelihoods = (1 / (1 + np.exp(-log_odds.clip(-30, 30)))).tolist()
            senses = [list(self._predicates(sentence, likelihoods, queries)) for sentence in sentences]
            analyses = iter(self._analyses([sense for each in senses for sense in each], rows, as_word))
        return [
            self._labelling(sentence, [(sense, next(analyses)) for sense in each])
            for sentence, each in zip(sentences, senses, strict=True)
        ]

    def evidence(self, request: LabelRequest) -> list[Evidence]:
        """For each of the request's `predicates`, to fit a model's calibration on."""
        [sentence], outputs = self._read([request])
        queries = dict(zip(sentence.visible.positions, outputs[1], strict=True))
        return [self._evidence(sentence.tree, at, queries[at], ()) for at in request.predicates or ()]

    def _read(self, batch: Sequence[LabelRequest]) -> tuple[list[_Sentence], list[Array]]:
        visible = [VisibleWords.of(request.words, self._lang) for request in batch]
        if not any(each.tokens for each in visible):
            return [], []
        starts = accumulate((len(each.positions) for each in visible), initial=0)
        sentences = [
            _Sentence(request, words, Tree(request.words), start, _firsts(words))
            for request, words, start in zip(batch, visible, starts, strict=False)
        ]
        encodings = self._model.encodings(visible, [each.encoding for each in batch])
        inputs = self._model.head_inputs(visible, encodings)
        return sentences, self._model.engine.run(f"{self._prefix}.predicates", *inputs)

    def _predicates(self, sentence: _Sentence, likelihoods: list[float], queries: Array) -> Iterator[_Sense]:
        request, visible = sentence.request, sentence.visible
        proposed = defaultdict(list)
        for proposal in request.proposals or ():
            proposed[proposal.predicate].append(proposal.roleset)
        for row, (position, part) in enumerate(zip(visible.positions, visible.parts, strict=True)):
            likelihood = likelihoods[sentence.start + row]
            if request.predicates is None:
                is_noun = self._lang != "en" and request.words[position].upos in ("NOUN", "ADJ")
                is_own = likelihood > (_LIKELY_NOUN if is_noun else _LIKELY) and not part
            else:
                is_own = position in request.predicates
            if is_own or position in proposed:
                ranked = self._rolesets(sentence, position, queries[sentence.start + row], proposed[position])
                yield from (_Sense(sentence, row, *each, likelihood, is_own) for each in ranked.items())

    def _evidence(self, tree: Tree, position: int, query: Array, proposed: Sequence[str]) -> Evidence:
        counts = self._senses.candidates(tree, position)
        own = list(counts) or self._verbal
        others = [name for name in dict.fromkeys(proposed) if name in self._index and name not in own]
        tables = [self._table(own) if counts else self._verbal_table, self._table(others)]
        scores = np.concatenate([np.einsum("rw,w->r", each, query) for each in tables])
        seen = np.zeros(len(scores))
        seen[: len(counts)] = list(counts.values())
        return Evidence(own + others, len(own), scores, seen)

    def _table(self, names: Sequence[str]) -> Array:
        return self._vectors.take([self._index[name] for name in names], axis=0).astype(np.float32)

    @cached_property
    def _verbal_table(self) -> Array:
        return self._table(self._verbal)

    def _rolesets(
        self, sentence: _Sentence, position: int, query: Array, proposed: list[str]
    ) -> dict[str, float]:
        """The likeliest roleset, then each proposed one, with their probabilities."""
        if not self._has_rolesets:
            return {"": 1.0}
        is_asked = sentence.request.predicates is not None or sentence.tree.words[position].upos == "VERB"
        if self._lang == "en" and not (is_asked or self._senses.candidates(sentence.tree, position)):
            return {}
        names, own, scores, counts = self._evidence(sentence.tree, position, query, proposed)
        odds = roleset_odds(scores, counts, self._calibration)
        ranked = (int(odds[:own].argmax()), *(names.index(name) for name in proposed if name in self._index))
        return {names[at]: odds.item(at) for at in ranked}

    def _analyses(self, senses: Sequence[_Sense], rows: Array, as_word: Array) -> list[Analysis]:
        lengths = [len(sense.sentence.visible.positions) for sense in senses]
        analyses = {}
        for length, group in by_length(lengths, _LENGTH_STEP, _TAGGED_AT_ONCE):
            members = [senses[at] for at in group]
            columns = [(senses[at].sentence.start, lengths[at], senses[at].row) for at in group]
            starts, sizes, places = np.array(columns, np.int64).T.copy()
            # Only the rows that are read are sent, since a graph copies what it is given.
            wanted = np.minimum(starts[:, None] + np.arange(length), len(rows) - 1)
            used, slots = np.unique(wanted, return_inverse=True)
            vectors = self._vectors[[self._index.get(each.roleset, 0) for each in members]]
            evokers = np.hstack([rows[starts + places], vectors])
            feed = as_word[used], slots, sizes, places, evokers
            [scores] = self._model.engine.run(f"{self._prefix}.arguments", *feed)
            forbidden = np.array([self._forbidden(sense.roleset) for sense in members])
            odds = (np.exp(scores[..., 1::2]) + np.exp(scores[..., 2::2])) * ~forbidden[:, None]
            decoded = self._decode(members, scores, forbidden)
            for at, spans, its_odds in zip(group, decoded, odds, strict=True):
                analyses[at] = self._analysis(senses[at], spans, its_odds[: lengths[at]])
        return [analyses[at] for at in range(len(senses))]

    def _decode(self, senses: Sequence[_Sense], scores: Array, forbidden: Array) -> list[list[TaggedSpan]]:
        """Decoding by token keeps both words of a contraction in one span."""
        lengths = [len(sense.sentence.visible.tokens) for sense in senses]
        for at, (sense, length) in enumerate(zip(senses, lengths, strict=True)):
            if length < sense.sentence.firsts[-1]:
                scores[at, :length] = scores[at, sense.sentence.firsts[:-1]]
        predicates = [sense.sentence.visible.owners[sense.row] for sense in senses]
        return decode(scores, lengths, predicates, forbidden, self._once)

    def _analysis(self, sense: _Sense, spans: list[TaggedSpan], odds: Array) -> Analysis:
        visible, tree, firsts = sense.sentence.visible, sense.sentence.tree, sense.sentence.firsts

        def confidence(row: int, role: int) -> float:
            return round(argument_confidence(odds.item(row, role), sense.is_predicate, self._calibration), 3)

        arguments, light_verb = [], None
        for role, start, end in spans:
            positions, name = visible.positions[firsts[start] : firsts[end]], self._roles[role]
            head = tree.highest(positions)
            surely = confidence(firsts[start] + positions.index(head), role)
            light_verb = head if name == LIGHT_VERB and light_verb is None else light_verb
            if surely >= LEAST_CONFIDENCE or name == LIGHT_VERB:
                first, stop = positions[0], positions[-1] + 1
                arguments.append(RoleSpan(role=name, start=first, end=stop, head=head, confidence=surely))
        evoker = Evoker(
            predicate=visible.positions[sense.row],
            light_verb=light_verb,
            roleset=sense.roleset,
            confidence=round(sense.is_predicate, 3),
        )
        roles: dict[int, dict[str, float]] = {}
        if sense.sentence.request.proposals is not None:
            for row, role in np.argwhere(odds > _SLIGHT).tolist():
                roles.setdefault(visible.positions[row], {})[self._roles[role]] = confidence(row, role)
        if self._grammar:
            arguments = finish_frame(evoker, arguments, tree, self._grammar)
        frame = SpanFrame(evoker=evoker, arguments=tuple(arguments))
        return Analysis(frame=frame, probability=round(sense.probability, 4), roles=roles)

    def _labelling(self, sentence: _Sentence, analysed: Sequence[tuple[_Sense, Analysis]]) -> Labelling:
        frames, opinions = [], []
        for row, group in groupby(analysed, lambda each: each[0].row):
            senses, analyses = zip(*group, strict=True)
            if senses[0].is_own:
                frames.append(analyses[0].frame)
            if sentence.request.proposals is not None:
                position, probability = sentence.visible.positions[row], round(senses[0].is_predicate, 3)
                opinions.append(Opinion(predicate=position, probability=probability, analyses=analyses))
        if self._grammar and sentence.request.predicates is None:
            frames = well_formed(frames, sentence.tree, self._grammar)
        return Labelling(frames=tuple(frames), opinions=tuple(opinions))


def _firsts(visible: VisibleWords) -> list[int]:
    return [*(row for row, part in enumerate(visible.parts) if part < 2), len(visible.parts)]
