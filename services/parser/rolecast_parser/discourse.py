"""Runs the discourse heads over documents, a passage at a time."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rolecast_core.document import Claim, Mention
from rolecast_models.discourse_labels import PASSAGE_WORDS, marks_of
from rolecast_models.feeds import by_length, layout
from rolecast_models.model import Model
from rolecast_parser.claims import Claims
from rolecast_parser.mentions import Mentions, ParsedSentence, PassageScores

_NEW_WORDS = 250
"""Of a passage. The rest of it repeats what came before, for the pointers to reach."""
_LENGTH_STEP = 32
_WORDS_AT_ONCE = 2048

Discourse = tuple[tuple[Mention, ...], tuple[tuple[Claim, ...], ...]]
"""A document's mentions, and each sentence's claims."""


class _Passage(NamedTuple):
    document: int
    start: int
    repeated: int
    marks: list[int]
    sentences: Sequence[ParsedSentence]


def read_discourse(model: Model, texts: Sequence[tuple[str, Sequence[ParsedSentence]]]) -> list[Discourse]:
    marked = [
        (text, sentences, list(marks_of([each.words for each in sentences], text)))
        for text, sentences in texts
    ]
    passages = [
        each
        for number, (_, sentences, marks) in enumerate(marked)
        for each in _passages(number, sentences, marks)
    ]
    scores: list[list[PassageScores]] = [[] for _ in texts]
    for length, group in by_length([len(each.marks) for each in passages], _LENGTH_STEP, _WORDS_AT_ONCE):
        members = [passages[at] for at in group]
        parsed = [sentence for each in members for sentence in each.sentences]
        inputs = model.head_inputs([each.visible for each in parsed], [each.encoding for each in parsed])
        all_marks = np.array([mark for each in members for mark in each.marks], np.int64)
        padding = layout([len(each.marks) for each in members], length)
        outputs, row = model.engine.run("discourse.read", *inputs, all_marks, *padding), 0
        for number, start, repeated, marks, _ in members:
            own = (each[row + repeated : row + len(marks)] for each in outputs)
            scores[number].append(PassageScores(start, range(start + repeated, start + len(marks)), *own))
            row += len(marks)
    return [decode(*text, own) for text, own in zip(marked, scores, strict=True)]


def decode(
    text: str, sentences: Sequence[ParsedSentence], marks: Sequence[int], scores: Sequence[PassageScores]
) -> Discourse:
    passages = sorted(scores, key=lambda each: each.rows.start)
    mentions = Mentions(text, sentences, passages)
    return mentions.in_order(), Claims(mentions, marks).by_sentence(passages)


def _passages(document: int, sentences: Sequence[ParsedSentence], marks: list[int]) -> Iterator[_Passage]:
    """Each runs from the sentence `first` to `end`, and those from `new` on are in no earlier one."""
    starts = [0, *accumulate(len(each.visible.positions) for each in sentences)]
    first = new = 0
    while new < len(sentences):
        end, room = new + 1, _NEW_WORDS if new else PASSAGE_WORDS
        while end < len(sentences) and starts[end + 1] - starts[new] <= room:
            end += 1
        while first < new and starts[end] - starts[first] > PASSAGE_WORDS:
            first += 1
        start = starts[first]
        yield _Passage(document, start, starts[new] - start, marks[start : starts[end]], sentences[first:end])
        new = end
