"""Fits a model's French `confidence` to labelled text that it was not trained on."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.linear_model import LogisticRegression

from rolecast.evaluation.measures import explained, with_model
from rolecast.evaluation.roles import compare
from rolecast.training.export import write_manifest
from rolecast_core.document import Options
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from rolecast_models.folder import Calibration, ModelFolder
from rolecast_srl.confidence import log_odds

FEWEST_ARGUMENTS = 300
_FEWEST_OF_A_KIND = 20
"""Right ones, and wrong ones."""

Judged = tuple[float, float, bool]
"""The heads' probabilities for an argument's role and its predicate, and whether it is right."""


def calibrate(folder: Path, references: Sequence[OffsetDocument], settings: Settings) -> None:
    """With too little to go on, the folder stays as it is."""
    if sum(len(frame.arguments) for each in references for frame in each.frames) < FEWEST_ARGUMENTS:
        return
    manifest = ModelFolder.open(folder).manifest
    with TemporaryDirectory() as place:
        raw = Path(shutil.copytree(folder, place, dirs_exist_ok=True))
        write_manifest(manifest.model_copy(update={"calibration": Calibration()}), raw)
        explanations = explained(references, Options(method="direct"), False, with_model(settings, raw))
        judged = [
            (argument.confidence, each.got.confidence, argument in each.right)
            for reference, explanation in zip(references, explanations, strict=True)
            for each in compare(reference, explanation.document)
            if each.got
            for argument in (*each.right, *each.spurious)
        ]
    if calibration := fitted(judged):
        write_manifest(manifest.model_copy(update={"calibration": calibration}), folder)


def fitted(judged: Sequence[Judged]) -> Calibration | None:
    outcomes = [is_right for _, _, is_right in judged]
    if min(outcomes.count(True), outcomes.count(False)) < _FEWEST_OF_A_KIND:
        return None
    regression = LogisticRegression().fit(log_odds([each[:2] for each in judged]), outcomes)
    role, predicate, bias = (round(float(each), 2) for each in (*regression.coef_[0], *regression.intercept_))
    return Calibration(role=role, predicate=predicate, bias=bias) if role > 0 else None
