"""Labels each predicate's arguments, and records why."""

from collections.abc import Iterable, Iterator

import numpy as np

from rolecast_core.spans import Evoker, RoleSpan
from rolecast_core.trace import Feature, PredicateTrace, Step, replay
from rolecast_hindi.linear import Features, LinearModel
from rolecast_hindi.normal_forms import NEGATION
from rolecast_hindi.version1 import arguments
from rolecast_hindi.version1.role_features import role_features
from rolecast_hindi.version1.sentence import Sentence

_ONCE_A_FRAME = frozenset({"ARGA", "ARG0", "ARG1", "ARG2", "ARG3", "ARG2-ATTR"})
_NEEDS_SENSE = {"ARGM-NEG": NEGATION, "ARGM-REC": "reflexive"}
"""Roles that only a few words can have. A wrong negation would turn the whole proposition round."""
_FEATURES_SHOWN = 4


def label_frames(tree: Sentence, classifier: LinearModel) -> Iterator[PredicateTrace]:
    for verb, rule, reason in arguments.find_predicates(tree):
        evoker = Evoker(predicate=verb, confidence=round(tree.words[verb].confidence, 3))
        steps = (
            Step(stage="model", rule=rule, reason=f"{_quoted(tree, [verb])} {reason}", evoker=evoker),
            *_argument_steps(tree, verb, classifier),
        )
        yield PredicateTrace(steps=steps, frame=replay(steps))


def _argument_steps(tree: Sentence, verb: int, classifier: LinearModel) -> list[Step]:
    """The surest argument chooses first, and no two share a numbered role."""
    found = list(arguments.find_arguments(tree, verb))
    features = {each: role_features(tree, verb, each.position) for each in found}
    taken: set[str] = set()
    steps = {}
    for finding in sorted(found, key=lambda each: -classifier.scores(features[each]).max()):
        steps[finding], role = _labelled(tree, finding, features[finding], classifier, taken)
        taken |= {role} & _ONCE_A_FRAME
    if "ARG0" not in taken and (shared := arguments.find_shared_subject(tree, verb)):
        as_subject = role_features(tree, verb, shared.position)
        patient = {"ARG1"} if arguments.may_share_as_patient(tree, verb, shared.position) else set()
        if classifier.label(as_subject) in ({"ARGA", "ARG0"} | patient) - taken:
            steps[shared], _ = _labelled(tree, shared, as_subject, classifier, taken)
    return [steps[finding] for finding in sorted(steps)]


def _labelled(
    tree: Sentence, finding: arguments.Finding, features: Features, classifier: LinearModel, taken: set[str]
) -> tuple[Step, str]:
    head, rule, reason = finding
    scores = classifier.scores(features)
    barred = {role for role, sense in _NEEDS_SENSE.items() if sense not in tree.words[head].senses}
    ranked = [at for at in np.argsort(-scores).tolist() if classifier.labels[at] not in barred]
    label, rival, *_ = (at for at in ranked if classifier.labels[at] not in taken)
    role = classifier.labels[label]
    if label != ranked[0]:
        reason += f" Another argument has a better claim to {classifier.labels[ranked[0]]}."
    odds = np.exp(scores - scores.max())
    span = arguments.span_of(tree, head)
    confidence = round(float(odds[label] / odds.sum()), 3)
    step = Step(
        stage="model",
        rule=rule,
        reason=f"{_quoted(tree, span)} {reason} It fits {role} better than {classifier.labels[rival]}.",
        added=RoleSpan(role=role, start=span.start, end=span.stop, head=head, confidence=confidence),
        features=tuple(
            Feature(name=name, value=value, weight=round(weight, 2))
            for name, value, weight in classifier.pushes(features, label, rival)[:_FEATURES_SHOWN]
        ),
    )
    return step, role


def _quoted(tree: Sentence, positions: Iterable[int]) -> str:
    return f"“{' '.join(tree.words[at].form for at in positions)}”"
