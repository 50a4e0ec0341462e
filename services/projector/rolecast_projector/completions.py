"""With no labeller to ask, reads off the French tree what the English lost, hid or turned round."""

from rolecast_core.rolesets import NUMBERED_ROLES, base_role, rolesets
from rolecast_core.spans import Evoker, RoleSpan
from rolecast_projector.constituents import constituent
from rolecast_projector.draft import Sketch, for_each_frame
from rolecast_projector.pair import Pair
from rolecast_projector.span_repairs import drop_lone_relative_pronouns
from rolecast_projector.syntax import (
    GrammarTree,
    antecedent_of,
    bare_object,
    clause_head,
    dependents,
    helped_verb,
    is_causative,
    is_passive,
    is_relative_pronoun,
    is_verb,
    semi_auxiliaries,
    subject_of,
)

_EXISTENTIAL = "be.02"
_CONFIDENCE = 0.7
"""About the share of these labels that are right on the dev split."""


@for_each_frame
def copula_frame(sketch: Sketch, pair: Pair) -> None:
    """In "is enough" and "suffit", the meaning is not in "is", so its roleset would mislead."""
    verb = pair.french.words[sketch.verb]
    if sketch.evoker.roleset == "be.01" and verb.lemma != pair.french.grammar.copula:
        reason = f"be.01 is the copula's roleset, and {pair.quote(sketch.verb)} is no copula."
        sketch.record("copula-frame", reason, drops_frame=True)


def fixed_roleset(sketches: list[Sketch], pair: Pair) -> None:
    """When "il faut partir" becomes "we must leave", no English predicate is left for "faut"."""
    tree = pair.french
    framed = {word: sketch for sketch in sketches if sketch.frame for word in sketch.evoking_words}
    for verb in range(len(tree.words)):
        roleset, sketch = _roleset_of(tree, verb), framed.get(verb)
        if roleset is None:
            continue
        reason = f"{pair.quote(verb)} is {roleset}, whatever the translation."
        if sketch is None:
            evoker = Evoker(predicate=verb, roleset=roleset, source="repaired", confidence=_CONFIDENCE)
            sketches.append(Sketch(stage="repair"))
            sketches[-1].record("fixed-roleset", reason, evoker=evoker)
        elif (former := sketch.evoker.roleset) != roleset and sketch.evoker.light_verb is None:
            sketch.change_evoker("fixed-roleset", reason, roleset=roleset, source="repaired")
            for argument in (each for each in sketch.arguments if base_role(each.role) in NUMBERED_ROLES):
                sketch.record("fixed-roleset", f"{argument.role} was a role of {former}.", removed=argument)


@for_each_frame
def hidden_negation(sketch: Sketch, pair: Pair) -> None:
    """In "there is no bread", the negation of "il n'y a pas de pain" is part of a noun phrase."""
    negator = pair.french.grammar.negator(pair.french, dependents(pair.french, sketch.verb))
    if negator is not None and _with_role(sketch, "ARGM-NEG") is None:
        _label(sketch, pair, negator, "ARGM-NEG", "hidden-negation", "negates the verb")


@for_each_frame
def modal(sketch: Sketch, pair: Pair) -> None:
    """There is one in "a dû partir" but not in "had to leave", and in "would be" but not in "serait"."""
    tree = pair.french
    above = semi_auxiliaries(tree, clause_head(tree, sketch.verb))
    modals = [verb for verb in above if tree.grammar.is_modal(tree, verb)]
    for argument in sketch.arguments:
        if argument.role == "ARGM-MOD" and argument.head not in modals:
            sketch.record("modal", f"{pair.quote(argument.head)} is no modal of this verb.", removed=argument)
    for verb in modals:
        _label(sketch, pair, verb, "ARGM-MOD", "modal", "is a modal of the verb")


@for_each_frame
def modifier(sketch: Sketch, pair: Pair) -> None:
    """Words such as "toujours" and "parce que" show their role. A numbered role from the English stays."""
    tree = pair.french
    for head in () if is_causative(tree, sketch.verb) else dependents(tree, sketch.verb):
        role, held = tree.grammar.modifier_role(tree, head), _with_head(sketch, head)
        if role and (held is None or held.role not in (*NUMBERED_ROLES, "ARGM-NEG")):
            _label(sketch, pair, head, role, "modifier", f"is {role} by its own words")


