"""First Come, First Assign, as published."""

from collections import defaultdict
from collections.abc import Iterator, Set

from rolecast_core.document import Link
from rolecast_core.spans import RoleSpan, SpanFrame
from rolecast_core.trace import Decision
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair


def walk(english: SpanFrame, pair: Pair) -> Iterator[Decision]:
    """From left to right, each labelled word gives its label to the French words that have none yet."""
    labels = {position: argument.role for argument in english.arguments for position in argument.positions}
    labels[english.evoker.predicate] = "V"
    holders: dict[int, str] = {}
    for at, label in sorted(labels.items()):
        if not pair.targets(at):
            yield Decision(english=at, french=None, label=label, outcome="unaligned")
        for target in pair.targets(at):
            if holder := holders.get(target):
                yield Decision(english=at, french=target, label=label, outcome="taken", holder=holder)
            else:
                holders[target] = label
                yield Decision(english=at, french=target, label=label, outcome="assigned")


def project_frame(english: SpanFrame, pair: Pair) -> Draft:
    draft = Draft(english, tuple(walk(english, pair)))
    reached: dict[str, dict[int, Link]] = defaultdict(dict)
    for each in draft.decisions:
        if each.outcome == "assigned":
            link = next(link for link in pair.links_of(each.english) if link.french == each.french)
            reached[each.label][link.french] = link
    if "V" not in reached:
        draft.record("no-predicate", "V reaches no French word, so there is no frame.", drops_frame=True)
        return draft
    best = max(reached["V"].values(), key=lambda link: link.score)
    confidence = round(english.evoker.confidence * best.score, 3)
    changes = {"predicate": best.french, "light_verb": None, "source": "projected", "confidence": confidence}
    evoker = english.evoker.model_copy(update=changes)
    draft.record("predicate", f"V reaches {pair.quote(best.french)}.", evoker=evoker)

    confidences = {position: each.confidence for each in english.arguments for position in each.positions}
    for label, links in reached.items():
        runs = _runs(links.keys() - {best.french})
        longest = None if label == "V" else max(runs, key=len)
        for run in runs:
            head = pair.french.highest(run)
            role = label if run is longest else f"C-{label.removeprefix('C-')}"
            confidence = round(confidences.get(links[head].english, 1.0) * links[head].score, 3)
            span = RoleSpan(
                role=role, start=run.start, end=run.stop, head=head, source="projected", confidence=confidence
            )
            draft.record("run", f"{label} reaches {pair.quote(run)}.", added=span)
    return draft


def _runs(positions: Set[int]) -> list[range]:
    starts = sorted(at for at in positions if at - 1 not in positions)
    ends = sorted(at + 1 for at in positions if at + 1 not in positions)
    return list(map(range, starts, ends))
