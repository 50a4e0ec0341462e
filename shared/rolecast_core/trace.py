"""The record of how a sentence got its labels. Frames are made by applying it, so it cannot drift."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from rolecast_core.document import Claim, Document, Frozen, Link, Word
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame

TranslationFault = Literal["empty", "loop", "cut-off", "negation", "number", "name", "omission"]


class Translation(Frozen):
    text: str
    fault: TranslationFault | None = None
    """A faulty translation is not projected: the French labeller supplies the frames."""
    given: bool = False
    """Whether the caller supplied it."""
    doubtful: bool = False
    """Whether it fails the check against its source. With no French labeller, it is projected even so."""


class LinkStep(Frozen):
    """A repair of the links, made before FCFA walks them."""

    rule: str
    reason: str
    link: Link
    action: Literal["removed", "added"]


class Decision(Frozen):
    """One move of FCFA: a labelled English word offers its label to a French word."""

    english: int
    french: int | None
    label: str
    """A role, or V."""
    outcome: Literal["assigned", "taken", "unaligned"]
    holder: str | None = None
    """The label that came first, when the French word was taken."""


class Feature(Frozen):
    """Something that a linear classifier saw in an argument."""

    name: str
    value: str
    weight: float
    """How far it pushed towards the label that won, and away from the runner-up."""


StepStage = Literal["fcfa", "repair", "check", "model", "threshold", "correction"]


class Step(Frozen):
    """One edit of a frame. With both `removed` and `added`, it changes an argument."""

    stage: StepStage
    rule: str
    reason: str
    evoker: Evoker | None = None
    removed: RoleSpan | None = None
    added: RoleSpan | None = None
    drops_frame: bool = False
    features: tuple[Feature, ...] = ()
    """Those that decided the role of `added`, the strongest first."""
    passed_over: tuple[int, ...] = ()
    """Words that the rule refused as an argument."""


def apply(frame: SpanFrame | None, step: Step) -> SpanFrame | None:
    evoker = step.evoker or (frame.evoker if frame else None)
    if step.drops_frame or evoker is None:
        return None
    arguments = [argument for argument in (frame.arguments if frame else ()) if argument != step.removed]
    arguments += [step.added] if step.added else []
    return SpanFrame(evoker=evoker, arguments=tuple(sorted(arguments, key=lambda argument: argument.start)))


def replay(steps: Iterable[Step]) -> SpanFrame | None:
    return reduce(apply, steps, None)


class PredicateTrace(Frozen):
    english: SpanFrame | None = None
    """Over the English words. None for a frame that the labeller supplied."""
    decisions: tuple[Decision, ...] = ()
    steps: tuple[Step, ...] = ()
    opinion: SpanFrame | None = None
    """The French labeller's own frame for this predicate, when it was asked and has one."""
    frame: SpanFrame | None = None
    """What the steps give. None when no frame came of this predicate."""


def supplied(frame: SpanFrame, reason: str) -> PredicateTrace:
    """The trace of a frame that comes straight from a labeller."""
    steps = [Step(stage="model", rule="labeller", reason=reason, evoker=frame.evoker)]
    for argument in frame.arguments:
        why = f"The labeller gives {argument.role} a probability of {argument.confidence:.2f}."
        steps.append(Step(stage="model", rule="labeller", reason=why, added=argument))
    return PredicateTrace(steps=tuple(steps), frame=frame)


class SentenceTrace(Frozen):
    words: tuple[Word, ...]
    translation: Translation | None = None
    english_words: tuple[Word, ...] = ()
    links: tuple[Link, ...] = ()
    """As the aligner or the user gave them, before `link_steps`."""
    link_steps: tuple[LinkStep, ...] = ()
    predicates: tuple[PredicateTrace, ...] = ()
    claims: tuple[Claim, ...] = ()

    @property
    def frames(self) -> list[SpanFrame]:
        frames = (trace.frame for trace in self.predicates if trace.frame)
        return sorted(frames, key=lambda frame: frame.evoker.predicate)


def repaired_links(links: Iterable[Link], steps: Iterable[LinkStep]) -> list[Link]:
    kept = {(link.english, link.french): link for link in links}
    for step in steps:
        if step.action == "added":
            kept[step.link.english, step.link.french] = step.link
        else:
            del kept[step.link.english, step.link.french]
    return [kept[pair] for pair in sorted(kept)]


class Explanation(Frozen):
    document: Document
    sentences: tuple[SentenceTrace, ...] = ()
    """One for each of the document's sentences."""


class SentenceEdit(Frozen):
    """A person's change to what a sentence is projected from."""

    english: str | None = None
    links: tuple[tuple[int, int], ...] | None = None
    """Every link, as an English and a French position. They replace the aligner's and are not repaired."""
    frames: tuple[SpanFrame, ...] | None = None
    """The English frames, in place of the labeller's."""
