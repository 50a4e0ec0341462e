import pytest

from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate, positioned
from support.built import words


def subject_of(description, roleset="support.01"):
    parsed = words(description)
    frame = SpanFrame(
        evoker=Evoker(predicate=0, roleset=roleset),
        arguments=(RoleSpan(role="ARG0", start=1, end=2, head=1),),
    )
    text = " ".join(word.form for word in parsed)
    return frame, locate(frame, parsed, text), text


@pytest.mark.parametrize(
    ("word", "expected"), [("-vous/PRON", "vous"), ("-t-il/PRON", "il"), ("-tu/PRON", "tu"), ("-5/NUM", "-5")]
)
def test_an_inverted_pronoun_is_an_argument_without_what_joins_it_to_its_verb(word, expected):
    frame, located, text = subject_of(f"soutient/VERB/0/root {word}/1/nsubj")
    [argument] = located.arguments
    assert argument.text == text[argument.start : argument.end] == expected
    assert text[argument.head.start : argument.head.end] == expected
    assert positioned(located) == frame


def test_framenet_names_follow_the_roleset_even_when_it_is_read_with_stale_ones():
    _, frame, _ = subject_of("tue/VERB/0/root Paul/PROPN/1/nsubj", "kill.01")
    assert "Killing" in frame.framenet
    assert "Killing.Killer" in frame.arguments[0].framenet
    unlinked = frame.model_validate(frame.model_dump() | {"roleset": None})
    assert (unlinked.framenet, unlinked.arguments[0].framenet) == ((), ())
