"""Between Universal Dependencies, where "boring" heads "movie boring hai", and trees that verbs head.

Hindi PropBank makes the copula a predicate, so roles are read off the second kind of tree.
"""

from collections.abc import Sequence

from rolecast_core.word_sets import word_set
from rolecast_hindi.normal_forms import COPULAS
from rolecast_hindi.version1.sentence import TaggedWord

ATTRIBUTE = "attr"
"""What a copula says of its subject."""

_OF_THE_PHRASE = word_set("acl amod appos case clf compound det fixed flat goeswith nmod nummod")


def raise_copulas(tree: Sequence[TaggedWord]) -> list[TaggedWord]:
    """An adverb of degree, such as "bahut", stays with its adjective."""
    words = list(tree)
    clauses = {word.head for word in tree if word.deprel in ("cop", "nsubj")}
    for copula in words:
        if copula.deprel != "cop" or not copula.head:
            continue
        attribute, is_oblique = words[copula.head - 1], False
        for child in [word for word in words if word.head == attribute.id and word.id != copula.id]:
            relation = child.deprel.partition(":")[0]
            is_oblique |= relation == "case"
            is_conjunct = relation == "conj" and child.upos != "VERB" and child.id not in clauses
            stays = relation in _OF_THE_PHRASE or is_conjunct or "degree" in child.senses
            if not stays or (child.id < copula.id) != (attribute.id < copula.id):
                deprel = {"cop": "aux", "nmod": "obl"}.get(relation, child.deprel)
                words[child.id - 1] = child.attached(copula.id, deprel)
        deprel = "obl" if is_oblique else "advmod" if attribute.upos == "ADV" else ATTRIBUTE
        words[copula.id - 1] = copula.attached(attribute.head, attribute.deprel, "VERB")
        words[attribute.id - 1] = attribute.attached(copula.id, deprel)
    return words


def lower_copulas(tree: Sequence[TaggedWord]) -> list[TaggedWord]:
    words = list(tree)
    for attribute in words:
        if attribute.deprel != ATTRIBUTE:
            continue
        copula = words[attribute.head - 1]
        if copula.lemma not in COPULAS or copula.deprel == ATTRIBUTE:
            words[attribute.id - 1] = attribute.attached(attribute.head, "xcomp")
            continue
        for child in [word for word in words if word.head == copula.id]:
            words[child.id - 1] = child.attached(attribute.id, child.deprel)
        words[attribute.id - 1] = attribute.attached(copula.head, copula.deprel)
        words[copula.id - 1] = copula.attached(attribute.id, "cop", "AUX")
    return words
