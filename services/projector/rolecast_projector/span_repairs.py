"""Turns the runs that FCFA labelled into whole French constituents."""

from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, NUMBERED_ROLES, SINGLE_FRENCH_ROLES, allows, base_role
from rolecast_core.spans import RoleSpan
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair
from rolecast_projector.syntax import GrammarTree

ONE_WORD_ROLES = ("ARGM-NEG", "ARGM-MOD")


def loose_piece(draft: Draft, pair: Pair) -> None:
    """Gaps in the links break an argument into runs. Each English argument keeps the run with its head."""
    reached = [(each.english, each.french) for each in draft.decisions if each.outcome == "assigned"]
    kept: dict[RoleSpan, str] = {}
    for english in draft.english.arguments if draft.english else ():
        targets = {french for source, french in reached if source in english.positions}
        anchors = {french for source, french in reached if source == english.head} or targets
        free = (run for run in draft.arguments if run not in kept)
        runs = {at: run for run in free for at in run.positions if at in anchors}
        if runs and not english.role.startswith("C-"):
            kept[runs[pair.french.highest(runs)]] = english.role
    for run in draft.arguments:
        words = pair.quote(run.positions)
        if run not in kept:
            reason = f"{words} is a loose piece of {base_role(run.role)}, without its head."
            draft.record("loose-piece", reason, removed=run)
        elif kept[run] != run.role:
            reason = f"{words} holds the head of {kept[run]}."
            draft.change("head-piece", reason, run, role=kept[run], source="repaired")


def negation(draft: Draft, pair: Pair) -> None:
    """The two words of "ne… pas" are one negation, which stands on "pas"."""
    for argument in (each for each in draft.arguments if each.role == "ARGM-NEG"):
        negator = pair.french.negator_of(draft.verb)
        if negator is None:
            draft.record("negation", f"Nothing negates {pair.quote(draft.verb)}.", removed=argument)
        else:
            reason = f"French negation is one ARGM-NEG, on {pair.quote(negator)}."
            draft.reshape("negation", reason, argument, range(negator, negator + 1), negator)


def own_clause(draft: Draft, pair: Pair) -> None:
    """An argument is a phrase of its verb's clause. A label that lands inside one climbs to its head."""
    heads = _argument_heads(draft, pair.french)
    for argument in (each for each in draft.arguments if not each.role.startswith("R-")):
        head = _phrase_around(pair.french, argument.head, heads, draft.verb)
        if head == argument.head:
            continue
        words = pair.quote(argument.positions)
        if head is None or draft.with_head(head):
            reason = f"{words} is no phrase of its own in the clause of {pair.quote(draft.verb)}."
            draft.record("own-clause", reason, removed=argument)
        else:
            reason = f"In the clause of {pair.quote(draft.verb)}, {words} goes with {pair.quote(head)}."
            draft.reshape("own-clause", reason, argument, range(head, head + 1), head)


def _argument_heads(draft: Draft, tree: GrammarTree) -> set[int]:
    clause = tree.clause_head(draft.verb)
    # In "Non, dit-il", what is said governs the verb that says it.
    quotation = tree.parent(clause) if tree.relation(clause) == "parataxis" else None
    elsewhere = (tree.subject_of(draft.verb), tree.antecedent_of(clause), quotation)
    heads = {clause, *tree.dependents(draft.verb), *tree.semi_auxiliaries(draft.verb)}
    if draft.evoker.light_verb is not None:
        heads.update(tree.children(draft.evoker.predicate, "nmod", "acl", "obl", "xcomp", "ccomp"))
    return heads.union(at for at in elsewhere if at is not None) - draft.evoking_words


def _phrase_around(tree: GrammarTree, word: int, heads: set[int], verb: int) -> int | None:
    if tree.grammar.is_expletive(tree, word):
        return None
    clause = tree.clause_head(verb)
    if word in heads and tree.is_relative_pronoun(word):
        antecedent = tree.antecedent_of(clause)
        return word if antecedent is None else antecedent
    while word not in heads:
        parent = tree.parent(word)
        if parent is None or word == verb or (parent == clause and tree.relation(word) in ("mark", "aux")):
            return None
        word = parent
    return word


def whole_constituent(draft: Draft, pair: Pair) -> None:
    """In "éviter à la France", nothing aligns with "à": it belongs with its noun."""
    tree = pair.french
    for argument in (each for each in draft.arguments if each.role not in ONE_WORD_ROLES):
        head, others = argument.head, {other.head for other in draft.arguments if other != argument}
        span = tree.constituent(head, draft.verb, draft.evoking_words | others)
        if not span or head in draft.evoking_words:
            reason = f"{pair.quote(argument.positions)} is no phrase apart from the predicate."
            draft.record("no-constituent", reason, removed=argument)
            continue
        gained = [at for at in span if at not in argument.positions]
        if tree.words[head].upos == "PRON" and len(span) == 1:
            rule, reason = "clitic", f"The pronoun {pair.quote(head)} is the argument by itself."
        elif gained and all(tree.relation(at) in ("case", "det", "mark") for at in gained):
            rule, reason = "case-marker", f"{pair.quote(gained[0])} belongs with {pair.quote(head)}."
        else:
            rule = "whole-constituent"
            reason = f"The phrase that {pair.quote(head)} heads is {pair.quote(span)}."
        draft.reshape(rule, reason, argument, span, head)


def conflict(draft: Draft, pair: Pair) -> None:
    """Arguments never overlap or cover the predicate, and each role is one that the frame can have."""
    kept: list[RoleSpan] = []
    ranked = sorted(draft.arguments, key=lambda each: (each.role not in NUMBERED_ROLES, -each.confidence))
    for argument in ranked:
        role, roleset = argument.role, draft.evoker.roleset
        is_second = role in SINGLE_FRENCH_ROLES and any(each.role == role for each in kept)
        covers_predicate = not draft.evoking_words.isdisjoint(argument.positions)
        if base_role(role) in ENGLISH_ONLY_ROLES:
            reason = f"{role} is a piece of the English predicate, not an argument."
        elif not allows(roleset, role):
            reason = f"{roleset} has no {role}."
        elif is_second or covers_predicate or any(map(argument.overlaps, kept)):
            reason = f"{role} on {pair.quote(argument.positions)} clashes with a surer label."
        else:
            kept.append(argument)
            continue
        draft.record("conflict", reason, removed=argument)
    drop_lone_relative_pronouns(draft, pair)


def drop_lone_relative_pronouns(draft: Draft, pair: Pair) -> None:
    roles = {argument.role for argument in draft.arguments}
    for argument in draft.arguments:
        if argument.role.startswith(("R-", "C-")) and base_role(argument.role) not in roles:
            reason = f"There is no {base_role(argument.role)} for {pair.quote(argument.head)} to refer to."
            draft.record("lone-relative", reason, removed=argument)


SPAN_REPAIRS = (loose_piece, negation, own_clause, whole_constituent, conflict)
"""In the order in which they run. Each leaves its name in the trace, with hyphens."""
