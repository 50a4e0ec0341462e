"""Writes a person's changes into a trace as steps, so that it still replays to the frames shown."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rolecast_core.document import Link, Sentence
from rolecast_core.rolesets import NUMBERED_ROLES, allows
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, positioned
from rolecast_core.trace import (
    LinkStep,
    PredicateTrace,
    SentenceTrace,
    Step,
    Translation,
    repaired_links,
    replay,
)
from rolecast_explanation.reasons import CORRECTED

_CERTAIN = {"source": "corrected", "confidence": 1.0}


def span_frames(sentence: Sentence) -> list[SpanFrame]:
    return [positioned(frame) for frame in sentence.frames]


def same_labels(one: SpanFrame, other: SpanFrame) -> bool:
    return _evoking(one.evoker) == _evoking(other.evoker) and _places(one).keys() == _places(other).keys()


def credited(frames: Sequence[SpanFrame], model: Sequence[SpanFrame]) -> list[SpanFrame]:
    """What the model said too keeps the model's source and confidence. The rest is `corrected`."""
    said = {frame.evoker.predicate: frame for frame in model}
    result = []
    for frame in frames:
        original = said.get(frame.evoker.predicate)
        known = _places(original) if original else {}
        arguments = (
            known.get(place) or each.model_copy(update=_CERTAIN) for place, each in _places(frame).items()
        )
        evoker = frame.evoker.model_copy(update=_CERTAIN)
        if original and same_labels(frame, original):
            evoker = original.evoker
        elif original and frame.evoker.source == "corrected":
            # A drawing says nothing about the translation, so its divergences stand.
            evoker = evoker.model_copy(update={"divergences": original.evoker.divergences})
        result.append(SpanFrame(evoker=evoker, arguments=tuple(arguments)))
    return result


def amended(trace: SentenceTrace, frames: Sequence[SpanFrame]) -> SentenceTrace:
    """The trace, with the further steps that lead to these frames."""
    wanted = {frame.evoker.predicate: frame for frame in frames}
    predicates = [
        _leading_to(each, wanted.pop(each.frame.evoker.predicate, None), trace) if each.frame else each
        for each in trace.predicates
    ]
    predicates += [_leading_to(PredicateTrace(), frame, trace) for frame in wanted.values()]
    return trace.model_copy(update={"predicates": tuple(predicates)})


def hidden_labels(trace: SentenceTrace) -> tuple[SpanFrame, ...]:
    """Each frame that a minimum confidence dropped or thinned, with only the arguments that it dropped."""
    hidden = []
    for each in trace.predicates:
        whole = replay(step for step in each.steps if step.stage not in ("threshold", "correction"))
        drops = [step for step in each.steps if step.stage == "threshold"]
        lost = tuple(step.removed for step in drops if step.removed)
        # A frame that the person saw and removed must not come back.
        if whole and drops and (each.frame or not lost):
            hidden.append(whole.model_copy(update={"arguments": lost or whole.arguments}))
    return tuple(hidden)


def with_hidden(frames: Sequence[SpanFrame], hidden: Sequence[SpanFrame]) -> list[SpanFrame]:
    """Puts back what a minimum confidence hid, wherever it contradicts nothing that the person left."""
    result = {frame.evoker.predicate: frame for frame in frames}
    light_verbs = {frame.evoker.light_verb for frame in frames}
    for unseen in hidden:
        at = unseen.evoker.predicate
        if seen := result.get(at):
            taken = {seen.evoker.light_verb, *(word for each in seen.arguments for word in each.positions)}
            roles = {each.role for each in seen.arguments if each.role in NUMBERED_ROLES}
            fitting = (
                each
                for each in unseen.arguments
                if taken.isdisjoint(each.positions)
                and each.role not in roles
                and (seen.evoker.roleset == unseen.evoker.roleset or allows(seen.evoker.roleset, each.role))
            )
            arguments = sorted([*seen.arguments, *fitting], key=lambda argument: argument.start)
            result[at] = seen.model_copy(update={"arguments": tuple(arguments)})
        elif at not in light_verbs:
            result[at] = unseen
    return [result[at] for at in sorted(result)]


