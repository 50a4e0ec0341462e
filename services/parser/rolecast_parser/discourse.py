"""Reads a document's names, who its pronouns and descriptions mean, and its claims."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from rolecast_core.document import Claim, Holder, Mention, Word
from rolecast_core.stages import Encoding
from rolecast_core.tree import Tree
from rolecast_models.discourse_labels import (
    AUTHOR,
    FIRST_WORD,
    NAME_TYPES,
    NOBODY,
    PASSAGE_WORDS,
    STANDINGS,
    marks_of,
)
from rolecast_models.feeds import Array, VisibleWords, by_length, layout
from rolecast_models.model import Model
from rolecast_parser.names import Name, fullest_names, tagged_spans

_NEW_WORDS = 250
"""Of a passage. The rest of it repeats what came before, for the pointers to reach."""
_LENGTH_STEP = 32
_WORDS_AT_ONCE = 2048
_SLIGHT = 0.01
_SURE_REFERENT = 0.5
_LONGEST_DESCRIPTION = 10
_PLACING = ("sur", "à", "en", "via")

Discourse = tuple[tuple[Mention, ...], tuple[tuple[Claim, ...], ...]]
"""A document's mentions, and each sentence's claims."""
_Target = Mention | Literal["author", "nobody"] | int
"""What a pointer's answer stands for: a named entity's mention, or else a word."""


class ParsedSentence(NamedTuple):
    words: tuple[Word, ...]
    visible: VisibleWords
    encoding: Encoding


class _Scores(NamedTuple):
    """The heads' answers for a passage's words, the first of which is `start` in its document."""

    start: int
    repeated: int
    names: Array
    standings: Array
    negative: Array
    holders: Array
    referents: Array


def read_discourse(
    model: Model, documents: Sequence[tuple[str, Sequence[ParsedSentence]]]
) -> list[Discourse]:
    passages = []
    for number, (text, sentences) in enumerate(documents):
        marks = list(marks_of([each.words for each in sentences], text))
        starts = [0, *accumulate(len(each.visible.positions) for each in sentences)]
        for first, new, end in _passages(starts):
            own_marks, repeated = marks[starts[first] : starts[end]], starts[new] - starts[first]
            passages.append((number, starts[first], repeated, own_marks, sentences[first:end]))
    scores: list[list[_Scores]] = [[] for _ in documents]
    for length, group in by_length([len(each[3]) for each in passages], _LENGTH_STEP, _WORDS_AT_ONCE):
        members = [passages[at] for at in group]
        sentences = [sentence for each in members for sentence in each[4]]
        inputs = model.head_inputs(
            [each.visible for each in sentences], [each.encoding for each in sentences]
        )
        all_marks = np.array([mark for each in members for mark in each[3]], np.int64)
        padding = layout([len(each[3]) for each in members], length)
        outputs, row = model.engine.run("discourse.read", *inputs, all_marks, *padding), 0
        for number, start, repeated, marks, _ in members:
            own = (each[row + repeated : row + len(marks)] for each in outputs)
            scores[number].append(_Scores(start, repeated, *own))
            row += len(marks)
    return [
        _Document(text, sentences, sorted(own, key=lambda each: each.start + each.repeated)).read()
        for (text, sentences), own in zip(documents, scores, strict=True)
    ]


def _passages(starts: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The first sentence of each, its first new one, and one past its last."""
    first = new = 0
    while new < len(starts) - 1:
        end, room = new + 1, _NEW_WORDS if new else PASSAGE_WORDS
        while end < len(starts) - 1 and starts[end + 1] - starts[new] <= room:
            end += 1
        while first < new and starts[end] - starts[first] > PASSAGE_WORDS:
            first += 1
        yield first, new, end
        new = end


