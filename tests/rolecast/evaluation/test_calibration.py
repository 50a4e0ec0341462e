import pytest

from rolecast.evaluation.calibration import argument_outcomes, calibration, frame_outcomes
from rolecast.evaluation.roles import compare
from rolecast_core.offsets import OffsetDocument, OffsetFrame, as_offsets
from support.built import clause


def test_each_bin_s_gap_is_weighted_by_its_labels():
    sure = [(1.0, True), (0.9, True), (0.95, False)]

    found = calibration([*sure, (0.25, True)])

    assert [(each.low, each.labels) for each in found.bins] == [(0.2, 1), (0.9, 3)]
    assert found.error == pytest.approx((3 * (0.95 - 2 / 3) + 0.75) / 4)


def test_no_labels_give_no_figure_rather_than_a_perfect_one():
    assert calibration([]).error is None


def test_frames_and_arguments_are_judged_apart():
    ours = clause("Il soutient Paris", confidence=0.8)
    [frame] = as_offsets(ours)
    without_object = frame.model_copy(update={"arguments": frame.arguments[:1], "roleset": "back.01"})
    reference = OffsetDocument(id="1", text=ours.text, frames=[without_object])

    assert argument_outcomes(compare(reference, ours)) == [(1.0, True), (1.0, False)]
    assert frame_outcomes(compare(reference, ours)) == [(0.8, True)]
    assert frame_outcomes(compare(reference.model_copy(update={"frames": ()}), ours)) == [(0.8, False)]


def test_confidences_are_never_written_and_a_reference_may_have_any():
    [frame] = as_offsets(clause("Il soutient Paris", confidence=0.8))
    written = frame.model_dump()

    assert (written.keys(), written["arguments"][0].keys()) == (
        {"predicate", "light_verb", "roleset", "arguments"},
        {"role", "span", "head"},
    )
    assert OffsetFrame.model_validate(written | {"confidence": "high"}).model_dump() == written
