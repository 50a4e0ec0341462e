"""Labels each predicate's arguments, and records why."""

from collections.abc import Iterable, Iterator

import numpy as np

from rolecast_core.spans import Evoker, RoleSpan
from rolecast_core.trace import Feature, PredicateTrace, Step, replay
from rolecast_hindi.linear import Features, LinearModel
from rolecast_hindi.normal_forms import NEGATION
from rolecast_hindi.version1.arguments import (
    Finding,
    find_arguments,
    find_predicates,
    find_shared_subject,
    may_share_as_patient,
    span_of,
)
from rolecast_hindi.version1.role_features import role_features
from rolecast_hindi.version1.syntax import Parsed

_ONCE_A_FRAME = frozenset({"ARGA", "ARG0", "ARG1", "ARG2", "ARG3", "ARG2-ATTR"})
_NEEDS_SENSE = {"ARGM-NEG": NEGATION, "ARGM-REC": "reflexive"}
"""Roles that only a few words can have. A wrong negation would turn the whole proposition round."""
_FEATURES_SHOWN = 4


def label_frames(sentence: Parsed, classifier: LinearModel) -> Iterator[PredicateTrace]:
    for verb, rule, reason in find_predicates(sentence):
        evoker = Evoker(predicate=verb, confidence=round(sentence.tagged[verb].confidence, 3))
        steps = (
            Step(stage="model", rule=rule, reason=f"{_quoted(sentence, [verb])} {reason}", evoker=evoker),
            *_argument_steps(sentence, verb, classifier),
        )
        yield PredicateTrace(steps=steps, frame=replay(steps))


def _argument_steps(sentence: Parsed, verb: int, classifier: LinearModel) -> list[Step]:
    """The surest argument chooses first, and no two share a numbered role."""
    found = list(find_arguments(sentence, verb))
    features = {each: role_features(sentence, verb, each.position) for each in found}
    taken: set[str] = set()
    steps = {}
    for finding in sorted(found, key=lambda each: -classifier.scores(features[each]).max()):
        steps[finding], role = _labelled(sentence, finding, features[finding], classifier, taken)
        taken |= {role} & _ONCE_A_FRAME
    if "ARG0" not in taken and (shared := find_shared_subject(sentence, verb)):
        as_subject = role_features(sentence, verb, shared.position)
        patient = {"ARG1"} if may_share_as_patient(sentence, verb, shared.position) else set()
        if classifier.label(as_subject) in ({"ARGA", "ARG0"} | patient) - taken:
            steps[shared], _ = _labelled(sentence, shared, as_subject, classifier, taken)
    return [steps[finding] for finding in sorted(steps)]


def _labelled(
    sentence: Parsed, finding: Finding, features: Features, classifier: LinearModel, taken: set[str]
) -> tuple[Step, str]:
    head, rule, reason = finding
    scores = classifier.scores(features)
    barred = {role for role, sense in _NEEDS_SENSE.items() if sense not in sentence.forms[head].senses}
    ranked = [at for at in np.argsort(-scores).tolist() if classifier.labels[at] not in barred]
    label, rival, *_ = (at for at in ranked if classifier.labels[at] not in taken)
    role = classifier.labels[label]
    if label != ranked[0]:
        reason += f" Another argument has a better claim to {classifier.labels[ranked[0]]}."
    odds = np.exp(scores - scores.max())
    span = span_of(sentence, head)
    confidence = round(float(odds[label] / odds.sum()), 3)
    step = Step(
        stage="model",
        rule=rule,
        reason=f"{_quoted(sentence, span)} {reason} It fits {role} better than {classifier.labels[rival]}.",
        added=RoleSpan(role=role, start=span.start, end=span.stop, head=head, confidence=confidence),
        features=tuple(
            Feature(name=name, value=value, weight=round(weight, 2))
            for name, value, weight in classifier.pushes(features, label, rival)[:_FEATURES_SHOWN]
        ),
    )
    return step, role


def _quoted(sentence: Parsed, positions: Iterable[int]) -> str:
    return f"“{' '.join(sentence.tagged[at].token.form for at in positions)}”"