@dataclass
class _Document:
    """A row is a visible word, counted over the whole document."""

    text: str
    sentences: Sequence[ParsedSentence]
    scores: Sequence[_Scores]

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        return [
            (at, position) for at, each in enumerate(self.sentences) for position in each.visible.positions
        ]

    @cached_property
    def _words(self) -> list[Word]:
        return [self.sentences[at].words[position] for at, position in self._places]

    def read(self) -> Discourse:
        if not self.scores:
            return (), tuple(() for _ in self.sentences)
        mentions = self._names()
        for scores in self.scores:
            may_refer = np.flatnonzero(scores.referents[:, NOBODY] < np.log(1 - _SURE_REFERENT))
            for at in may_refer.tolist():
                if (row := scores.start + scores.repeated + at) not in mentions:
                    mentions |= self._referring(row, _tally(scores.referents[at], scores.start, mentions))
        mentions = self._titles(mentions) | mentions
        claims: list[list[Claim]] = [[] for _ in self.sentences]
        for scores in self.scores:
            for at in range(len(scores.names)):
                word = self._words[row := scores.start + scores.repeated + at]
                if _heads_a_claim(word) or word.deprel == "root":
                    claims[self._places[row][0]].append(self._claim(word, scores, at, mentions))
        in_order = {each.start: each for _, each in sorted(mentions.items())}
        return tuple(in_order.values()), tuple(map(tuple, claims))

    def _names(self) -> dict[int, Mention]:
        scores, words = np.concatenate([each.names for each in self.scores]), self._words
        spans = tagged_spans(scores, words, [at for at, _ in self._places])
        names = [
            Name(words[start].start, words[end - 1].end, None if kind is None else NAME_TYPES[kind])
            for start, end, kind in spans
        ]
        mentions: dict[int, Mention] = {}
        for (first, last, _), name, entity in zip(spans, names, fullest_names(names, self.text), strict=True):
            start, end, kind = name
            mention = Mention(
                start=start, end=end, text=self.text[start:end], kind="name", type=kind, entity=entity
            )
            mentions |= dict.fromkeys(range(first, last), mention)
        return mentions

    def _referring(self, row: int, tally: Sequence[tuple[float, _Target, int]]) -> dict[int, Mention]:
        word, (probability, target, _) = self._words[row], tally[0]
        is_pronoun = word.upos == "PRON"
        if probability < _SURE_REFERENT or not (is_pronoun or word.upos in ("NOUN", "PROPN")):
            return {}
        start, end = self._phrase(row, "det", "amod")
        kind: Literal["pronoun", "description"] = "pronoun" if is_pronoun else "description"
        text = self.text[start:end]
        if isinstance(target, Mention):
            return {
                row: Mention(
                    start=start, end=end, text=text, kind=kind, type=target.type, entity=target.entity
                )
            }
        if target == "author" and is_pronoun:
            return {row: Mention(start=start, end=end, text=text, kind=kind, is_author=True)}
        return {}

    def _titles(self, mentions: dict[int, Mention]) -> dict[int, Mention]:
        """A noun in apposition to a person's name describes that person, where the pointer is unsure."""
        found: dict[int, Mention] = {}
        rows = None
        for row, word in enumerate(self._words):
            if word.deprel == "appos":
                rows = rows or {place: at for at, place in enumerate(self._places)}
                head = rows.get((self._places[row][0], word.head - 1), row)
                for name, noun in ((row, head), (head, row)):
                    named = mentions.get(name)
                    if (
                        named
                        and (named.kind, named.type) == ("name", "PER")
                        and self._words[noun].upos == "NOUN"
                    ):
                        found |= self._referring(noun, [(1.0, named, name)])
        return found

    def _claim(self, word: Word, scores: _Scores, at: int, mentions: dict[int, Mention]) -> Claim:
        holder, surely = None, float(np.exp(scores.holders[at, AUTHOR]))
        if surely < 0.5:
            answers = _tally(scores.holders[at], scores.start, mentions)
            tally = [each for each in answers if not self._is_setting(*each[1:])]
            by_author = sum(probability for probability, target, _ in tally if target == "author")
            if by_author >= sum(each[0] for each in tally) / 2:
                surely = by_author
            else:
                surely, target, row = next(each for each in tally if each[1] != "author")
                if isinstance(target, int) and self._words[row].upos not in ("NOUN", "PROPN", "PRON"):
                    target = "nobody"
                holder = self._holder(target, row, mentions)
        if not _heads_a_claim(word):
            return Claim(word=word.id, holder=holder, confidence=round(min(surely, 1), 3))
        odds = np.exp(scores.standings[at]).tolist()
        by_status: dict[object, float] = defaultdict(float)
        for (status, _), probability in zip(STANDINGS, odds, strict=True):
            by_status[status] += probability
        best = max(range(len(odds)), key=lambda each: (by_status[STANDINGS[each][0]], odds[each]))
        (status, tense), negative = STANDINGS[best], scores.negative.item(at)
        return Claim(
            word=word.id,
            holder=holder,
            status=status,
            polarity="negative" if negative > 0 else "positive",
            tense=tense,
            confidence=round(min(surely, by_status[status], 1 / (1 + math.exp(-abs(negative)))), 3),
        )

    def _is_setting(self, target: _Target, row: int) -> bool:
        """A topic or a station, which the pointer takes for a speaker: "Mali : …", "sur @SudRadio : …"."""
        if isinstance(target, str) or (isinstance(target, Mention) and target.type == "PER"):
            return False
        sentence, at = self._places[row]
        words = self.sentences[sentence].words
        tree = Tree(words)
        at = words[at].head - 1 if words[at].deprel.startswith("flat") else at
        if words[at].deprel.startswith("nsubj") or words[at].upos == "PRON":
            return False
        markers = {words[each].norm.lower() for each in tree.children(at, "case", "det")}
        if markers:
            return not markers.isdisjoint(_PLACING)
        is_topic = not isinstance(target, Mention) or target.type == "LOC"
        return is_topic and words[at].deprel == "root" and any(each.form == ":" for each in words[at:])

    def _holder(self, target: _Target, row: int, mentions: dict[int, Mention]) -> Holder:
        if isinstance(target, Mention):
            return Holder(start=mentions[row].start, end=mentions[row].end, entity=target.entity)
        if target == "nobody":
            return Holder()
        start, end = self._phrase(row, "det", "amod", "nummod", "nmod", "flat")
        return Holder(start=start, end=end)

    def _phrase(self, row: int, *relations: str) -> tuple[int, int]:
        """The offsets of a word with those of its dependents that stand next to it."""
        sentence, head = self._places[row]
        words = self.sentences[sentence].words
        first = last = head
        if words[head].upos != "PRON":
            tree = Tree(words)
            inside = {at for child in tree.children(head, *relations) for at in tree.subtree(child)}
            inside = inside if len(inside) < _LONGEST_DESCRIPTION else set(tree.children(head, "det"))
            while first - 1 in inside and words[first - 1].upos != "PUNCT":
                first -= 1
            while last + 1 in inside and words[last + 1].upos != "PUNCT":
                last += 1
        # The word "-t-il" keeps what joins it to its verb.
        joint = words[first].form.rfind("-") + 1 if words[first].form[0] == "-" else 0
        return words[first].start + joint, words[last].end


