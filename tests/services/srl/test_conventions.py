import pytest

from rolecast_core.languages.french.grammar import GRAMMAR
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree
from rolecast_srl.conventions import finish_frame, well_formed
from support.built import words


@pytest.mark.parametrize(("found", "kept"), [({0: 0.5, 2: 0.9}, [0]), ({2: 0.9}, [2])])
def test_a_negation_is_one_label_and_stands_on_ne_only_if_nothing_else_takes_it(found, kept):
    tree = Tree(words("Jamais/ADV/4/advmod je/PRON/4/nsubj ne/ADV/4/advmod céderai/VERB/0/root"))
    negations = [
        RoleSpan(role="ARGM-NEG", start=at, end=at + 1, head=at, confidence=confidence)
        for at, confidence in found.items()
    ]

    arguments = finish_frame(Evoker(predicate=3, roleset="yield.02"), negations, tree, GRAMMAR)

    assert [each.head for each in arguments] == kept


@pytest.mark.parametrize(
    ("found", "kept"),
    [
        ({2: "ARG0"}, [(2, 1)]),
        ({1: "ARG0", 2: "ARG0"}, [(1, None), (2, None)]),
        ({1: "ARG0", 2: "ARGM-TMP"}, [(1, None)]),
    ],
)
def test_a_noun_needs_a_core_argument_and_takes_a_verb_with_no_frame_for_its_light_verb(found, kept):
    parsed = words("Luc/PROPN/2/nsubj a/VERB/0/root peur/NOUN/2/obj")
    frames = [
        SpanFrame(
            evoker=Evoker(predicate=at, roleset="fear.01"),
            arguments=[RoleSpan(role=role, start=0, end=1, head=0)],
        )
        for at, role in found.items()
    ]

    evokers = [each.evoker for each in well_formed(frames, Tree(parsed), GRAMMAR)]

    assert [(each.predicate, each.light_verb) for each in evokers] == kept
