"""The phrases of a tree that can be a frame's arguments."""

from rolecast_projector.draft import Sketch
from rolecast_projector.syntax import (
    GrammarTree,
    antecedent_of,
    clause_head,
    dependents,
    semi_auxiliaries,
    subject_of,
)

_OF_THE_CLAUSE = frozenset(
    {"nsubj", "csubj", "cop", "aux", "mark", "cc", "advcl", "parataxis", "expl", "dislocated", "vocative"}
)


def argument_heads(sketch: Sketch, tree: GrammarTree) -> set[int]:
    clause = clause_head(tree, sketch.verb)
    # In "Non, dit-il", what is said governs the verb that says it.
    quotation = tree.parent(clause) if tree.relation(clause) == "parataxis" else None
    elsewhere = (subject_of(tree, sketch.verb), antecedent_of(tree, clause), quotation)
    heads = {clause, *dependents(tree, sketch.verb), *semi_auxiliaries(tree, clause)}
    if sketch.evoker.light_verb is not None:
        heads.update(tree.children(sketch.evoker.predicate, "nmod", "acl", "obl", "xcomp", "ccomp"))
    return heads.union(at for at in elsewhere if at is not None) - sketch.evoking_words


def constituent(tree: GrammarTree, head: int, verb: int, claimed: set[int]) -> range:
    """The unbroken phrase around a head, without the branches that hold a claimed word."""
    is_complement = head == clause_head(tree, verb)
    # An antecedent's preposition belongs to the outer clause.
    is_antecedent = not is_complement and verb in tree.subtree(head)
    outside = _OF_THE_CLAUSE if is_complement or is_antecedent else frozenset()
    words = {head}
    for child in tree.children(head):
        relation, branch = tree.relation(child), tree.subtree(child)
        is_outer = (is_complement and child < verb < head) or (is_antecedent and relation == "case")
        if not (branch & claimed or relation in outside or relation == "cc" or is_outer):
            words |= branch
    start, end = head, head + 1
    while start - 1 in words:
        start -= 1
    while end in words:
        end += 1
    span = tree.without_outer_punctuation(range(start, end))
    return span if head in span else range(0)
