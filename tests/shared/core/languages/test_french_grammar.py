import pytest

from rolecast_core.languages.french.grammar import GRAMMAR
from rolecast_core.tree import Tree
from support.built import words


@pytest.mark.parametrize(
    ("clause", "negator"),
    [
        ("ne/ADV/2/advmod dort/VERB/0/root plus/ADV/2/advmod", "plus"),
        ("dort/VERB/0/root pas/ADV/1/advmod", "pas"),
        ("dort/VERB/0/root plus/ADV/1/advmod", None),
        ("rien/PRON/3/nsubj ne/ADV/3/advmod change/VERB/0/root", "ne"),
        ("ne/ADV/2/advmod voit/VERB/0/root aucun/DET/4/det risque/NOUN/2/obj", "ne"),
        ("ne/ADV/2/advmod voit/VERB/0/root que/ADV/4/advmod lui/PRON/2/obj", None),
        ("fait/VERB/0/root un/DET/3/det pas/NOUN/1/obj", None),
    ],
)
def test_negation_stands_on_one_word_or_none(clause, negator):
    tree = Tree(words(clause))
    verb = tree.highest(range(len(tree.words)))

    found = GRAMMAR.negator(tree, tree.children(verb))

    assert (None if found is None else tree.words[found].form) == negator


@pytest.mark.parametrize(
    ("clause", "head", "role"),
    [
        ("part/VERB/0/root parce/SCONJ/4/mark que/SCONJ/2/fixed pleut/VERB/1/advcl", 3, "ARGM-CAU"),
        ("part/VERB/0/root en/ADP/3/case 2017/NUM/1/obl:mod", 2, "ARGM-TMP"),
        ("part/VERB/0/root dans/ADP/3/case semaine/NOUN/1/obl:mod", 2, "ARGM-TMP"),
        ("dort/VERB/0/root dans/ADP/3/case rue/NOUN/1/obl:mod", 2, "ARGM-LOC"),
        ("dort/VERB/0/root trop/ADV/1/advmod", 1, "ARGM-EXT"),
        ("est/AUX/3/cop trop/ADV/3/advmod lent/ADJ/0/root", 1, None),
        ("mais/CCONJ/2/cc dort/VERB/0/root", 0, "ARGM-DIS"),
        ("lit/VERB/0/root mais/CCONJ/3/cc dort/VERB/1/conj", 1, None),
    ],
)
def test_a_modifier_shows_its_role_by_its_word_or_its_marker(clause, head, role):
    assert GRAMMAR.modifier_role(Tree(words(clause)), head) == role