def with_link_steps(edited: SentenceTrace, aligned: SentenceTrace) -> SentenceTrace:
    """Tells a person's links apart from the aligner's. `aligned` is the same pair, without the edit."""
    before = {(link.english, link.french): link for link in repaired_links(aligned.links, aligned.link_steps)}
    after = {(link.english, link.french): link for link in edited.links}

    def step(link: Link, action: Literal["removed", "added"], verb: str) -> LinkStep:
        english, french = edited.english_words[link.english], edited.words[link.french]
        reason = f"A correction {verb} “{english.form}” and “{french.form}”."
        return LinkStep(rule=CORRECTED, reason=reason, link=link, action=action)

    removed = (step(link, "removed", "parts") for pair, link in before.items() if pair not in after)
    added = (step(link, "added", "joins") for pair, link in after.items() if pair not in before)
    steps = (*aligned.link_steps, *removed, *added)
    return edited.model_copy(update={"links": aligned.links, "link_steps": steps})


def stored_trace(sentence: Sentence) -> SentenceTrace:
    """For a stored answer that the stages cannot compute again."""
    reason = "This is the stored answer. How it was reached cannot be shown now."
    predicates = []
    for frame in span_frames(sentence):
        steps = [Step(stage="model", rule="stored", reason=reason, evoker=frame.evoker)]
        steps += [
            Step(stage="model", rule="stored", reason=f"The stored answer has {each.role}.", added=each)
            for each in frame.arguments
        ]
        predicates.append(PredicateTrace(steps=tuple(steps), frame=replay(steps)))
    translation = Translation(text=sentence.english) if sentence.english else None
    return SentenceTrace(words=sentence.words, translation=translation, predicates=tuple(predicates))


def _leading_to(trace: PredicateTrace, frame: SpanFrame | None, sentence: SentenceTrace) -> PredicateTrace:
    steps = (*trace.steps, *_steps(trace.frame, frame, sentence))
    return trace.model_copy(update={"steps": steps, "frame": replay(steps)})


def _steps(before: SpanFrame | None, after: SpanFrame | None, sentence: SentenceTrace) -> Iterator[Step]:
    def step(reason: str, **edit: object) -> Step:
        return Step.model_validate({"stage": "correction", "rule": CORRECTED, "reason": reason, **edit})

    def quote(span: RoleSpan) -> str:
        return "“" + " ".join(sentence.words[at].form for at in span.positions) + "”"

    if after is None:
        yield step("A correction removes this frame.", drops_frame=True)
        return
    had, has = _places(before) if before else {}, _places(after)
    if before is None or _evoking(before.evoker) != _evoking(after.evoker):
        word = sentence.words[after.evoker.predicate].form
        what = f"the predicate of {after.evoker.roleset}" if after.evoker.roleset else "a predicate"
        yield step(f"A correction makes “{word}” {what}.", evoker=after.evoker)
    elif after.evoker.source == "corrected":
        reason = "The frame is no longer the model's answer, so it is marked corrected."
        yield step(reason, evoker=after.evoker)
    for place, span in had.items():
        if place not in has:
            yield step(f"A correction takes {span.role} from {quote(span)}.", removed=span)
    for place, span in has.items():
        if place not in had:
            yield step(f"A correction gives {span.role} to {quote(span)}.", added=span)
        elif span.source == "corrected":
            reason = f"{span.role} on {quote(span)} follows from a correction."
            yield step(reason, removed=had[place], added=span)


def _evoking(evoker: Evoker) -> tuple[int, int | None, str]:
    return evoker.predicate, evoker.light_verb, evoker.roleset


def _places(frame: SpanFrame) -> dict[tuple[str, int, int], RoleSpan]:
    return {(each.role, each.start, each.end): each for each in frame.arguments}