@for_each_frame
def subject(sketch: Sketch, pair: Pair) -> None:
    """It takes the roleset's first role, or the next in the passive, if it has none or plainly a wrong one.

    "On supprime la taxe" becomes "the tax is removed", which has no "on".
    """
    tree, verb = pair.french, sketch.verb
    head, roles = subject_of(tree, verb), _numbered_roles(sketch)
    if is_passive(tree, verb) and not is_causative(tree, verb):
        roles = [role for role in roles if role != "ARG0"]
    # The subject of "faire payer" is not the one who pays.
    if head is None or not roles or tree.children(verb, "aux:caus"):
        return
    held, rival = _with_head(sketch, head), _with_role(sketch, roles[0])
    # The subject of an intransitive verb can have any of its roles.
    if held and (held == rival or (held.role in roles and not tree.children(verb, "obj", "ccomp"))):
        return
    if rival:
        sketch.record("subject", f"{rival.role} is the role of the subject.", removed=rival)
    _label(sketch, pair, head, roles[0], "subject", f"is the subject, which is {roles[0]}")
    drop_lone_relative_pronouns(sketch, pair)


@for_each_frame
def complement(sketch: Sketch, pair: Pair) -> None:
    """An object or a clitic that no label reached takes the first free role after the subject's."""
    tree, verb = pair.french, sketch.verb
    clause, roles = clause_head(tree, verb), _numbered_roles(sketch)
    # What exists in "il y a" is an object, though its role is the first.
    roles = roles if sketch.evoker.roleset == _EXISTENTIAL else roles[1:]
    words = [*tree.children(verb, "obj", "ccomp", "xcomp"), *tree.children(verb, "iobj", "obl:arg")]
    for word in words if clause == verb else [clause]:
        if word == bare_object(tree, verb) or "Reflex=Yes" in tree.words[word].feats:
            continue
        head = antecedent_of(tree, clause) if is_relative_pronoun(tree, word) else word
        free = [role for role in roles if _with_role(sketch, role) is None]
        if head is not None and free and _with_head(sketch, head) is None:
            _label(sketch, pair, head, free[0], "complement", f"is a complement, and {free[0]} is free")


def _roleset_of(tree: GrammarTree, verb: int) -> str | None:
    """The "a" of "a menti" and of "a lieu" has no meaning of its own."""
    if is_verb(tree, verb) and helped_verb(tree, verb) is None and bare_object(tree, verb) is None:
        return tree.grammar.fixed_roleset(tree, verb)
    return None


def _numbered_roles(sketch: Sketch) -> list[str]:
    roleset = rolesets().get(sketch.evoker.roleset)
    return [role for role in NUMBERED_ROLES if roleset and role in roleset.roles]


def _with_role(sketch: Sketch, role: str) -> RoleSpan | None:
    return next((argument for argument in sketch.arguments if argument.role == role), None)


def _with_head(sketch: Sketch, head: int) -> RoleSpan | None:
    return next((argument for argument in sketch.arguments if argument.head == head), None)


def _label(sketch: Sketch, pair: Pair, head: int, role: str, rule: str, why: str) -> None:
    """Gives a role to the phrase around a head, unless another argument is in the way."""
    held = _with_head(sketch, head)
    if head in sketch.evoking_words or (held and held.role == role):
        return
    others = [argument for argument in sketch.arguments if argument != held]
    span = constituent(pair.french, head, sketch.verb, sketch.evoking_words | {each.head for each in others})
    if role in ("ARGM-NEG", "ARGM-MOD"):
        span = range(head, head + 1)
    added = RoleSpan(
        role=role, start=span.start, end=span.stop, head=head, source="repaired", confidence=_CONFIDENCE
    )
    if span and not any(map(added.overlaps, others)):
        sketch.record(rule, f"{pair.quote(span.start, span.stop)} {why}.", removed=held, added=added)
