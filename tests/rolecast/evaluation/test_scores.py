import json

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import Comparison, pair_frames
from rolecast_core.offsets import OffsetArgument, OffsetFrame


def frame(*arguments, predicate=(5, 14), light_verb=None):
    spans = [OffsetArgument(role=role, span=span, head=head) for role, span, head in arguments]
    return OffsetFrame(predicate=predicate, light_verb=light_verb, roleset="support.01", arguments=spans)


THING = ("ARG1", (15, 27), (21, 27))


@pytest.mark.parametrize(
    ("predicted", "counts"),
    [
        (frame(("ARG1", (21, 27), (21, 27))), Counts(1, 1, 1)),
        (frame(("ARG2", (15, 27), (21, 27))), Counts(0, 1, 1)),
        (frame(("ARG1", (15, 20), (15, 20))), Counts(0, 1, 1)),
        (frame(("ARG1", (15, 40), (35, 40))), Counts(0, 1, 1)),
        (frame(THING, THING, ("C-ARG1", (0, 4), (0, 4))), Counts(1, 2, 1)),
        (frame(THING, predicate=(30, 35), light_verb=(5, 14)), Counts(1, 1, 1)),
        (frame(THING, predicate=(30, 35)), Counts(0, 1, 1)),
    ],
)
def test_an_argument_is_right_by_its_role_and_both_heads(predicted, counts):
    assert Comparison.of(pair_frames([frame(THING)], [predicted]), "").counts == counts


def evaluate(*arguments):
    result = CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)
    return {
        name.strip(): float(figure)
        for name, figure in (line.rsplit(" ", 1) for line in result.stdout.split("\n\n")[0].splitlines())
    }


@pytest.mark.models
def test_french_roles_and_fillers_are_scored_from_a_file(tmp_path):
    frames = [frame(THING, ("ARG2", (0, 4), (0, 4))).model_dump()]
    (tmp_path / "roles").write_text(
        json.dumps({"id": "1", "text": "Nous soutenons votre projet.", "frames": frames})
    )

    figures = evaluate("french", tmp_path / "roles")

    assert (figures["F1"], figures["Rolesets right"]) == (50, 100)
    assert evaluate("framenet", tmp_path / "roles") == {"Filler recall": 100}


@pytest.mark.models
def test_trees_and_english_roles_are_scored_from_a_treebank(tmp_path):
    header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC "
    header += "UP:PRED UP:ARGHEADS UP:ARGSPANS\n"
    rows = """1 We we PRON _ _ 2 nsubj _ _ _ _ _
2 sell sell VERB _ _ 0 root _ _ sell.01 ARG0:1|ARG1:4 ARG0:1-1|ARG1:4-4
3 old old ADJ _ _ 2 amod _ _ _ _ _
4 bikes bike NOUN _ _ 2 obj _ _ _ _ _
"""
    (tmp_path / "trees").write_text(header + rows.replace(" ", "\t"))

    syntax, roles = (
        evaluate("syntax", tmp_path / "trees", "--lang", "en"),
        evaluate("english", tmp_path / "trees"),
    )

    assert (syntax["LAS"], syntax["Lemmas"]) == (75, 100)
    assert (roles["Spans, predicates given: F1"], roles["Raw text: F1"]) == (50, 100)


@pytest.mark.models
def test_alignment_is_scored_past_the_skipped_pairs(tmp_path):
    (tmp_path / "pairs").write_text("yes ||| oui\nthe red car ||| la voiture rouge\n")
    (tmp_path / "links").write_text("1-1\n1p1 2-3 3-2 3-1\n")

    figures = evaluate("alignment", tmp_path / "pairs", tmp_path / "links", "--skip", 1)

    assert figures == {"Precision": 100, "Recall": 66.7, "Alignment error rate": 16.7}
