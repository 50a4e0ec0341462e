"""Marks the arguments that run into the place where an export cut a text off."""

from collections.abc import Sequence

from rolecast_core.document import Frame, Sentence


def marked_at_cut(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """Only small words, the stump of one, or a link may lie between such an argument and the cut."""
    ends = (
        word.end
        for sentence in sentences
        for word in sentence.words
        if word.norm in (".", "!", "?")
        or (any(map(str.isalnum, word.norm)) and word.upos not in ("ADP", "DET", "CCONJ", "SCONJ", "PUNCT"))
    )
    last = max(ends, default=0)

    def marked(frame: Frame) -> Frame:
        arguments = (each.model_copy(update={"cut_off": each.end >= last}) for each in frame.arguments)
        return frame.model_copy(update={"arguments": tuple(arguments)})

    return tuple(each.model_copy(update={"frames": tuple(map(marked, each.frames))}) for each in sentences)
