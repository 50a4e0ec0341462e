"""Lists a document's errors, each with its cause, for a person to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rolecast.evaluation.causes import Blame, Cause, Inquiry
from rolecast.evaluation.roles import Comparison, compare, heads_agree, meet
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
    text, ours, mistakes = reference.text, explanation.document, []
    for wanted, found in compare(reference, ours).frames:
        start, end = next(frame.predicate for frame in (wanted, found) if frame)
        at = max((at for at, each in enumerate(ours.sentences) if each.start <= start), default=0)
        for kind, expected, got in _errors(Comparison.of([(wanted, found)], text)):
            if ours.error:
                sentence, english, blame = text, None, Blame("failed", ours.error.detail)
            else:
                place, inquiry = ours.sentences[at], Inquiry(explanation.sentences[at], text)
                sentence, english = text[place.start : place.end], place.english
                if wanted and expected:
                    blame = inquiry.missing(wanted, expected, got)
                else:
                    assert found and got
                    blame = inquiry.spurious(wanted, found, got)
            labels = (
                Label(frame.roleset, each.role, text[slice(*each.span)]) if frame and each else None
                for frame, each in ((wanted, expected), (found, got))
            )
            mistakes.append(Mistake(reference.id, kind, *blame, sentence, english, text[start:end], *labels))
    return mistakes


def _errors(frame: Comparison) -> Iterator[tuple[Kind, OffsetArgument | None, OffsetArgument | None]]:
    spurious = list(frame.spurious)
    for wanted in frame.missed:
        same_phrase = next((each for each in spurious if heads_agree(wanted, each)), None)
        same_role = (each for each in spurious if each.role == wanted.role and meet(each.span, wanted.span))
        if instead := same_phrase or next(same_role, None):
            spurious.remove(instead)
        yield "wrong-role" if same_phrase else "wrong-span" if instead else "missed", wanted, instead
    yield from (("spurious", None, each) for each in spurious)
