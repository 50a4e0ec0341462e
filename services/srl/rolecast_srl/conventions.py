"""Brings decoded frames into line with their language's scheme."""

from collections.abc import Container, Sequence

from rolecast_core.languages.description import Grammar
from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, NUMBERED_ROLES, base_role
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, is_verbal
from rolecast_core.tree import Tree
from rolecast_srl.sides import side_frames


def well_formed(frames: Sequence[SpanFrame], tree: Tree, grammar: Grammar) -> list[SpanFrame]:
    """A light verb and its noun are one frame, and any other noun or adjective needs a core argument."""
    own: dict[int | None, float] = {frame.evoker.predicate: frame.evoker.confidence for frame in frames}
    frames = [_with_its_verb(each, tree, own) for each in frames]
    frames = [each for each in frames if own.get(each.evoker.light_verb, 0) <= each.evoker.confidence]
    light_verbs = {frame.evoker.light_verb for frame in frames}
    kept = [
        frame
        for frame in frames
        if frame.evoker.predicate not in light_verbs
        if is_verbal(frame, tree.words) or any(each.role in NUMBERED_ROLES for each in frame.arguments)
    ]
    return sorted([*kept, *side_frames(kept, tree, grammar)], key=lambda each: each.evoker.predicate)


def _with_its_verb(frame: SpanFrame, tree: Tree, framed: Container[int | None]) -> SpanFrame:
    """A verb with no frame of its own, whose object has one, is that object's light verb."""
    noun = tree.words[frame.evoker.predicate]
    verb = noun.head - 1
    is_light = noun.upos == "NOUN" and noun.deprel.startswith("obj") and tree.is_verb(verb)
    is_free = verb not in framed and all(verb not in each.positions for each in frame.arguments)
    if frame.evoker.light_verb is not None or not (is_light and is_free):
        return frame
    return frame.model_copy(update={"evoker": frame.evoker.model_copy(update={"light_verb": verb})})


def finish_frame(evoker: Evoker, found: Sequence[RoleSpan], tree: Tree, grammar: Grammar) -> list[RoleSpan]:
    """The arguments that the scheme has."""
    arguments = [
        each if words == each.positions else each.model_copy(update={"start": words.start, "end": words.stop})
        for each in found
        if base_role(each.role) not in ENGLISH_ONLY_ROLES and not each.role.startswith("R-")
        if (words := tree.without_outer_punctuation(each.positions))
    ]
    negations = [argument for argument in arguments if argument.role == "ARGM-NEG"]
    # Negation is one label, which stands on "ne" only where nothing else takes it.
    negations.sort(key=lambda each: (tree.words[each.head].lemma in grammar.weak_negators, -each.confidence))
    for extra in negations[1:]:
        arguments.remove(extra)
    arguments += _relative_pronoun(arguments, evoker.positions[-1], tree)
    return sorted(arguments, key=lambda argument: argument.start)


def _relative_pronoun(arguments: list[RoleSpan], verb: int, tree: Tree) -> list[RoleSpan]:
    """In "la loi qui divise", "qui" stands for the antecedent, and takes its role with R- before it."""
    clause = tree.parent(verb) if tree.relation(verb) == "cop" else verb
    if clause is None or tree.words[clause].deprel != "acl:relcl":
        return []
    antecedent = next((argument for argument in arguments if tree.parent(clause) in argument.positions), None)
    pronoun = next(filter(tree.is_relative_pronoun, tree.children(clause)), None)
    if antecedent is None or pronoun is None or pronoun == verb:
        return []
    start = pronoun - 1 if pronoun - 1 in tree.children(pronoun, "case") and pronoun - 1 != verb else pronoun
    span = antecedent.model_copy(
        update={"role": f"R-{antecedent.role}", "start": start, "end": pronoun + 1, "head": pronoun}
    )
    return [] if antecedent.role.startswith("C-") or any(map(span.overlaps, arguments)) else [span]
