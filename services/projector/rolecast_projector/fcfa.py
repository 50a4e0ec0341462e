"""First Come, First Assign, as published."""

from collections.abc import Iterator
from itertools import groupby

from rolecast_core.spans import RoleSpan, SpanFrame
from rolecast_core.trace import Decision
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair


def walk(english: SpanFrame, pair: Pair) -> Iterator[Decision]:
    """From left to right, each labelled word gives its label to the French words that have none yet."""
    labels = {position: argument.role for argument in english.arguments for position in argument.positions}
    labels[english.evoker.predicate] = "V"
    holders: dict[int, str] = {}
    for position, label in sorted(labels.items()):
        if not pair.targets(position):
            yield Decision(english=position, french=None, label=label, outcome="unaligned")
        for target in pair.targets(position):
            holder = holders.get(target)
            holders.setdefault(target, label)
            yield Decision(
                english=position,
                french=target,
                label=label,
                outcome="taken" if holder else "assigned",
                holder=holder,
            )


def project_frame(english: SpanFrame, pair: Pair) -> Draft:
    draft = Draft(english, tuple(walk(english, pair)))
    assigned = {
        each.french: each
        for each in draft.decisions
        if each.outcome == "assigned" and each.french is not None
    }

    def strength(position: int) -> float:
        return next(
            link.score for link in pair.links_of(assigned[position].english) if link.french == position
        )

    verbs = [position for position, decision in assigned.items() if decision.label == "V"]
    if not verbs:
        draft.record("no-predicate", "V reaches no French word, so there is no frame.", drops_frame=True)
        return draft
    predicate = max(verbs, key=strength)
    confidence = round(english.evoker.confidence * strength(predicate), 3)
    changes = {"predicate": predicate, "light_verb": None, "source": "projected", "confidence": confidence}
    draft.record(
        "predicate", f"V reaches {pair.quote(predicate)}.", evoker=english.evoker.model_copy(update=changes)
    )

    confidences = {position: each.confidence for each in english.arguments for position in each.positions}
    for label in dict.fromkeys(decision.label for decision in assigned.values()):
        runs = _runs(sorted(at for at, each in assigned.items() if each.label == label and at != predicate))
        longest = None if label == "V" else max(runs, key=len)
        for run in runs:
            head = pair.french.highest(run)
            role = label if run is longest else f"C-{label.removeprefix('C-')}"
            confidence = round(confidences.get(assigned[head].english, 1.0) * strength(head), 3)
            span = RoleSpan(
                role=role, start=run.start, end=run.stop, head=head, source="projected", confidence=confidence
            )
            draft.record("run", f"{label} reaches {pair.quote(run.start, run.stop)}.", added=span)
    return draft


def _runs(positions: list[int]) -> list[range]:
    groups = (list(group) for _, group in groupby(enumerate(positions), key=lambda each: each[1] - each[0]))
    return [range(group[0][1], group[-1][1] + 1) for group in groups]
