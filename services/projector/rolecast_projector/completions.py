"""With no labeller to ask, reads off the French tree what the English lost, hid or turned round."""

from collections.abc import Iterator, Sequence

from rolecast_core.rolesets import NUMBERED_ROLES, base_role, rolesets
from rolecast_core.spans import Evoker, RoleSpan
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair
from rolecast_projector.span_repairs import ONE_WORD_ROLES, drop_lone_relative_pronouns

_EXISTENTIAL = "be.02"
_CONFIDENCE = 0.7
"""About the share of these labels that are right on the dev split."""


def complete(drafts: Sequence[Draft], pair: Pair) -> list[Draft]:
    """Returns the frames that it adds."""
    for draft in drafts:
        draft.follow([copula_frame], pair)
    added = list(fixed_roleset(drafts, pair))
    for draft in (*drafts, *added):
        draft.follow([hidden_negation, modal, modifier, subject, complement], pair)
    return added


def copula_frame(draft: Draft, pair: Pair) -> None:
    """In "is enough" and "suffit", the meaning is not in "is", so its roleset would mislead."""
    verb = pair.french.words[draft.verb]
    if draft.evoker.roleset == "be.01" and verb.lemma != pair.french.grammar.copula:
        reason = f"be.01 is the copula's roleset, and {pair.quote(draft.verb)} is no copula."
        draft.record("copula-frame", reason, drops_frame=True)


def fixed_roleset(drafts: Sequence[Draft], pair: Pair) -> Iterator[Draft]:
    """When "il faut partir" becomes "we must leave", no English frame is left, so "faut" gets one."""
    tree, framed = pair.french, {word: draft for draft in drafts for word in draft.evoking_words}
    for verb in filter(tree.is_verb, range(len(tree.words))):
        roleset, draft = tree.grammar.fixed_roleset(tree, verb), framed.get(verb)
        # The "a" of "a menti" and of "a lieu" has no meaning of its own.
        if roleset is None or tree.helped_verb(verb) is not None or tree.bare_object(verb) is not None:
            continue
        reason = f"{pair.quote(verb)} is {roleset}, whatever the translation."
        if draft is None:
            draft = Draft(stage="repair")
            evoker = Evoker(predicate=verb, roleset=roleset, source="repaired", confidence=_CONFIDENCE)
            draft.record("fixed-roleset", reason, evoker=evoker)
            yield draft
        elif (former := draft.evoker.roleset) != roleset and draft.evoker.light_verb is None:
            draft.change_evoker("fixed-roleset", reason, roleset=roleset, source="repaired")
            for argument in (each for each in draft.arguments if base_role(each.role) in NUMBERED_ROLES):
                draft.record("fixed-roleset", f"{argument.role} was a role of {former}.", removed=argument)


def hidden_negation(draft: Draft, pair: Pair) -> None:
    """In "there is no bread", the negation of "il n'y a pas de pain" is part of a noun phrase."""
    negator = pair.french.negator_of(draft.verb)
    if negator is not None and draft.with_role("ARGM-NEG") is None:
        _label(draft, pair, negator, "ARGM-NEG", "hidden-negation", "negates the verb")


def modal(draft: Draft, pair: Pair) -> None:
    """There is one in "a dû partir" but not in "had to leave", and in "would be" but not in "serait"."""
    tree = pair.french
    modals = [verb for verb in tree.semi_auxiliaries(draft.verb) if tree.grammar.is_modal(tree, verb)]
    for argument in draft.arguments:
        if argument.role == "ARGM-MOD" and argument.head not in modals:
            draft.record("modal", f"{pair.quote(argument.head)} is no modal of this verb.", removed=argument)
    for verb in modals:
        _label(draft, pair, verb, "ARGM-MOD", "modal", "is a modal of the verb")


def modifier(draft: Draft, pair: Pair) -> None:
    """Words such as "toujours" and "parce que" show their role. A numbered role from the English stays."""
    tree = pair.french
    for head in () if tree.is_causative(draft.verb) else tree.dependents(draft.verb):
        role, held = tree.grammar.modifier_role(tree, head), draft.with_head(head)
        if role and (held is None or held.role not in (*NUMBERED_ROLES, "ARGM-NEG")):
            _label(draft, pair, head, role, "modifier", f"is {role} by its own words")


def subject(draft: Draft, pair: Pair) -> None:
    """It takes the roleset's first role, or the next in the passive, if it has none or plainly a wrong one.

    "On supprime la taxe" becomes "the tax is removed", which has no "on".
    """
    tree, verb = pair.french, draft.verb
    head, roles = tree.subject_of(verb), _numbered_roles(draft)
    if tree.is_passive(verb) and not tree.is_causative(verb):
        roles = [role for role in roles if role != "ARG0"]
    # The subject of "faire payer" is not the one who pays.
    if head is None or not roles or tree.children(verb, "aux:caus"):
        return
    held, rival = draft.with_head(head), draft.with_role(roles[0])
    # The subject of an intransitive verb can have any of its roles.
    if held and (held == rival or (held.role in roles and not tree.children(verb, "obj", "ccomp"))):
        return
    if rival:
        draft.record("subject", f"{rival.role} is the role of the subject.", removed=rival)
    _label(draft, pair, head, roles[0], "subject", f"is the subject, which is {roles[0]}")
    drop_lone_relative_pronouns(draft, pair)


def complement(draft: Draft, pair: Pair) -> None:
    """An object or a clitic that no label reached takes the first free role after the subject's."""
    tree, verb = pair.french, draft.verb
    clause, roles = tree.clause_head(verb), _numbered_roles(draft)
    # What exists in "il y a" is an object, though its role is the first.
    roles = roles if draft.evoker.roleset == _EXISTENTIAL else roles[1:]
    words = [*tree.children(verb, "obj", "ccomp", "xcomp"), *tree.children(verb, "iobj", "obl:arg")]
    for word in words if clause == verb else [clause]:
        if word == tree.bare_object(verb) or "Reflex=Yes" in tree.words[word].feats:
            continue
        head = tree.antecedent_of(clause) if tree.is_relative_pronoun(word) else word
        free = [role for role in roles if draft.with_role(role) is None]
        if head is not None and free and draft.with_head(head) is None:
            _label(draft, pair, head, free[0], "complement", f"is a complement, and {free[0]} is free")


def _numbered_roles(draft: Draft) -> list[str]:
    roleset = rolesets().get(draft.evoker.roleset)
    return [role for role in NUMBERED_ROLES if roleset and role in roleset.roles]


def _label(draft: Draft, pair: Pair, head: int, role: str, rule: str, why: str) -> None:
    """Gives a role to the phrase around a head, unless another argument is in the way."""
    held = draft.with_head(head)
    if head in draft.evoking_words or (held and held.role == role):
        return
    others = [argument for argument in draft.arguments if argument != held]
    span = pair.french.constituent(head, draft.verb, draft.evoking_words | {each.head for each in others})
    if role in ONE_WORD_ROLES:
        span = range(head, head + 1)
    added = RoleSpan(
        role=role, start=span.start, end=span.stop, head=head, source="repaired", confidence=_CONFIDENCE
    )
    if span and not any(map(added.overlaps, others)):
        draft.record(rule, f"{pair.quote(span)} {why}.", removed=held, added=added)
