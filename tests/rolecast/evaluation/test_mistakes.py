"""Each test spoils one stage's input to the real projector, and the blame must fall on that stage."""

import pytest

from rolecast.evaluation.mistakes import find_mistakes
from rolecast_core.document import Document, Link
from rolecast_core.offsets import OffsetDocument, as_offsets
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.stages import ProjectRequest
from rolecast_core.trace import Explanation, SentenceTrace, Step, Translation, apply, supplied
from rolecast_pipeline.pipeline import sentence_of
from rolecast_pipeline.threshold import without_doubtful
from rolecast_projector.projector import project
from support.built import clause, words

TEXT = "Il soutient Paris"
FRENCH = words("Il/PRON/2/nsubj soutient/VERB/0/root Paris/PROPN/2/obj")
REFERENCE = OffsetDocument(id="7", text=TEXT, frames=as_offsets(clause(TEXT)))
ENGLISH = "They/PRON/2/nsubj support/VERB/0/root Paris/PROPN/2/obj"


def frame(roleset="support.01", **heads):
    spans = [RoleSpan(role=role, start=at, end=at + 1, head=at) for role, at in heads.items()]
    return SpanFrame(evoker=Evoker(predicate=1, roleset=roleset), arguments=spans)


RIGHT = frame(ARG0=0, ARG1=2)


def projected(english=ENGLISH, frames=(RIGHT,), links=((0, 0), (1, 1), (2, 2))):
    parsed = words(english)
    scored = [Link(english=one, french=other, score=(*score, 0.9)[0]) for one, other, *score in links]
    projection = project(
        ProjectRequest(method="fcfa", french=FRENCH, english=parsed, frames=frames, links=scored)
    )
    return SentenceTrace(
        words=FRENCH,
        translation=Translation(text=" ".join(word.form for word in parsed)),
        english_words=parsed,
        links=scored,
        predicates=projection.predicates,
    )


def edited(trace, stage, **edit):
    [predicate] = trace.predicates
    step = Step(stage=stage, rule="a-rule", reason="A reason.", **edit)
    changes = {"steps": (*predicate.steps, step), "frame": apply(predicate.frame, step)}
    return trace.model_copy(update={"predicates": (predicate.model_copy(update=changes),)})


def mistakes(trace, reference=REFERENCE):
    document = Document(id="7", text=TEXT, lang="fr", method="fcfa", sentences=[sentence_of(trace, TEXT)])
    return find_mistakes(reference, Explanation(document=document, sentences=[trace]))


def blamed(trace, reference=REFERENCE):
    return {(each.kind, each.cause) for each in mistakes(trace, reference)}


def test_a_sound_projection_has_no_mistake():
    assert mistakes(projected()) == []


@pytest.mark.parametrize(
    ("spoilt", "kind", "cause"),
    [
        (
            {
                "english": "He/PRON/2/nsubj supports/VERB/0/root",
                "frames": [frame(ARG0=0)],
                "links": [(0, 0), (1, 1)],
            },
            "missed",
            "translation",
        ),
        (
            {"english": "His/PRON/2/nmod dear/ADJ/0/root Paris/PROPN/2/obj", "frames": []},
            "missed",
            "translation",
        ),
        ({"frames": [frame("help.01", ARG0=0, ARG2=2)]}, "wrong-role", "translation"),
        ({"frames": [frame(ARG0=0, ARG2=2)]}, "wrong-role", "english-labels"),
        ({"frames": [frame("support.02", ARG0=0, ARG2=2)]}, "wrong-role", "english-labels"),
        ({"frames": [frame(ARG0=0)]}, "missed", "english-labels"),
        ({"frames": []}, "missed", "english-labels"),
        ({"frames": [frame("visit.01", ARG0=0, ARG1=2)], "links": [(0, 0), (1, 1)]}, "missed", "translation"),
        (
            {"english": ENGLISH.replace("support", "visit"), "links": [(0, 0), (2, 2)]},
            "missed",
            "translation",
        ),
        ({"links": [(0, 0), (1, 1)]}, "missed", "alignment"),
        ({"links": [(0, 0), (2, 2)]}, "missed", "alignment"),
        ({"links": [(0, 0), (0, 1), (1, 1), (2, 2)]}, "missed", "projection"),
    ],
)
def test_the_spoilt_stage_is_blamed(spoilt, kind, cause):
    assert blamed(projected(**spoilt)) == {(kind, cause)}


@pytest.mark.parametrize(("score", "cause"), [(0.9, "english-labels"), (0.1, "alignment")])
def test_a_spurious_label_is_blamed_on_its_link_only_if_that_is_weak(score, cause):
    [whole] = REFERENCE.frames
    subject_only = whole.model_copy(update={"arguments": whole.arguments[:1]})

    trace = projected(links=[(0, 0), (1, 1), (2, 2, score)])

    assert blamed(trace, REFERENCE.model_copy(update={"frames": [subject_only]})) == {("spurious", cause)}


@pytest.mark.parametrize(("stage", "cause"), [("repair", "projection"), ("check", "check")])
def test_the_step_that_removed_a_right_label_is_named(stage, cause):
    trace = projected()

    [mistake] = mistakes(edited(trace, stage, removed=trace.frames[0].arguments[1]))

    assert (mistake.cause, "a-rule" in mistake.why) == (cause, True)


def test_a_wrong_label_from_the_french_labeller_is_its_own_fault():
    unlinked = projected(links=[(0, 0), (1, 1)])
    direct = SentenceTrace(words=FRENCH, predicates=[supplied(frame(ARG0=0), "")])

    assert blamed(edited(unlinked, "check", added=frame(ARG2=2).arguments[0])) == {
        ("wrong-role", "french-labeller")
    }
    assert blamed(direct) == {("missed", "french-labeller")}


def test_a_wrong_label_that_a_repair_made_up_is_not_blamed_on_the_english():
    invented = RoleSpan(role="ARG2", start=2, end=3, head=2, source="repaired")

    trace = edited(projected(frames=[frame(ARG0=0)]), "repair", added=invented)

    assert blamed(trace) == {("wrong-role", "projection")}


def test_the_threshold_and_a_faulty_translation_are_blamed_for_what_they_drop():
    looping = SentenceTrace(words=FRENCH, translation=Translation(text="He he he", fault="loop"))

    assert blamed(without_doubtful(projected(), 0.95)) == {("missed", "threshold")}
    assert blamed(looping) == {("missed", "translation")}


def test_a_mistake_is_listed_with_all_that_a_reader_needs():
    [mistake] = mistakes(projected(frames=[frame(ARG0=0, ARG2=2)]))

    assert mistake.text().splitlines() == [
        "Document 7: wrong-role",
        "  sentence   Il soutient Paris",
        "  english    They support Paris",
        "  predicate  soutient",
        "  expected   ARG1 “Paris” of support.01",
        "  got        ARG2 “Paris” of support.01",
        "  cause      english-labels. The English labeller gave “Paris” ARG2.",
    ]
