"""Lists a document's errors, each with its cause, for a person to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rolecast.evaluation.causes import Blame, Cause, Inquiry
from rolecast.evaluation.roles import Comparison, compare, evoking_words, heads_agree, meet, span_of
from rolecast_core.document import Argument, Frame
from rolecast_core.offsets import OffsetArgument, OffsetDocument
from rolecast_core.trace import Explanation

Kind = Literal["missed", "spurious", "wrong-role", "wrong-span"]


@dataclass(frozen=True)
class Label:
    roleset: str | None
    role: str
    text: str

    def __str__(self) -> str:
        return f"{self.role} “{self.text}”" + (f" of {self.roleset}" if self.roleset else "")


@dataclass(frozen=True)
class Mistake:
    """A wrong role or span is one mistake, though it costs both precision and recall."""

    id: str
    kind: Kind
    cause: Cause
    why: str
    sentence: str
    english: str | None
    predicate: str
    expected: Label | None
    got: Label | None

    def text(self) -> str:
        rows = {
            "sentence": self.sentence,
            "english": self.english,
            "predicate": self.predicate,
            "expected": self.expected or "nothing",
            "got": self.got or "nothing",
            "cause": f"{self.cause}. {self.why}",
        }
        lines = [f"  {name:<9}  {' '.join(str(value).split())}" for name, value in rows.items() if value]
        return "\n".join([f"Document {self.id}: {self.kind}", *lines])


def find_mistakes(reference: OffsetDocument, explanation: Explanation) -> list[Mistake]:
    return [
        _mistake(reference, explanation, comparison, *error)
        for comparison in compare(reference, explanation.document)
        for error in _errors(comparison)
    ]


def _errors(
    comparison: Comparison[Frame, Argument],
) -> Iterator[tuple[Kind, OffsetArgument | None, Argument | None]]:
    spurious = list(comparison.spurious)
    for expected in comparison.missed:
        same_phrase = next((each for each in spurious if heads_agree(expected, each)), None)
        same_role = next(
            (each for each in spurious if each.role == expected.role and meet(span_of(each), expected.span)),
            None,
        )
        if instead := same_phrase or same_role:
            spurious.remove(instead)
        yield "wrong-role" if same_phrase else "wrong-span" if same_role else "missed", expected, instead
    yield from (("spurious", None, each) for each in spurious)


def _mistake(
    reference: OffsetDocument,
    explanation: Explanation,
    frames: Comparison[Frame, Argument],
    kind: Kind,
    expected: OffsetArgument | None,
    got: Argument | None,
) -> Mistake:
    text, document = reference.text, explanation.document
    frame = frames.expected or frames.got
    assert frame is not None
    start, end = evoking_words(frame)[0]
    sentence, english = text, None
    if document.error:
        blame = Blame("failed", document.error.detail)
    else:
        at = max((at for at, each in enumerate(document.sentences) if each.start <= start), default=0)
        found, inquiry = document.sentences[at], Inquiry(explanation.sentences[at], text)
        sentence, english = text[found.start : found.end], found.english
        if frames.expected and expected:
            blame = inquiry.missing(frames.expected, expected, got)
        else:
            assert frames.got is not None and got is not None
            blame = inquiry.spurious(frames.expected, frames.got, got)
    wanted, given = (
        Label(owner.roleset, each.role, text[slice(*span_of(each))]) if owner and each else None
        for owner, each in ((frames.expected, expected), (frames.got, got))
    )
    return Mistake(
        reference.id, kind, blame.cause, blame.why, sentence, english, text[start:end], wanted, given
    )