def _heads_a_claim(word: Word) -> bool:
    """A verb or a copula, even one that the parser has made the head of its clause."""
    stands_alone = word.upos == "AUX" and not word.deprel.startswith("aux")
    return word.upos == "VERB" or word.deprel in ("cop", "aux:caus") or stands_alone


def _tally(scores: Array, start: int, mentions: dict[int, Mention]) -> list[tuple[float, _Target, int]]:
    """A pointer's answers, likeliest first, with all the mentions of an entity as one, at the likeliest."""
    odds = np.exp(scores)
    likely = np.flatnonzero(odds >= min(_SLIGHT, odds.max()))
    totals: dict[object, tuple[float, _Target, int]] = {}
    for probability, answer in sorted(zip(odds[likely].tolist(), likely.tolist(), strict=True), reverse=True):
        row = start + answer - FIRST_WORD
        mention = mentions.get(row) if answer >= FIRST_WORD else None
        target: _Target = "nobody" if answer == NOBODY else mention or row
        if answer == AUTHOR or (mention and mention.is_author):
            target = "author"
        key = (target.entity,) if isinstance(target, Mention) else target
        total, target, row = totals.get(key, (0.0, target, row))
        totals[key] = total + probability, target, row
    return sorted(totals.values(), key=lambda each: -each[0])
