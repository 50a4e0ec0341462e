"""Labels each predicate's arguments, and records why."""

from collections.abc import Iterable, Iterator

import numpy as np

from rolecast_core.spans import Evoker, RoleSpan
from rolecast_core.trace import Feature, PredicateTrace, Step, replay
from rolecast_hindi.linear import Features, LinearModel
from rolecast_hindi.normal_forms import NEGATION
from rolecast_hindi.version1 import arguments
from rolecast_hindi.version1.sentence import WHEN, Sentence

_ONCE_A_FRAME = frozenset({"ARGA", "ARG0", "ARG1", "ARG2", "ARG3", "ARG2-ATTR"})
_NEEDS_SENSE = {"ARGM-NEG": NEGATION, "ARGM-REC": "reflexive"}
"""Roles that only a few words can have. A wrong negation would turn the whole proposition round."""
_FEATURES_SHOWN = 4
_FUSED_MARKERS = {"ergative": "ne", "dative": "ko", "ablative": "se", "locative": "mein", "possessive": "ka"}
"""The postposition inside a pronoun: "maine" is "main ne"."""
_SAME_MARKER = {"ki": "ka", "ke": "ka", "pe": "par", "keliye": "liye"}
_NONE = "none"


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
    features = {each: _features(tree, verb, each.position) for each in found}
    taken: set[str] = set()
    steps = {}
    for finding in sorted(found, key=lambda each: -classifier.scores(features[each]).max()):
        steps[finding], role = _labelled(tree, finding, features[finding], classifier, taken)
        taken |= {role} & _ONCE_A_FRAME
    if "ARG0" not in taken and (shared := arguments.find_shared_subject(tree, verb)):
        as_subject = _features(tree, verb, shared.position)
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


def _features(tree: Sentence, verb: int, head: int) -> Features:
    """Those by which an argument gets its role. Their names are shown to users."""
    word = tree.words[head]
    relation, marker = word.deprel, _marker(tree, head)
    if tree.parent(head) != verb:
        # A shared subject takes its case from the other verb.
        marker = _NONE
    if relation == "nmod":
        # Older treebanks, the code-mixed one among them, call an oblique so.
        relation = "obl"
    if (relation, marker) == ("iobj", "ko"):
        # "Ko" marks patients and recipients alike. The verb and its other arguments tell them apart.
        relation = "obj"
    slot = f"{relation}, {marker}"
    lemma, verb_lemma = word.lemma.lower(), tree.words[verb].lemma
    siblings = [child for child in tree.children(verb) if child != head]
    hosts = [
        tree.words[child] for child in siblings if tree.words[child].deprel.endswith(("compound", "lvc"))
    ]
    core = sorted({tree.relation(child) for child in siblings} & {"nsubj", "obj", "ccomp", "xcomp", "attr"})
    company = " ".join([*core, *(["host"] if hosts else [])]) or _NONE
    verb_class = next(iter(tree.words[verb].senses), "unknown")
    features = [
        ("relation", relation),
        ("case marker", marker),
        ("relation, case marker", slot),
        ("head word", lemma),
        ("head word, case marker", f"{lemma}, {marker}"),
        ("head tag, relation", f"{word.upos}, {relation}"),
        ("relation, case marker, verb", f"{slot}, {verb_lemma}"),
        ("relation, case marker, other arguments", f"{slot}, {company}"),
        ("relation, verb, other arguments", f"{relation}, {verb_lemma}, {company}"),
        ("relation, case marker, verb class", f"{slot}, {verb_class}"),
    ]
    for sense in word.senses or (word.upos,):
        features += [
            ("head class", sense),
            ("head class, relation, case marker", f"{sense}, {slot}"),
            ("head class, relation, case marker, verb class", f"{sense}, {slot}, {verb_class}"),
        ]
    for host in hosts[-1:]:
        features.append(("relation, case marker, host", f"{slot}, {host.lemma}"))
        features += [("relation, case marker, host class", f"{slot}, {each}") for each in host.senses]
    return features


def _marker(tree: Sentence, head: int) -> str:
    """Its postpositions or prepositions. In "ke liye" and "mere liye", only "liye" tells anything."""
    words = [_FUSED_MARKERS[sense] for sense in tree.words[head].senses if sense in _FUSED_MARKERS][:1]
    words += [word.norm for word in tree.dependents(head, "case", "mark")]
    words += ["when" for word in tree.dependents(head, "advmod") if word.norm in WHEN]
    words = [_SAME_MARKER.get(word, word) for word in words]
    return " ".join([word for word in words if word != "ka"] or words[:1]) or _NONE


def _quoted(tree: Sentence, positions: Iterable[int]) -> str:
    return f"“{' '.join(tree.words[at].form for at in positions)}”"
