"""A sentence as the rules read it: by its tree, and by its word order, which survives a wrong parse."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rolecast_claims.cues import Cues
from rolecast_core.document import Argument, Frame, Sentence
from rolecast_core.tree import Tree

if TYPE_CHECKING:
    from rolecast_claims.clause import Clause


class Reading:
    """Words go by their positions from 0."""

    def __init__(self, sentence: Sentence, text: str, language: Cues) -> None:
        self.sentence = sentence
        self.language = language
        self.words = sentence.words
        self.tree = Tree(sentence.words)
        self.frames = {frame.predicate.word - 1: frame for frame in sentence.frames}
        self.frames |= {verb_of(frame): frame for frame in sentence.frames if frame.light_verb}
        self.arguments_by_head: dict[int, list[tuple[Frame, Argument]]] = {}
        for frame in sentence.frames:
            for argument in frame.arguments:
                self.arguments_by_head.setdefault(argument.head.word - 1, []).append((frame, argument))
        self.clauses: dict[int, Clause] = {}
        self._text = text
        self._spellings = [word.norm.lower() for word in sentence.words]

    def spelling(self, at: int | None) -> str:
        """In lower case, with chat spelling undone. Empty for noise and outside the sentence."""
        return self._spellings[at] if at is not None and 0 <= at < len(self.words) else ""

    def lemma(self, at: int) -> str:
        return self.language.modal_forms.get(self.spelling(at)) or self.words[at].lemma.lower()

    def is_a(self, at: int | None, *tags: str) -> bool:
        return at is not None and 0 <= at < len(self.words) and self.words[at].upos in tags

    def is_verb(self, at: int | None) -> bool:
        return self.is_a(at, "VERB", "AUX") or self.spelling(at) in self.language.modal_forms

    def is_finite(self, at: int) -> bool:
        return self.is_verb(at) and "VerbForm=Fin" in self.words[at].feats

    def is_infinitive(self, at: int) -> bool:
        return "VerbForm=Inf" in self.words[at].feats

    def is_punctuation(self, at: int) -> bool:
        return bool(self.spelling(at)) and not any(map(str.isalnum, self.spelling(at)))

    def after(self, at: int) -> Iterator[int]:
        return (other for other in range(at + 1, len(self.words)) if self._spellings[other])

    def before(self, at: int) -> Iterator[int]:
        """Nearest first."""
        return (other for other in range(at - 1, -1, -1) if self._spellings[other])

    def following(self, at: int) -> int | None:
        return next(self.after(at), None)

    def preceding(self, at: int) -> int | None:
        return next(self.before(at), None)

    def phrase_at(self, at: int, phrases: Iterable[str]) -> str | None:
        """The one of these phrases that starts here. Its words are apart by spaces."""
        ahead = " ".join(self._spellings[at : at + 4]) + " "
        return next((phrase for phrase in phrases if ahead.startswith(phrase + " ")), None)

    def text(self, span: range) -> str:
        return self._text[self.words[span[0]].start : self.words[span[-1]].end]


def verb_of(frame: Frame) -> int:
    return (frame.light_verb or frame.predicate).word - 1


def span_of(argument: Argument) -> range:
    return range(argument.words[0] - 1, argument.words[1])
