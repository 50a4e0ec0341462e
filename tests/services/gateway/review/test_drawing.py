import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.document import Sentence
from rolecast_core.spans import locate
from rolecast_core.trace import replay
from rolecast_explanation.reasons import labels_of
from rolecast_gateway.review.amending import amended, credited, span_frames, stored_trace
from rolecast_gateway.review.drawing import DrawnFrame, redrawn
from rolecast_gateway.review.errors import InvalidEdit
from support.built import words

TEXT = "Nous soutenons votre projet ici"
WORDS = words("Nous/PRON/2/nsubj soutenons/VERB/0/root votre/DET/4/det projet/NOUN/2/obj ici/ADV/2/advmod")


def drawn(*arguments, roleset="support.01", **more):
    spans = [{"role": role, "start": start, "end": end} for role, start, end in arguments]
    return DrawnFrame(roleset=roleset, arguments=spans, **more)


@st.composite
def frame_lists(draw):
    drawings = {}
    for predicate in draw(st.sets(st.integers(0, 4), max_size=3)):
        others = draw(st.permutations([at for at in range(5) if at != predicate]))
        roles = draw(st.lists(st.sampled_from(["ARG0", "ARG1", "ARGM-LOC"]), unique=True))
        spans = [(role, at, at + 1) for role, at in zip(roles, others, strict=False)]
        drawings[predicate] = drawn(*spans, roleset=draw(st.sampled_from(["support.01", "help.01"])))
    return redrawn((), drawings, WORDS)


def as_model(frames):
    said = {"source": "model", "confidence": 0.7}
    return [
        frame.model_copy(
            update={
                "evoker": frame.evoker.model_copy(update=said),
                "arguments": tuple(each.model_copy(update=said) for each in frame.arguments),
            }
        )
        for frame in frames
    ]


@given(frame_lists(), frame_lists())
def test_an_amended_trace_replays_to_the_corrected_frames(before, after):
    model = as_model(before)
    sentence = Sentence(
        start=0, end=len(TEXT), words=WORDS, frames=tuple(locate(each, WORDS, TEXT) for each in model)
    )
    assert span_frames(sentence) == model
    wanted = credited(after, model)
    trace = amended(stored_trace(sentence), wanted)
    assert all(replay(each.steps) == each.frame for each in trace.predicates)
    assert trace.frames == wanted
    assert list(map(labels_of, wanted)) == list(map(labels_of, after))


@given(frame_lists())
def test_drawing_what_the_model_said_corrects_nothing(frames):
    assert credited(frames, as_model(frames)) == as_model(frames)


def test_only_what_changed_is_marked_corrected():
    model = as_model(redrawn((), {1: drawn(("ARG0", 0, 1), ("ARG1", 2, 5))}, WORDS))
    [frame] = credited(redrawn(model, {1: drawn(("ARG0", 0, 1), ("ARG1", 2, 4))}, WORDS), model)
    assert frame.evoker.source == "corrected"
    assert [(each.source, each.head) for each in frame.arguments] == [("model", 0), ("corrected", 3)]


@pytest.mark.parametrize(
    ("predicate", "drawing", "cause"),
    [
        (5, drawn(), "outside the sentence"),
        (-1, drawn(), "outside the sentence"),
        (1, drawn(light_verb=1), "its own light verb"),
        (1, drawn(roleset="soutenir.01"), "no roleset “soutenir.01”"),
        (1, drawn(("AGENT", 0, 1)), "not a role"),
        (1, drawn(("ARG4", 0, 1)), "has no ARG4: it has ARG0, ARG1"),
        (1, drawn(("ARG0", 0, 1), ("ARG0", 2, 3)), "C-ARG0"),
        (1, drawn(("ARG0", 2, 2)), "at least one word"),
        (1, drawn(("ARG0", 2, 6)), "inside the sentence"),
        (1, drawn(("ARG0", 0, 2)), "covers the predicate"),
        (1, drawn(("ARG0", 2, 4), ("ARG1", 3, 5)), "overlap on “projet”"),
    ],
)
def test_a_frame_that_breaks_a_rule_is_refused_with_the_rule(predicate, drawing, cause):
    with pytest.raises(InvalidEdit, match=cause):
        redrawn((), {predicate: drawing}, WORDS)
