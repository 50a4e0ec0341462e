"""Between Universal Dependencies, where "boring" heads "movie boring hai", and trees that verbs head.

Hindi PropBank makes the copula a predicate, so roles are read off the second kind of tree.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

ATTRIBUTE = "attr"
"""What a copula says of its subject."""

_OF_THE_PHRASE = frozenset(
    {"acl", "amod", "appos", "case", "clf", "compound", "det", "fixed", "flat", "goeswith", "nmod", "nummod"}
)


class Arc(NamedTuple):
    upos: str
    head: int
    """Counted from 1, with 0 for the root."""
    deprel: str


def raise_copulas(tree: Sequence[Arc], degree_words: Container[int]) -> list[Arc]:
    """`degree_words` are the positions of adverbs, such as "bahut", that stay with their adjective."""
    arcs = list(tree)
    clauses = {arc.head - 1 for arc in tree if arc.deprel in ("cop", "nsubj")}
    for copula in range(len(arcs)):
        if arcs[copula].deprel != "cop" or not arcs[copula].head:
            continue
        attribute = arcs[copula].head - 1
        is_oblique = False
        for child, arc in enumerate(arcs):
            if arc.head != attribute + 1 or child == copula:
                continue
            relation = arc.deprel.partition(":")[0]
            is_oblique |= relation == "case"
            is_conjunct = relation == "conj" and arc.upos != "VERB" and child not in clauses
            stays = relation in _OF_THE_PHRASE or is_conjunct or child in degree_words
            if not stays or (child < copula) != (attribute < copula):
                deprel = {"cop": "aux", "nmod": "obl"}.get(relation, arc.deprel)
                arcs[child] = Arc(arc.upos, copula + 1, deprel)
        upos = arcs[attribute].upos
        arcs[copula] = arcs[attribute]._replace(upos="VERB")
        arcs[attribute] = Arc(
            upos, copula + 1, "obl" if is_oblique else "advmod" if upos == "ADV" else ATTRIBUTE
        )
    return arcs


def lower_copulas(tree: Sequence[Arc], copulas: Container[int]) -> list[Arc]:
    arcs = list(tree)
    for attribute in range(len(arcs)):
        if arcs[attribute].deprel != ATTRIBUTE:
            continue
        copula = arcs[attribute].head - 1
        if copula not in copulas or arcs[copula].deprel == ATTRIBUTE:
            arcs[attribute] = arcs[attribute]._replace(deprel="xcomp")
            continue
        clause = arcs[copula]._replace(upos=arcs[attribute].upos)
        arcs = [arc._replace(head=attribute + 1) if arc.head == copula + 1 else arc for arc in arcs]
        arcs[attribute], arcs[copula] = clause, Arc("AUX", attribute + 1, "cop")
    return arcs
