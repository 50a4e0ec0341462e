import pytest

from rolecast_core.spans import Evoker, RoleSpan
from rolecast_core.tree import Tree
from rolecast_srl.conventions import finish_frame
from support.built import words


@pytest.mark.parametrize(("found", "kept"), [({0: 0.5, 2: 0.9}, [0]), ({2: 0.9}, [2])])
def test_a_negation_is_one_label_and_stands_on_ne_only_if_nothing_else_takes_it(found, kept):
    tree = Tree(words("Jamais/ADV/4/advmod je/PRON/4/nsubj ne/ADV/4/advmod céderai/VERB/0/root"))
    negations = [
        RoleSpan(role="ARGM-NEG", start=at, end=at + 1, head=at, confidence=confidence)
        for at, confidence in found.items()
    ]

    arguments = finish_frame(Evoker(predicate=3, roleset="yield.02"), negations, tree, "fr")

    assert [each.head for each in arguments] == kept
