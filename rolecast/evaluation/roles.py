"""Scores frames by character offsets.

An argument is right when it has the reference's role and each side's head lies inside the other's span.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rolecast.evaluation.counts import Counts, summed
from rolecast_core.document import Document, Sentence
from rolecast_core.offsets import OffsetArgument, OffsetDocument, OffsetFrame, Offsets, offset_frame
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_core.spans import is_verbal, positioned
from rolecast_formats.bilingual import Side

FramePair = tuple[OffsetFrame | None, OffsetFrame | None]
"""A frame of the reference beside ours. One of the two may be missing."""

_TAKING_SIDES = ("pour", "contre", "oui", "non")


@dataclass(frozen=True)
class Comparison:
    """Of all the frames of one text."""

    frames: list[FramePair]
    right: list[OffsetArgument]
    spurious: list[OffsetArgument]
    missed: list[OffsetArgument]

    @classmethod
    def of(cls, pairs: Iterable[FramePair], text: str, nouns: bool = False) -> "Comparison":
        found = cls([pair for pair in pairs if not _counts_neither_way(pair, text)], [], [], [])
        for pair in found.frames:
            missed, ours = (scored_arguments(frame, nouns) for frame in pair)
            for argument in ours:
                if match := next((each for each in missed if is_right(each, argument)), None):
                    missed.remove(match)
                (found.right if match else found.spurious).append(argument)
            found.missed.extend(missed)
        return found

    @property
    def counts(self) -> Counts:
        right = len(self.right)
        return Counts(right, right + len(self.spurious), right + len(self.missed))

    @property
    def by_role(self) -> dict[str, Counts]:
        kinds = (
            (self.right, Counts(1, 1, 1)),
            (self.spurious, Counts(0, 1, 0)),
            (self.missed, Counts(0, 0, 1)),
        )
        return summed((each.role, counts) for arguments, counts in kinds for each in arguments)

    @property
    def rolesets(self) -> Counts:
        """Over the predicates that both sides have."""
        return Counts.share(*(wanted.roleset == got.roleset for wanted, got in self.frames if wanted and got))


def compare(reference: OffsetDocument, predicted: Document, nouns: bool = False) -> Comparison:
    """The frames on verbs, or else those on nouns and adjectives. None of ours is in both."""
    verbs, others = verbs_and_others(predicted.sentences)
    pairs = list(pair_frames(_with_heads(reference.frames, predicted), verbs))
    # Only then may a verb of the reference match a word that our parser tags otherwise.
    retried = list(pair_frames([wanted for wanted, got in pairs if wanted and not got], others))
    if not nouns:
        pairs = [pair for pair in pairs if pair[1]] + [pair for pair in retried if pair[0]]
    elif reference.other_frames is None:
        pairs = []
    else:
        spare = [got for wanted, got in retried if got and not wanted]
        pairs = list(pair_frames(_with_heads(reference.other_frames, predicted), spare))
    return Comparison.of(pairs, reference.text, nouns)


def verbs_and_others(sentences: Iterable[Sentence | Side]) -> tuple[list[OffsetFrame], list[OffsetFrame]]:
    verbs, others = list[OffsetFrame](), list[OffsetFrame]()
    for sentence in sentences:
        for frame in sentence.frames:
            (verbs if is_verbal(positioned(frame), sentence.words) else others).append(offset_frame(frame))
    return verbs, others


def pair_frames(reference: Iterable[OffsetFrame], predicted: Iterable[OffsetFrame]) -> Iterator[FramePair]:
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


def is_right(expected: OffsetArgument, got: OffsetArgument) -> bool:
    return expected.role == got.role and heads_agree(expected, got)


def heads_agree(one: OffsetArgument, other: OffsetArgument) -> bool:
    return _inside(one.head, other.span) and _inside(other.head, one.span)


def share_a_word(one: OffsetFrame, other: OffsetFrame) -> bool:
    return any(meet(word, *other.evoking_words) for word in one.evoking_words)


def meet(one: Offsets, *others: Offsets) -> bool:
    """Whether it shares a character with any of them."""
    return any(one[0] < end and start < one[1] for start, end in others)


def _inside(inner: Offsets, outer: Offsets) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _same_predicate(one: OffsetFrame, other: OffsetFrame) -> bool:
    return meet(one.predicate, other.predicate)


def _counts_neither_way(pair: FramePair, text: str) -> bool:
    return any(
        each.disputed or text[slice(*each.predicate)].lower() in _TAKING_SIDES for each in pair if each
    )


def scored_arguments(frame: OffsetFrame | None, numbered_only: bool = False) -> list[OffsetArgument]:
    arguments = frame.arguments if frame else ()
    if numbered_only:
        return [each for each in arguments if each.role in NUMBERED_ROLES]
    return [each for each in arguments if not each.role.startswith(("R-", "C-"))]


def _with_heads(frames: Iterable[OffsetFrame], document: Document) -> Iterator[OffsetFrame]:
    for frame in frames:
        arguments = tuple(_with_head(each, document) for each in frame.arguments)
        yield frame.model_copy(update={"arguments": arguments})


def _with_head(argument: OffsetArgument, document: Document) -> OffsetArgument:
    """Where the reference gives no head, our tree supplies it."""
    start, end = argument.span
    for sentence in () if "head" in argument.model_fields_set else document.sentences:
        words = {word.id: word for word in sentence.words if word.start < end and start < word.end}
        heads = [word.head for word in words.values()]
        if tops := [word for word in words.values() if word.head not in words]:
            top = max(tops, key=lambda word: (heads.count(word.id), word.upos not in ("ADP", "DET", "PUNCT")))
            return argument.model_copy(update={"head": (max(top.start, start), min(top.end, end))})
    return argument
