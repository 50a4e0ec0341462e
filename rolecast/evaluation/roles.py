"""Scores frames by character offsets.

An argument is right when it has the reference's role and each side's head lies inside the other's span.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rolecast.evaluation.counts import Counts
from rolecast_core.document import Argument, Document, Frame
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_core.spans import is_verbal

AnyFrame = OffsetFrame | Frame
AnyArgument = OffsetArgument | Argument
Ours = TypeVar("Ours", OffsetFrame, Frame)
Label = TypeVar("Label", OffsetArgument, Argument)

_TAKING_SIDES = ("pour", "contre", "oui", "non")


@dataclass(frozen=True)
class Comparison(Generic[Ours, Label]):
    """A frame of the reference beside ours. One of the two may be missing."""

    expected: OffsetFrame | None
    got: Ours | None
    right: list[Label]
    spurious: list[Label]
    missed: list[OffsetArgument]

    @property
    def counts(self) -> Counts:
        right = len(self.right)
        return Counts(right, right + len(self.spurious), right + len(self.missed))

    @property
    def rolesets(self) -> Counts:
        """Nothing, unless both sides have the predicate."""
        if self.expected is None or self.got is None:
            return Counts()
        return Counts.of({self.expected.roleset}, {self.got.roleset})


def compare(
    reference: OffsetDocument, predicted: Document, nouns: bool = False
) -> Iterator[Comparison[Frame, Argument]]:
    """The frames on verbs, or else those on nouns and adjectives. None of ours is in both."""
    ours = [(frame, is_verbal(frame, each.words)) for each in predicted.sentences for frame in each.frames]
    verbs, others = ([frame for frame, is_verb in ours if is_verb == wanted] for wanted in (True, False))
    pairs = list(pair_frames(reference.frames, verbs))
    # Only then may a verb of the reference match a word that our parser tags otherwise.
    retried = list(pair_frames([each for each, got in pairs if each and not got], others))
    pairs = [pair for pair in pairs if pair[1]] + [pair for pair in retried if pair[0]]
    if nouns:
        spare = [got for expected, got in retried if got and not expected]
        pairs = [] if reference.other_frames is None else list(pair_frames(reference.other_frames, spare))
    for expected, got in pairs:
        if not _counts_neither_way(reference.text, expected, got):
            wanted = [_with_head(each, predicted) for each in expected.arguments] if expected else []
            yield Comparison(expected, got, *_match(wanted, got.arguments if got else (), nouns))


def compare_labellings(
    one: Sequence[OffsetFrame], other: Sequence[OffsetFrame], text: str, nouns: bool = False
) -> Iterator[Comparison[OffsetFrame, OffsetArgument]]:
    for expected, got in pair_frames(one, other):
        if not _counts_neither_way(text, expected, got):
            wanted, found = (each.arguments if each else () for each in (expected, got))
            yield Comparison(expected, got, *_match(wanted, found, nouns))


def pair_frames(
    reference: Sequence[OffsetFrame], predicted: Sequence[Ours]
) -> Iterator[tuple[OffsetFrame | None, Ours | None]]:
    """Each frame once, with its match on the predicate or else on a light verb."""
    missed, spare = list(reference), list(predicted)
    for is_match in (_same_predicate, share_a_word):
        for wanted in list(missed):
            if found := next((each for each in spare if is_match(wanted, each)), None):
                missed.remove(wanted)
                spare.remove(found)
                yield wanted, found
    yield from ((frame, None) for frame in missed)
    yield from ((None, frame) for frame in spare)


def score_document(reference: OffsetDocument, predicted: Document, nouns: bool = False) -> Counts:
    return sum((each.counts for each in compare(reference, predicted, nouns)), Counts())


def score_rolesets(reference: OffsetDocument, predicted: Document, nouns: bool = False) -> Counts:
    return sum((each.rolesets for each in compare(reference, predicted, nouns)), Counts())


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


def is_right(expected: OffsetArgument, got: AnyArgument) -> bool:
    return expected.role == got.role and heads_agree(expected, got)


def heads_agree(one: AnyArgument, other: AnyArgument) -> bool:
    return inside(_head(one), span_of(other)) and inside(_head(other), span_of(one))


def share_a_word(one: AnyFrame, other: AnyFrame) -> bool:
    return any(meet(a, b) for a in evoking_words(one) for b in evoking_words(other))


def evoking_words(frame: AnyFrame) -> list[Offsets]:
    """The predicate, then its light verb."""
    if isinstance(frame, Frame):
        return [(word.start, word.end) for word in (frame.predicate, frame.light_verb) if word]
    return [word for word in (frame.predicate, frame.light_verb) if word]


def span_of(argument: AnyArgument) -> Offsets:
    return (argument.start, argument.end) if isinstance(argument, Argument) else argument.span


def meet(one: Offsets, other: Offsets) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def inside(inner: Offsets, outer: Offsets) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _match(
    wanted: Sequence[OffsetArgument], found: Sequence[Label], numbered_only: bool
) -> tuple[list[Label], list[Label], list[OffsetArgument]]:
    """The right, the spurious and the missed arguments."""

    def is_scored(role: str) -> bool:
        return role in NUMBERED_ROLES if numbered_only else not role.startswith(("R-", "C-"))

    right, spurious, missed = [], [], [each for each in wanted if is_scored(each.role)]
    for argument in found:
        if match := next((each for each in missed if is_right(each, argument)), None):
            missed.remove(match)
            right.append(argument)
        elif is_scored(argument.role):
            spurious.append(argument)
    return right, spurious, missed


def _counts_neither_way(text: str, *frames: AnyFrame | None) -> bool:
    return any(
        text[slice(*evoking_words(each)[0])].lower() in _TAKING_SIDES
        or (isinstance(each, OffsetFrame) and each.disputed)
        for each in frames
        if each
    )


def _with_head(argument: OffsetArgument, document: Document) -> OffsetArgument:
    """Where the reference gives no head, our tree supplies it."""
    if "head" in argument.model_fields_set:
        return argument
    for sentence in document.sentences:
        words = {word.id: word for word in sentence.words if meet((word.start, word.end), argument.span)}
        heads = [word.head for word in words.values()]
        if tops := [word for word in words.values() if word.head not in words]:
            top = max(tops, key=lambda word: (heads.count(word.id), word.upos not in ("ADP", "DET", "PUNCT")))
            start, end = argument.span
            return argument.model_copy(update={"head": (max(top.start, start), min(top.end, end))})
    return argument


def _same_predicate(one: AnyFrame, other: AnyFrame) -> bool:
    return meet(evoking_words(one)[0], evoking_words(other)[0])


def _head(argument: AnyArgument) -> Offsets:
    return (argument.head.start, argument.head.end) if isinstance(argument, Argument) else argument.head
