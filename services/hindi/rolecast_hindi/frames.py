"""Labels each predicate's arguments, and records why."""

from collections.abc import Iterable, Iterator

import numpy as np

from rolecast_core.spans import Evoker, RoleSpan
from rolecast_core.trace import Feature, PredicateTrace, Step, replay
from rolecast_hindi.arguments import find_arguments, find_predicates, span_of
from rolecast_hindi.linear import LinearModel
from rolecast_hindi.role_features import role_features
from rolecast_hindi.syntax import Parsed

_ONCE_A_FRAME = frozenset({"ARGA", "ARG0", "ARG1", "ARG2", "ARG3", "ARG2-ATTR"})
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
    found = {finding.position: finding for finding in find_arguments(sentence, verb)}
    features = {head: role_features(sentence, verb, head) for head in found}
    scores = {head: classifier.scores(features[head]) for head in found}
    taken: set[str] = set()
    steps = {}
    for head in sorted(found, key=lambda head: -scores[head].max()):
        ranked = np.argsort(-scores[head]).tolist()
        label, rival, *_ = (at for at in ranked if classifier.labels[at] not in taken)
        role, reason = classifier.labels[label], found[head].reason
        if label != ranked[0]:
            reason += f" Another argument has a better claim to {classifier.labels[ranked[0]]}."
        taken |= {role} & _ONCE_A_FRAME
        odds = np.exp(scores[head] - scores[head].max())
        span = span_of(sentence, head)
        confidence = round(float(odds[label] / odds.sum()), 3)
        reason += f" It fits {role} better than {classifier.labels[rival]}."
        steps[head] = Step(
            stage="model",
            rule=found[head].rule,
            reason=f"{_quoted(sentence, span)} {reason}",
            added=RoleSpan(role=role, start=span.start, end=span.stop, head=head, confidence=confidence),
            features=tuple(
                Feature(name=name, value=value, weight=round(weight, 2))
                for name, value, weight in classifier.pushes(features[head], label, rival)[:_FEATURES_SHOWN]
            ),
        )
    return [steps[head] for head in found]


def _quoted(sentence: Parsed, positions: Iterable[int]) -> str:
    return f"“{' '.join(sentence.tagged[at].token.form for at in positions)}”"
