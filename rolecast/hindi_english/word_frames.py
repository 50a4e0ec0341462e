"""References that name each predicate and argument by one of its words, and the score against them."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import ValidationError

from rolecast.evaluation.counts import Counts
from rolecast.hindi_english.text_files import numbered_lines
from rolecast.hindi_english.tweets import ROLES
from rolecast_core.document import Frame, Frozen
from rolecast_core.errors import BadInput
from rolecast_hindi.sentences import tokenize


class WordFrame(Frozen):
    predicate: str
    arguments: dict[str, str | tuple[str, ...]]
    """By role, a word inside the argument, or one for each argument with that role."""

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """The paper writes ARGM_PRX for ARGM-PRX."""
        named = ((role.upper().replace("_", "-"), words) for role, words in self.arguments.items())
        return [
            (role, word) for role, words in named for word in ([words] if isinstance(words, str) else words)
        ]


class WordFrames(Frozen):
    text: str
    frames: tuple[WordFrame, ...]


def read_word_frames(path: Path) -> list[WordFrames]:
    lines = []
    for number, line in numbered_lines(path):
        try:
            lines.append(WordFrames.model_validate_json(line))
        except ValidationError as error:
            raise BadInput(f"{path}, line {number} is not a JSON object with `text` and `frames`.") from error
        if fault := next(_faults(lines[-1]), None):
            raise BadInput(f"{path}, line {number}: {fault}")
    if not lines:
        raise BadInput(f"{path} holds no sentences.")
    return lines


def _faults(line: WordFrames) -> Iterator[str]:
    """Each would otherwise count against the labeller, whatever it answered."""
    for frame in line.frames:
        for role in (role for role, _ in frame.pairs if role not in ROLES):
            yield f"{role} is not a role. The roles are {', '.join(ROLES)}."
        for word in (frame.predicate, *(word for _, word in frame.pairs)):
            if not _holds(line.text, word):
                yield f"“{word}” is not a word of the text."


def score_frames(reference: Sequence[WordFrame], frames: Sequence[Frame]) -> dict[str, Counts]:
    """By role, with V for the predicates. An argument is right if its predicate and its role are, and it
    holds the reference's word. Every argument of a wrong or a missed predicate counts against the score."""
    right: Counter[str] = Counter()
    unmatched = list(frames)
    for wanted in reference:
        frame = next((each for each in unmatched if _holds(wanted.predicate, each.predicate.text)), None)
        if frame is None:
            continue
        unmatched.remove(frame)
        right["V"] += 1
        free = list(frame.arguments)
        for role, word in wanted.pairs:
            if found := next((each for each in free if each.role == role and _holds(each.text, word)), None):
                free.remove(found)
                right[role] += 1
    predicted = Counter(argument.role for frame in frames for argument in frame.arguments)
    expected = Counter(role for frame in reference for role, _ in frame.pairs)
    predicted["V"], expected["V"] = len(frames), len(reference)
    return {role: Counts(right[role], predicted[role], expected[role]) for role in [*predicted, *expected]}


def _holds(text: str, word: str) -> bool:
    """A word that we cut in two, such as "don't", is held where either part is."""
    return not _forms(text).isdisjoint(_forms(word))


def _forms(text: str) -> set[str]:
    return {each.form for each in tokenize(unicodedata.normalize("NFC", text.lower()))}
