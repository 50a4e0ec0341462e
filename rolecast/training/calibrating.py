"""Fits a model's choice of rolesets, and its French `confidence`, to labelled text that it never learnt."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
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
    lang = folder.manifest.languages[0]
    model = Model(
        replace(folder, manifest=folder.manifest.model_copy(update={"calibration": Calibration()})), settings
    )
    parses = Parser(model)(
        [ParseRequest(text=each.text, lang=lang, with_encodings=True) for each in references]
    )
    sentences = [
        (reference, LabelRequest(words=words, encoding=encoding))
        for reference, parse in zip(references, parses, strict=True)
        for words, encoding in zip(parse.sentences, parse.encodings, strict=True)
    ]
    labeller = Labeller(model, lang)
    senses = _sense_weights([each for sentence in sentences for each in _senses(labeller, *sentence)])
    model.manifest = model.manifest.model_copy(update={"calibration": senses})
    labeller = Labeller(model, lang)
    judged: list[Judged] = []
    for (reference, request), labelling in zip(
        sentences, labeller([each for _, each in sentences]), strict=True
    ):
        gold = {at: each for each in _frames(reference) for at in (each.predicate, each.light_verb)}
        for frame in (locate(each, request.words, reference.text) for each in labelling.frames):
            own = gold.get((frame.predicate.start, frame.predicate.end))
            if (
                own
                or reference.other_frames is not None
                or request.words[frame.predicate.word - 1].upos == "VERB"
            ):
                judged += judge(frame, own.arguments if own else ())
    calibration = (fitted(judged) or senses).model_copy(update={"sense": senses.sense, "count": senses.count})
    write_manifest(folder.manifest.model_copy(update={"calibration": calibration}), path)


def judge(frame: Frame, gold: Sequence[OffsetArgument]) -> Iterator[Judged]:
    """Each of its arguments but the `R-` and `C-` ones, which no reference has."""
    for each in frame.arguments:
        if not each.role.startswith(("R-", "C-")):
            spans = (one.span for one in gold if one.role == each.role)
            yield (
                each.confidence,
                frame.confidence,
                any(start <= each.head.start < end for start, end in spans),
            )


def _frames(reference: OffsetDocument) -> tuple[OffsetFrame, ...]:
    return reference.frames + (reference.other_frames or ())


def _senses(
    labeller: Labeller, reference: OffsetDocument, request: LabelRequest
) -> Iterator[tuple[Evidence, str]]:
    gold = {each.predicate: each.roleset for each in _frames(reference) if each.roleset}
    found = {
        word.id - 1: gold[word.start, word.end]
        for word in request.words
        if word.norm and (word.start, word.end) in gold
    }
    if found:
        yield from zip(
            labeller.evidence(request.model_copy(update={"predicates": tuple(found)})),
            found.values(),
            strict=True,
        )


def _sense_weights(senses: Sequence[tuple[Evidence, str]]) -> Calibration:
    """Those that make the labelled rolesets likeliest, with no single one counting for too much."""
    listed = [
        (each, each.names.index(roleset))
        for each, roleset in senses
        if each.counts.any() and roleset in each.names
    ]
    return max(
        (Calibration(sense=sense, count=count) for sense, count in _WEIGHTS),
        key=lambda weights: sum(
            math.log(roleset_odds(each.scores, each.counts, weights)[at] + 0.05) for each, at in listed
        ),
    )


def fitted(judged: Sequence[Judged]) -> Calibration | None:
    outcomes = [is_right for _, _, is_right in judged]
    if min(outcomes.count(True), outcomes.count(False)) < _FEWEST_OF_A_KIND:
        return None
    regression = LogisticRegression().fit([[log_odds(each) for each in row[:2]] for row in judged], outcomes)
    role, predicate, bias = (round(float(each), 2) for each in (*regression.coef_[0], *regression.intercept_))
    return Calibration(role=role, predicate=predicate, bias=bias) if role > 0 else None
