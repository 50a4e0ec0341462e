"""Drops the labels that are less sure than the user asked for, and records it in the trace."""

from collections.abc import Iterator

from rolecast_core.rolesets import base_role
from rolecast_core.spans import SpanFrame
from rolecast_core.trace import PredicateTrace, SentenceTrace, Step, apply

_RULE = "min-confidence"


def without_doubtful(trace: SentenceTrace, floor: float) -> SentenceTrace:
    return trace.model_copy(update={"predicates": tuple(_pruned(each, floor) for each in trace.predicates)})


def _pruned(trace: PredicateTrace, floor: float) -> PredicateTrace:
    frame = trace.frame
    steps = tuple(_drops(frame, floor)) if frame else ()
    for step in steps:
        frame = apply(frame, step)
    return trace.model_copy(update={"steps": trace.steps + steps, "frame": frame})


def _drops(frame: SpanFrame, floor: float) -> Iterator[Step]:
    def below(what: str, confidence: float) -> str:
        return f"{what} is dropped: its confidence, {confidence:g}, is below the minimum of {floor:g}."

    if frame.evoker.confidence < floor:
        reason = below("The frame", frame.evoker.confidence)
        yield Step(stage="threshold", rule=_RULE, reason=reason, drops_frame=True)
        return
    lost = {each.role for each in frame.arguments} - {
        each.role for each in frame.arguments if each.confidence >= floor
    }
    for argument in frame.arguments:
        if argument.confidence < floor:
            reason = below(argument.role, argument.confidence)
        elif (whole := base_role(argument.role)) in lost:
            reason = f"{argument.role} is dropped with the {whole} that it belongs to."
        else:
            continue
        yield Step(stage="threshold", rule=_RULE, reason=reason, removed=argument)
