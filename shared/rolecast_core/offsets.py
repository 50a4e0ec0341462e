"""Frames by character offsets alone: the form of role corpora, references and exported corrections."""

from rolecast_core.document import Document, Frozen

Offsets = tuple[int, int]


class OffsetArgument(Frozen):
    role: str
    span: Offsets
    head: Offsets


class OffsetFrame(Frozen):
    predicate: Offsets
    light_verb: Offsets | None = None
    roleset: str | None = None
    arguments: tuple[OffsetArgument, ...]


class OffsetDocument(Frozen):
    """A line of a French role corpus."""

    id: str
    text: str
    english: str | None = None
    frames: tuple[OffsetFrame, ...]


def as_offsets(document: Document) -> tuple[OffsetFrame, ...]:
    return tuple(
        OffsetFrame(
            predicate=(frame.predicate.start, frame.predicate.end),
            light_verb=(frame.light_verb.start, frame.light_verb.end) if frame.light_verb else None,
            roleset=frame.roleset,
            arguments=tuple(
                OffsetArgument(
                    role=each.role, span=(each.start, each.end), head=(each.head.start, each.head.end)
                )
                for each in frame.arguments
            ),
        )
        for sentence in document.sentences
        for frame in sentence.frames
    )
