"""Fits a model's choice of rolesets, and its French `confidence`, to labelled text that it never learnt."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import log
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from rolecast.training.export import write_manifest
from rolecast_core.document import Frame
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame
from rolecast_core.settings import Settings
from rolecast_core.spans import locate
from rolecast_core.stages import LabelRequest, ParseRequest
from rolecast_models.folder import Calibration, ModelFolder
from rolecast_models.model import Model
from rolecast_parser.parser import Parser
from rolecast_srl.confidence import log_odds
from rolecast_srl.labeller import Evidence, Labeller
from rolecast_srl.senses import roleset_odds

FEWEST_ARGUMENTS = 300
_FEWEST_OF_A_KIND = 20
"""Right ones, and wrong ones."""
_WEIGHTS = tuple(product((0.2, 0.35, 0.5, 0.7, 1.0), (0.2, 0.35, 0.5, 0.7, 1.0, 1.5)))

Judged = tuple[float, float, bool]
"""The heads' probabilities for an argument's role and its predicate, and whether it is right."""


def calibrate(path: Path, references: Sequence[OffsetDocument], settings: Settings) -> None:
    """With too little to go on, the folder stays as it is."""
    if sum(len(frame.arguments) for each in references for frame in each.frames) < FEWEST_ARGUMENTS:
        return
    folder = ModelFolder.open(path)
    model, lang = Model(folder, settings), folder.manifest.languages[0]
    requests = [ParseRequest(text=each.text, lang=lang, with_encodings=True) for each in references]
    sentences = [
        (reference, LabelRequest(words=words, encoding=encoding))
        for reference, parse in zip(references, Parser(model)(requests), strict=True)
        for words, encoding in zip(parse.sentences, parse.encodings, strict=True)
    ]

    def labeller_with(calibration: Calibration) -> Labeller:
        model.manifest = folder.manifest.model_copy(update={"calibration": calibration})
        return Labeller(model, lang)

    labeller = labeller_with(Calibration())
    senses = _sense_weights([each for sentence in sentences for each in _senses(labeller, *sentence)])
    labellings = labeller_with(senses)([request for _, request in sentences])
    judged: list[Judged] = []
    for (reference, request), labelling in zip(sentences, labellings, strict=True):
        gold = {at: each for each in _frames(reference) for at in (each.predicate, each.light_verb)}
        for frame in (locate(each, request.words, reference.text) for each in labelling.frames):
            own = gold.get((frame.predicate.start, frame.predicate.end))
            is_verb = request.words[frame.predicate.word - 1].upos == "VERB"
            if own or is_verb or reference.other_frames is not None:
                judged += judge(frame, own.arguments if own else ())
    calibration = (fitted(judged) or senses).model_copy(update={"sense": senses.sense, "count": senses.count})
    write_manifest(folder.manifest.model_copy(update={"calibration": calibration}), path)


def judge(frame: Frame, gold: Sequence[OffsetArgument]) -> Iterator[Judged]:
    """Each of its arguments but the `R-` and `C-` ones, which no reference has."""
    for each in frame.arguments:
        if not each.role.startswith(("R-", "C-")):
            is_right = any(one.role == each.role and each.head.start in range(*one.span) for one in gold)
            yield each.confidence, frame.confidence, is_right


def _frames(reference: OffsetDocument) -> tuple[OffsetFrame, ...]:
    return reference.frames + (reference.other_frames or ())


def _senses(
    labeller: Labeller, reference: OffsetDocument, request: LabelRequest
) -> Iterator[tuple[Evidence, int]]:
    """For each labelled roleset that the lexicon lists: what the labeller weighs, and its place in that."""
    gold = {each.predicate: each.roleset for each in _frames(reference) if each.roleset}
    if words := [word for word in request.words if word.norm and (word.start, word.end) in gold]:
        given = request.model_copy(update={"predicates": tuple(word.id - 1 for word in words)})
        for word, evidence in zip(words, labeller.evidence(given), strict=True):
            if evidence.counts.any() and gold[word.start, word.end] in evidence.names:
                yield evidence, evidence.names.index(gold[word.start, word.end])


def _sense_weights(senses: Sequence[tuple[Evidence, int]]) -> Calibration:
    """Those that make the labelled rolesets likeliest, with no single one counting for too much."""

    def likelihood(weights: Calibration) -> float:
        return sum(log(roleset_odds(each.scores, each.counts, weights)[at] + 0.05) for each, at in senses)

    return max((Calibration(sense=sense, count=count) for sense, count in _WEIGHTS), key=likelihood)


def fitted(judged: Sequence[Judged]) -> Calibration | None:
    outcomes = [is_right for _, _, is_right in judged]
    if min(outcomes.count(True), outcomes.count(False)) < _FEWEST_OF_A_KIND:
        return None
    regression = LogisticRegression().fit([[log_odds(each) for each in row[:2]] for row in judged], outcomes)
    role, predicate, bias = (round(float(each), 2) for each in (*regression.coef_[0], *regression.intercept_))
    return Calibration(role=role, predicate=predicate, bias=bias) if role > 0 else None
