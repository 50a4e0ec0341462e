"""Turns the runs that FCFA labelled into whole French constituents."""

from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, NUMBERED_ROLES, SINGLE_FRENCH_ROLES, allows, base_role
from rolecast_core.spans import RoleSpan
from rolecast_core.tree import Tree
from rolecast_projector.draft import Draft
from rolecast_projector.french import clause_head, is_expletive, negator_of
from rolecast_projector.pair import Pair

_OF_THE_CLAUSE = frozenset(
    {"nsubj", "csubj", "cop", "aux", "mark", "cc", "advcl", "parataxis", "expl", "dislocated", "vocative"}
)
_PHRASE_PARTS = frozenset({"case", "det", "mark", "fixed", "flat", "amod", "nummod", "aux", "cop"})


def repair_spans(draft: Draft, pair: Pair) -> None:
    _drop_english_only_roles(draft)
    _one_span_an_argument(draft, pair)
    _settle_negation(draft, pair)
    _drop_expletives(draft, pair)
    for argument in draft.arguments:
        if argument.role not in ("ARGM-NEG", "ARGM-MOD"):
            _grow_to_constituent(draft, argument, pair)
    _drop_conflicts(draft, pair)
    drop_lone_relative_pronouns(draft, pair)


def _drop_english_only_roles(draft: Draft) -> None:
    for argument in draft.arguments:
        if base_role(argument.role) in ENGLISH_ONLY_ROLES:
            reason = f"{argument.role} is a piece of the English predicate, not an argument."
            draft.record("english-only-role", reason, removed=argument)


def _one_span_an_argument(draft: Draft, pair: Pair) -> None:
    """Gaps in the links break an argument into runs. Each English argument keeps the run with its head."""
    reached = [(each.english, each.french) for each in draft.decisions if each.outcome == "assigned"]
    kept: dict[RoleSpan, str] = {}
    for english in draft.english.arguments:
        targets = {french for source, french in reached if source in english.positions}
        anchors = {french for source, french in reached if source == english.head} or targets
        runs = {
            at: run for run in draft.arguments for at in run.positions if at in anchors and run not in kept
        }
        if runs and not english.role.startswith("C-"):
            kept[runs[pair.french.highest(runs)]] = english.role
    for run in draft.arguments:
        words = pair.quote(run.start, run.end)
        if run not in kept:
            reason = f"{words} is a loose piece of {base_role(run.role)}, without its head."
            draft.record("loose-piece", reason, removed=run)
        elif kept[run] != run.role:
            whole = run.model_copy(update={"role": kept[run], "source": "repaired"})
            draft.record("head-piece", f"{words} holds the head of {whole.role}.", removed=run, added=whole)


def _settle_negation(draft: Draft, pair: Pair) -> None:
    """The two words of "ne… pas" are one negation, which stands on "pas"."""
    negator = negator_of(pair.french, draft.verb)
    for argument in draft.arguments:
        if argument.role == "ARGM-NEG" and negator is not None:
            reason = f"French negation is one ARGM-NEG, on {pair.quote(negator)}."
            draft.reshape("negation", reason, argument, range(negator, negator + 1), negator)


def _drop_expletives(draft: Draft, pair: Pair) -> None:
    """The "il" of "il faut" aligns with "we" in "we need", and refers to nobody."""
    for argument in draft.arguments:
        if is_expletive(pair.french, argument.head):
            draft.record("expletive", f"{pair.quote(argument.head)} refers to nothing.", removed=argument)


def _grow_to_constituent(draft: Draft, argument: RoleSpan, pair: Pair) -> None:
    tree, evoking = pair.french, draft.evoking_words
    head = argument.head
    while tree.relation(head) in _PHRASE_PARTS and (parent := tree.parent(head)) is not None:
        if parent in evoking or (
            parent == clause_head(tree, draft.verb) and tree.relation(head) in _OF_THE_CLAUSE
        ):
            break
        head = parent
    others = {other.head for other in draft.arguments if other != argument}
    span = range(0) if head in evoking else _constituent(tree, head, draft.verb, evoking | others)
    if not span:
        reason = f"{pair.quote(argument.start, argument.end)} is no phrase apart from the predicate."
        draft.record("no-constituent", reason, removed=argument)
        return
    gained = [at for at in span if at not in argument.positions]
    if tree.words[head].upos == "PRON" and len(span) == 1:
        rule, reason = "clitic", f"The pronoun {pair.quote(head)} is the argument by itself."
    elif gained and all(tree.relation(at) in ("case", "det", "mark") for at in gained):
        rule, reason = "case-marker", f"{pair.quote(gained[0])} belongs with {pair.quote(head)}."
    else:
        rule = "whole-constituent"
        reason = f"The phrase that {pair.quote(head)} heads is {pair.quote(span.start, span.stop)}."
    draft.reshape(rule, reason, argument, span, head)


def _constituent(tree: Tree, head: int, verb: int, claimed: set[int]) -> range:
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


def _drop_conflicts(draft: Draft, pair: Pair) -> None:
    """Arguments never overlap or cover the predicate, and a numbered role is filled once."""
    kept: list[RoleSpan] = []
    for argument in sorted(
        draft.arguments, key=lambda each: (each.role not in NUMBERED_ROLES, -each.confidence)
    ):
        is_second = argument.role in SINGLE_FRENCH_ROLES and any(each.role == argument.role for each in kept)
        covers_predicate = draft.verb in argument.positions or draft.evoker.predicate in argument.positions
        if is_second or covers_predicate or any(map(argument.overlaps, kept)):
            reason = (
                f"{argument.role} on {pair.quote(argument.start, argument.end)} clashes with a surer label."
            )
            draft.record("conflict", reason, removed=argument)
        elif not allows(draft.evoker.roleset, argument.role):
            draft.record("conflict", f"{draft.evoker.roleset} has no {argument.role}.", removed=argument)
        else:
            kept.append(argument)


def drop_lone_relative_pronouns(draft: Draft, pair: Pair) -> None:
    roles = {argument.role for argument in draft.arguments}
    for argument in draft.arguments:
        if argument.role.startswith(("R-", "C-")) and base_role(argument.role) not in roles:
            reason = f"There is no {base_role(argument.role)} for {pair.quote(argument.head)} to refer to."
            draft.record("lone-relative", reason, removed=argument)
