import shutil

import numpy as np
import pytest

from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast.training.calibrating import calibrate, fitted
from rolecast_core.settings import Settings
from rolecast_models.folder import SHIPPED, Calibration, ModelFolder
from rolecast_srl.confidence import argument_confidence
from support.processes import ROOT


def test_the_fit_finds_the_weights_that_made_the_outcomes():
    chance, truth = np.random.default_rng(0), Calibration(role=0.5, predicate=0.25, bias=-1.5)
    probabilities = 1 / (1 + np.exp(-chance.uniform(0, 7, (8000, 2))))
    judged = [
        (role, predicate, bool(chance.random() < argument_confidence(role, predicate, truth)))
        for role, predicate in probabilities
    ]

    assert fitted(judged).model_dump() == pytest.approx(truth.model_dump(), abs=0.15)


def test_labels_that_are_nearly_all_right_give_no_fit():
    assert fitted([(0.9, 0.9, True)] * 500 + [(0.5, 0.9, False)] * 3) is None


@pytest.mark.models
def test_a_folder_is_renamed_by_its_new_calibration_and_left_alone_with_little_to_go_on(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    references, shipped = read_offset_documents(ROOT / "data/short-sentences.txt", "dev"), ModelFolder.open()

    calibrate(folder, references[:20], Settings())
    assert ModelFolder.open(folder).manifest == shipped.manifest

    # The fit needs wrong labels, and a good model may make too few.
    bare = [
        each.model_copy(
            update={"frames": tuple(one.model_copy(update={"arguments": ()}) for one in each.frames)}
        )
        for each in references[::8]
    ]
    calibrate(folder, [*references, *bare], Settings())
    manifest = ModelFolder.open(folder).manifest
    assert manifest.calibration not in (Calibration(), shipped.manifest.calibration)
    assert manifest.name != shipped.manifest.name
