"""Scores frames by character offsets.

An argument is right when it has the reference's role and each side's head lies inside the other's span.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rolecast.evaluation.counts import Counts
from rolecast_core.document import Argument, Document, Frame
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets, as_offsets
from rolecast_core.spans import SpanFrame

AnyFrame = OffsetFrame | Frame
AnyArgument = OffsetArgument | Argument
Ours = TypeVar("Ours", OffsetFrame, Frame)
Label = TypeVar("Label", OffsetArgument, Argument)


@dataclass(frozen=True)
class Comparison:
    """A frame of the reference beside ours. One of the two may be missing."""

    expected: OffsetFrame | None
    got: Frame | None
    right: tuple[Argument, ...]
    spurious: tuple[Argument, ...]
    missed: tuple[OffsetArgument, ...]


def compare(reference: OffsetDocument, predicted: Document) -> Iterator[Comparison]:
    """A frame that the reference lacks is judged only when it is on a verb."""
    verbs = {
        word.start for each in predicted.sentences for word in each.words if word.upos in ("VERB", "AUX")
    }
    frames = [frame for sentence in predicted.sentences for frame in sentence.frames]
    for expected, got in pair_frames(reference.frames, frames):
        if expected or (got and any(start in verbs for start, _ in evoking_words(got))):
            right, spurious, missed = _match(expected, got.arguments if got else ())
            yield Comparison(expected, got, right, spurious, missed)


def pair_frames(
    reference: Sequence[OffsetFrame], predicted: Sequence[Ours]
) -> Iterator[tuple[OffsetFrame | None, Ours | None]]:
    """Each frame once, with its match on the predicate or else on a light verb."""
    missed, spare = list(reference), list(predicted)
    for is_match in (_same_predicate, share_a_word):
        for wanted in list(missed):
            found = next((each for each in spare if is_match(wanted, each)), None)
            if found is not None:
                missed.remove(wanted)
                spare.remove(found)
                yield wanted, found
    yield from ((frame, None) for frame in missed)
    yield from ((None, frame) for frame in spare)


def score_frames(reference: Sequence[OffsetFrame], predicted: Sequence[OffsetFrame]) -> Counts:
    total = Counts()
    for wanted, found in pair_frames(reference, predicted):
        right, spurious, missed = map(len, _match(wanted, found.arguments if found else ()))
        total += Counts(right, right + spurious, right + missed)
    return total


def score_roles(reference: OffsetDocument, predicted: Document) -> dict[str, Counts]:
    roles: dict[str, Counts] = defaultdict(Counts)
    for each in compare(reference, predicted):
        for argument in each.right:
            roles[argument.role] += Counts(1, 1, 1)
        for argument in each.spurious:
            roles[argument.role] += Counts(predicted=1)
        for wanted in each.missed:
            roles[wanted.role] += Counts(reference=1)
    return dict(roles)


def score_document(reference: OffsetDocument, predicted: Document) -> Counts:
    return sum(score_roles(reference, predicted).values(), Counts())


def score_rolesets(reference: OffsetDocument, predicted: Document) -> Counts:
    """Over the predicates that both sides have."""
    pairs = pair_frames(reference.frames, as_offsets(predicted))
    same = [wanted.roleset == found.roleset for wanted, found in pairs if wanted and found]
    return Counts(sum(same), len(same), len(same))


def score_fillers(reference: OffsetDocument, predicted: Document) -> Counts:
    """FrameNet roles that some argument of the same verb fills, whatever its name. Only recall is defined."""
    ours = as_offsets(predicted)
    filled = []
    for frame in reference.frames:
        same_verb = [
            each for each in ours if any(meet(frame.predicate, word) for word in evoking_words(each))
        ]
        arguments = [argument for each in same_verb for argument in each.arguments if _is_scored(argument)]
        for role in {filler.role for filler in frame.arguments}:
            fillers = [filler for filler in frame.arguments if filler.role == role]
            filled.append(any(heads_agree(filler, argument) for filler in fillers for argument in arguments))
    return Counts(right=sum(filled), reference=len(filled))


def is_right(expected: OffsetArgument, got: AnyArgument) -> bool:
    return expected.role == got.role and heads_agree(expected, got)


def heads_agree(one: AnyArgument, other: AnyArgument) -> bool:
    return _inside(_head(one), span_of(other)) and _inside(_head(other), span_of(one))


def share_a_word(one: AnyFrame, other: AnyFrame) -> bool:
    return any(meet(a, b) for a in evoking_words(one) for b in evoking_words(other))


def evoking_words(frame: AnyFrame) -> list[Offsets]:
    """The predicate, then its light verb."""
    if isinstance(frame, Frame):
        return [(word.start, word.end) for word in (frame.predicate, frame.light_verb) if word]
    return [word for word in (frame.predicate, frame.light_verb) if word]


def evoking_positions(frame: SpanFrame) -> list[int]:
    return [at for at in (frame.evoker.predicate, frame.evoker.light_verb) if at is not None]


def span_of(argument: AnyArgument) -> Offsets:
    return (argument.start, argument.end) if isinstance(argument, Argument) else argument.span


def meet(one: Offsets, other: Offsets) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _match(
    reference: OffsetFrame | None, found: Sequence[Label]
) -> tuple[tuple[Label, ...], tuple[Label, ...], tuple[OffsetArgument, ...]]:
    """The right, the spurious and the missed arguments."""
    right, spurious = [], []
    missed = [each for each in (reference.arguments if reference else ()) if _is_scored(each)]
    for argument in found:
        if match := next((each for each in missed if is_right(each, argument)), None):
            missed.remove(match)
            right.append(argument)
        elif _is_scored(argument):
            spurious.append(argument)
    return tuple(right), tuple(spurious), tuple(missed)


def _is_scored(argument: AnyArgument) -> bool:
    return not argument.role.startswith(("R-", "C-"))


def _same_predicate(one: AnyFrame, other: AnyFrame) -> bool:
    return meet(evoking_words(one)[0], evoking_words(other)[0])


def _head(argument: AnyArgument) -> Offsets:
    return (argument.head.start, argument.head.end) if isinstance(argument, Argument) else argument.head


def _inside(inner: Offsets, outer: Offsets) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
