"""Turns the runs that FCFA labelled into whole French constituents."""

from rolecast_core.rolesets import NUMBERED_ROLES, allows, base_role
from rolecast_core.spans import RoleSpan
from rolecast_core.tree import Tree

from rolecast_projector.draft import Draft
from rolecast_projector.french import NEGATORS, clause_head
from rolecast_projector.pair import Pair

_ENGLISH_ONLY = frozenset({"V", "ARGM-LVB", "ARGM-PRR", "ARGM-ADJ", "ARGM-CXN"})
_OF_THE_CLAUSE = (
    "nsubj",
    "csubj",
    "cop",
    "aux",
    "mark",
    "cc",
    "advcl",
    "parataxis",
    "expl",
    "dislocated",
    "discourse",
    "vocative",
)
_MARKERS = frozenset({"case", "det", "mark", "fixed", "flat", "amod", "nummod", "aux", "cop"})


def repair_spans(draft: Draft, pair: Pair) -> None:
    _drop_foreign_roles(draft, pair)
    _one_span_an_argument(draft, pair)
    _settle_negation(draft, pair)
    for argument in draft.arguments:
        if argument.role not in ("ARGM-NEG", "ARGM-MOD"):
            _grow_to_constituent(draft, argument, pair)
    _drop_conflicts(draft, pair)


def _drop_foreign_roles(draft: Draft, pair: Pair) -> None:
    for argument in draft.arguments:
        if base_role(argument.role) in _ENGLISH_ONLY:
            reason = f"{argument.role} marks a piece of the English predicate, not an argument."
            draft.record("english-only-role", reason, removed=argument)


def _one_span_an_argument(draft: Draft, pair: Pair) -> None:
    """Gaps in the links break an argument into runs. Each English argument keeps the run with its head."""
    reached = {(each.english, each.french) for each in draft.decisions if each.outcome == "assigned"}
    kept: dict[RoleSpan, tuple[str, int]] = {}
    for english in draft.english.arguments:
        targets = [
            french for source, french in sorted(reached) if source in english.positions and french is not None
        ]
        anchors = [target for target in targets if (english.head, target) in reached] or targets
        runs = {
            at: run for run in draft.arguments for at in run.positions if at in anchors and run not in kept
        }
        if runs and not english.role.startswith("C-"):
            head = pair.french.highest(runs)
            kept[runs[head]] = english.role, head
    for run in draft.arguments:
        words = pair.quote(run.start, run.end)
        if run not in kept:
            draft.record(
                "loose-piece",
                f"{words} is a loose piece of {base_role(run.role)}, without its head.",
                removed=run,
            )
        elif kept[run][0] != run.role:
            whole = run.model_copy(update={"role": kept[run][0], "source": "repaired"})
            draft.record("head-piece", f"{words} holds the head of {whole.role}.", removed=run, added=whole)


def _settle_negation(draft: Draft, pair: Pair) -> None:
    """ "ne… pas" is one negation, which stands on "pas"."""
    tree = pair.french
    clause = clause_head(tree, draft.verb)
    governor = tree.parent(clause) if tree.relation(clause) == "xcomp" else None
    adverbs = tree.children(clause, "advmod") + (
        tree.children(governor, "advmod") if governor is not None else []
    )
    negator = next((at for at in adverbs if tree.words[at].lemma in NEGATORS), None)
    for argument in draft.arguments:
        if argument.role == "ARGM-NEG" and negator is not None:
            reason = f"French negation is one ARGM-NEG, on {pair.quote(negator)}."
            draft.reshape("negation", reason, argument, range(negator, negator + 1), negator)


def _grow_to_constituent(draft: Draft, argument: RoleSpan, pair: Pair) -> None:
    tree = pair.french
    evoking = {draft.verb, draft.evoker.predicate}
    head = argument.head
    while (
        tree.relation(head) in _MARKERS
        and (parent := tree.parent(head)) is not None
        and parent not in evoking
    ):
        if parent == clause_head(tree, draft.verb) and tree.relation(head) in ("aux", "cop", "mark"):
            break
        head = parent
    span = range(0) if head in evoking else _constituent(tree, head, draft.verb, evoking)
    if not span:
        reason = f"{pair.quote(argument.start, argument.end)} is no phrase apart from the predicate."
        draft.record("no-constituent", reason, removed=argument)
        return
    gained = [at for at in span if at not in argument.positions]
    if tree.words[head].upos == "PRON" and len(span) == 1:
        rule, reason = "clitic", f"The pronoun {pair.quote(head)} is the argument by itself."
    elif gained and all(tree.relation(at) in ("case", "det", "mark") for at in gained):
        rule, reason = (
            "case-marker",
            f"{pair.quote(gained[0])} got no label, and belongs with {pair.quote(head)}.",
        )
    else:
        rule, reason = (
            "whole-constituent",
            f"The phrase that {pair.quote(head)} heads is {pair.quote(span.start, span.stop)}.",
        )
    draft.reshape(rule, reason, argument, span, head)


def _constituent(tree: Tree, head: int, verb: int, evoking: set[int]) -> range:
    """The unbroken phrase around a head, without the predicate's own clause."""
    outside = set(_OF_THE_CLAUSE) if head == clause_head(tree, verb) else set()
    words = {head}
    for child in tree.children(head):
        branch = tree.subtree(child)
        before_copula = bool(outside) and child < verb < head
        if not (branch & evoking or tree.relation(child) in outside or before_copula):
            words |= branch
    start, end = head, head + 1
    while start - 1 in words and (tree.relation(start - 1) != "cc" or tree.parent(start - 1) != head):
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
        clashes = any(
            argument.overlaps(other)
            or (other.role == argument.role and other.role in (*NUMBERED_ROLES, "ARGM-NEG"))
            for other in kept
        )
        covers_predicate = draft.verb in argument.positions or draft.evoker.predicate in argument.positions
        if clashes or covers_predicate or not allows(draft.evoker.roleset, argument.role):
            reason = (
                f"{argument.role} on {pair.quote(argument.start, argument.end)} clashes with a surer label."
            )
            draft.record("conflict", reason, removed=argument)
        else:
            kept.append(argument)
