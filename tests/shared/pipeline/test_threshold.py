from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.trace import SentenceTrace, replay, supplied
from rolecast_pipeline.threshold import without_doubtful

confidences = st.floats(0, 1)


def traced(predicate, **roles):
    arguments = (
        RoleSpan(role=role.replace("_", "-"), start=at, end=at + 1, head=at, confidence=confidence)
        for at, (role, confidence) in enumerate(roles.items(), start=1)
    )
    evoker = Evoker(predicate=0, roleset="say.01", confidence=predicate)
    return SentenceTrace(
        words=(), predicates=(supplied(SpanFrame(evoker=evoker, arguments=tuple(arguments)), ""),)
    )


@given(confidences, confidences, confidences, confidences)
def test_exactly_what_reaches_the_minimum_is_kept_and_the_trace_still_replays(predicate, agent, theme, floor):
    [trace] = without_doubtful(traced(predicate, ARG0=agent, ARG1=theme), floor).predicates
    assert replay(trace.steps) == trace.frame
    assert (trace.frame is not None) == (predicate >= floor)
    if trace.frame:
        kept = [each.confidence for each in trace.frame.arguments]
        assert kept == [each for each in (agent, theme) if each >= floor]


def test_a_piece_of_an_argument_goes_with_it_and_each_drop_has_its_reason():
    [trace] = without_doubtful(traced(0.9, ARG1=0.4, ARG0=0.5, C_ARG1=0.9), 0.5).predicates
    assert [each.role for each in trace.frame.arguments] == ["ARG0"]
    assert [step.reason for step in trace.steps if step.stage == "threshold"] == [
        "ARG1 is dropped: its confidence, 0.4, is below the minimum of 0.5.",
        "C-ARG1 is dropped with the ARG1 that it belongs to.",
    ]
