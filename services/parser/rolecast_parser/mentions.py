"""A document's names, and who its pronouns and descriptions mean."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from rolecast_core.document import Mention, Word
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import Cues
from rolecast_core.spans import start_of
from rolecast_core.stages import Encoding
from rolecast_core.tree import Tree
from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NOBODY
from rolecast_models.feeds import Array, VisibleWords
from rolecast_parser.names import Name, fullest_names, tagged_spans

_SLIGHT = 0.01
_SURE_REFERENT = 0.5
_LONGEST_DESCRIPTION = 10
NOMINAL = ("NOUN", "PROPN", "PRON")

Target = Mention | Literal["author", "nobody"] | int
"""What a pointer's answer stands for: a named entity's mention, or else a word."""


class ParsedSentence(NamedTuple):
    words: tuple[Word, ...]
    visible: VisibleWords
    encoding: Encoding


class PassageScores(NamedTuple):
    """The heads' answers for a passage's new words. Its pointers count from the document's row `start`."""

    start: int
    rows: range
    names: Array
    standings: Array
    negative: Array
    holders: Array
    referents: Array


class Mentions:
    """A row is a visible word, counted over the whole document."""

    def __init__(
        self, text: str, sentences: Sequence[ParsedSentence], passages: Sequence[PassageScores]
    ) -> None:
        self._text, self.sentences = text, sentences
        self.words = [each.words[position] for each in sentences for position in each.visible.positions]
        self.sentence_of = [at for at, each in enumerate(sentences) for _ in each.visible.positions]
        self._trees: dict[int, Tree] = {}
        self.by_row: dict[int, Mention] = {}
        if passages:
            self._find_names(np.concatenate([each.names for each in passages]))
        for scores in passages:
            for at in np.flatnonzero(scores.referents[:, NOBODY] < np.log(1 - _SURE_REFERENT)).tolist():
                if scores.rows[at] not in self.by_row:
                    probability, target, _ = self.tally(scores.referents[at], scores.start)[0]
                    if probability >= _SURE_REFERENT:
                        self.by_row |= self._referring(scores.rows[at], target)
        self.by_row = self._titles() | self.by_row

    @property
    def cues(self) -> Cues:
        return LANGUAGES[self.sentences[0].visible.lang].cues

    def in_order(self) -> tuple[Mention, ...]:
        return tuple({each.start: each for _, each in sorted(self.by_row.items())}.values())

    def _find_names(self, scores: Array) -> None:
        words, text = self.words, self._text
        spans = tagged_spans(scores, words, self.sentence_of, self.cues)
        names = [Name(words[first].start, words[last - 1].end, kind) for first, last, kind in spans]
        for span, (start, end, kind), entity in zip(spans, names, fullest_names(names, text), strict=True):
            name = Mention(start=start, end=end, text=text[start:end], kind="name", type=kind, entity=entity)
            self.by_row |= dict.fromkeys(range(span.start, span.end), name)

    def _referring(self, row: int, target: Target) -> dict[int, Mention]:
        upos, named = self.words[row].upos, target if isinstance(target, Mention) else None
        if not ((named and upos in NOMINAL) or (target == "author" and upos == "PRON")):
            return {}
        start, end = self.phrase(row, "det", "amod")
        mention = Mention(
            start=start,
            end=end,
            text=self._text[start:end],
            kind="pronoun" if upos == "PRON" else "description",
            type=named.type if named else None,
            entity=named.entity if named else None,
            is_author=not named,
        )
        return {row: mention}

    def _titles(self) -> dict[int, Mention]:
        """A noun in apposition to a person's name describes that person, where the pointer is unsure."""
        found: dict[int, Mention] = {}
        rows = None
        for row, word in enumerate(self.words):
            if word.deprel == "appos":
                rows = rows or {(self.sentence_of[at], each.id): at for at, each in enumerate(self.words)}
                head = rows.get((self.sentence_of[row], word.head), row)
                for name, noun in ((self.by_row.get(row), head), (self.by_row.get(head), row)):
                    if name and (name.kind, name.type, self.words[noun].upos) == ("name", "PER", "NOUN"):
                        found |= self._referring(noun, name)
        return found

    def phrase(self, row: int, *relations: str) -> tuple[int, int]:
        """The offsets of a word with those of its dependents that stand next to it."""
        words, head = self.sentences[self.sentence_of[row]].words, self.words[row].id - 1
        first = last = head
        if words[head].upos != "PRON":
            tree = self.tree(row)
            inside = {at for child in tree.children(head, *relations) for at in tree.subtree(child)}
            inside = inside if len(inside) < _LONGEST_DESCRIPTION else set(tree.children(head, "det"))
            while first - 1 in inside and words[first - 1].upos != "PUNCT":
                first -= 1
            while last + 1 in inside and words[last + 1].upos != "PUNCT":
                last += 1
        return start_of(words[first], self._text), words[last].end

    def tree(self, row: int) -> Tree:
        if (at := self.sentence_of[row]) not in self._trees:
            self._trees[at] = Tree(self.sentences[at].words)
        return self._trees[at]

    def tally(self, pointer: Array, offset: int) -> list[tuple[float, Target, int]]:
        """A pointer's answers, likeliest first, with an entity's mentions as one, at the likeliest."""
        odds = np.exp(pointer)
        likely = np.flatnonzero(odds >= min(_SLIGHT, odds.max()))
        totals: dict[object, tuple[float, Target, int]] = {}
        answers = zip(odds[likely].tolist(), likely.tolist(), strict=True)
        for probability, answer in sorted(answers, reverse=True):
            row = offset + answer - FIRST_WORD
            mention = self.by_row.get(row) if answer >= FIRST_WORD else None
            target: Target = "nobody" if answer == NOBODY else mention or row
            if answer == AUTHOR or (mention and mention.is_author):
                target = "author"
            key = (target.entity,) if isinstance(target, Mention) else target
            total, target, row = totals.get(key, (0.0, target, row))
            totals[key] = total + probability, target, row
        return sorted(totals.values(), key=lambda each: -each[0])
