"""Brings a decoded frame into line with its language's scheme."""

from rolecast_core.document import Lang
from rolecast_core.languages import TARGET
from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, LIGHT_VERB, base_role
from rolecast_core.spans import RoleSpan, SpanFrame
from rolecast_core.tree import Tree


def finish_frame(frame: SpanFrame, tree: Tree, lang: Lang) -> SpanFrame:
    light_verb = next((argument.head for argument in frame.arguments if argument.role == LIGHT_VERB), None)
    evoker = frame.evoker.model_copy(update={"light_verb": light_verb})
    if lang != TARGET.code:
        return SpanFrame(evoker=evoker, arguments=frame.arguments)
    arguments = [
        argument.model_copy(update={"start": words.start, "end": words.stop})
        for argument in frame.arguments
        if base_role(argument.role) not in ENGLISH_ONLY_ROLES and not argument.role.startswith("R-")
        if (words := tree.without_outer_punctuation(argument.positions))
    ]
    negations = [argument for argument in arguments if argument.role == "ARGM-NEG"]
    # Negation is one label, which stands on "ne" only where nothing else takes it.
    weak = TARGET.grammar.weak_negators
    negations.sort(key=lambda each: (tree.words[each.head].lemma in weak, -each.confidence))
    for extra in negations[1:]:
        arguments.remove(extra)
    arguments += _relative_pronoun(arguments, evoker.predicate if light_verb is None else light_verb, tree)
    return SpanFrame(evoker=evoker, arguments=tuple(sorted(arguments, key=lambda argument: argument.start)))


def _relative_pronoun(arguments: list[RoleSpan], verb: int, tree: Tree) -> list[RoleSpan]:
    """In "la loi qui divise", "qui" stands for the antecedent, and takes its role with R- before it."""
    clause = tree.parent(verb) if tree.relation(verb) == "cop" else verb
    if clause is None or tree.words[clause].deprel != "acl:relcl":
        return []
    antecedent = next((argument for argument in arguments if tree.parent(clause) in argument.positions), None)
    pronoun = next(
        (child for child in tree.children(clause) if "PronType=Rel" in tree.words[child].feats), None
    )
    if antecedent is None or pronoun is None or pronoun == verb:
        return []
    start = pronoun - 1 if pronoun - 1 in tree.children(pronoun, "case") and pronoun - 1 != verb else pronoun
    span = antecedent.model_copy(
        update={"role": f"R-{antecedent.role}", "start": start, "end": pronoun + 1, "head": pronoun}
    )
    return [] if antecedent.role.startswith("C-") or any(map(span.overlaps, arguments)) else [span]
