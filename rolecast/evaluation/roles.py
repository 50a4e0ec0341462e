"""Scores frames by character offsets.

An argument is right when it has the reference's role and each side's head lies inside the other's span.
"""

from collections.abc import Iterator, Sequence

from rolecast.evaluation.counts import Counts
from rolecast_core.document import Document
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets, as_offsets


def pair_frames(
    reference: Sequence[OffsetFrame], predicted: Sequence[OffsetFrame]
) -> Iterator[tuple[OffsetFrame | None, OffsetFrame | None]]:
    """Each frame once, with its match on the predicate or else on a light verb."""
    missed, spare = list(reference), list(predicted)
    for words in (lambda frame: [frame.predicate], _evoking_words):
        for wanted in list(missed):
            found = next(
                (each for each in spare if any(_meet(a, b) for a in words(wanted) for b in words(each))), None
            )
            if found is not None:
                missed.remove(wanted)
                spare.remove(found)
                yield wanted, found
    yield from ((frame, None) for frame in missed)
    yield from ((None, frame) for frame in spare)


def score_frames(reference: Sequence[OffsetFrame], predicted: Sequence[OffsetFrame]) -> Counts:
    return sum((_score_arguments(*pair) for pair in pair_frames(reference, predicted)), Counts())


def score_document(reference: OffsetDocument, predicted: Document) -> Counts:
    """A frame that the reference lacks counts against precision only when it is on a verb."""
    verbs = {
        word.start for each in predicted.sentences for word in each.words if word.upos in ("VERB", "AUX")
    }
    return sum(
        (
            _score_arguments(wanted, found)
            for wanted, found in pair_frames(reference.frames, as_offsets(predicted))
            if wanted or (found and any(start in verbs for start, _ in _evoking_words(found)))
        ),
        Counts(),
    )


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
            each for each in ours if any(_meet(frame.predicate, word) for word in _evoking_words(each))
        ]
        arguments = [argument for each in same_verb for argument in _scored(each)]
        for role in {filler.role for filler in frame.arguments}:
            fillers = [filler for filler in frame.arguments if filler.role == role]
            filled.append(any(_heads_agree(filler, argument) for filler in fillers for argument in arguments))
    return Counts(right=sum(filled), reference=len(filled))


def _score_arguments(reference: OffsetFrame | None, predicted: OffsetFrame | None) -> Counts:
    wanted, found = _scored(reference), _scored(predicted)
    unmatched = list(wanted)
    for argument in found:
        match = next(
            (each for each in unmatched if each.role == argument.role and _heads_agree(each, argument)), None
        )
        if match is not None:
            unmatched.remove(match)
    return Counts(len(wanted) - len(unmatched), len(found), len(wanted))


def _scored(frame: OffsetFrame | None) -> list[OffsetArgument]:
    return [each for each in (frame.arguments if frame else ()) if not each.role.startswith(("R-", "C-"))]


def _evoking_words(frame: OffsetFrame) -> list[Offsets]:
    return [frame.predicate, frame.light_verb] if frame.light_verb else [frame.predicate]


def _heads_agree(one: OffsetArgument, other: OffsetArgument) -> bool:
    return _inside(one.head, other.span) and _inside(other.head, one.span)


def _inside(inner: Offsets, outer: Offsets) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _meet(one: Offsets, other: Offsets) -> bool:
    return one[0] < other[1] and other[0] < one[1]
