"""Reads a document's names, who its pronouns and descriptions mean, and its claims."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np

from rolecast_core.document import Claim, Holder, Mention, Word
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import Cues
from rolecast_core.spans import start_of
from rolecast_core.stages import Encoding
from rolecast_core.tree import Tree
from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NOBODY, PASSAGE_WORDS, STANDINGS, marks_of
from rolecast_models.feeds import Array, VisibleWords, by_length, layout
from rolecast_models.model import Model
from rolecast_parser.lexicon import entries
from rolecast_parser.names import Name, fullest_names, tagged_spans

_NEW_WORDS = 250
"""Of a passage. The rest of it repeats what came before, for the pointers to reach."""
_LENGTH_STEP = 32
_WORDS_AT_ONCE = 2048
_SLIGHT = 0.01
_SURE_REFERENT = 0.5
_LONGEST_DESCRIPTION = 10
_COMMON = 3
"""Of a word's frequency in the lexicon. Many surnames are rarer nouns."""
_NOMINAL = ("NOUN", "PROPN", "PRON")

Discourse = tuple[tuple[Mention, ...], tuple[tuple[Claim, ...], ...]]
"""A document's mentions, and each sentence's claims."""
_Target = Mention | Literal["author", "nobody"] | int
"""What a pointer's answer stands for: a named entity's mention, or else a word."""


class ParsedSentence(NamedTuple):
    words: tuple[Word, ...]
    visible: VisibleWords
    encoding: Encoding


class _Passage(NamedTuple):
    document: int
    start: int
    repeated: int
    marks: list[int]
    sentences: Sequence[ParsedSentence]


class _Scores(NamedTuple):
    """The heads' answers for a passage's new words. Its pointers count from the document's row `start`."""

    start: int
    rows: range
    names: Array
    standings: Array
    negative: Array
    holders: Array
    referents: Array


def read_discourse(model: Model, texts: Sequence[tuple[str, Sequence[ParsedSentence]]]) -> list[Discourse]:
    passages = [each for number, text in enumerate(texts) for each in _passages(number, *text)]
    scores: list[list[_Scores]] = [[] for _ in texts]
    for length, group in by_length([len(each.marks) for each in passages], _LENGTH_STEP, _WORDS_AT_ONCE):
        members = [passages[at] for at in group]
        parsed = [sentence for each in members for sentence in each.sentences]
        inputs = model.head_inputs([each.visible for each in parsed], [each.encoding for each in parsed])
        all_marks = np.array([mark for each in members for mark in each.marks], np.int64)
        padding = layout([len(each.marks) for each in members], length)
        outputs, row = model.engine.run("discourse.read", *inputs, all_marks, *padding), 0
        for number, start, repeated, marks, _ in members:
            own = (each[row + repeated : row + len(marks)] for each in outputs)
            scores[number].append(_Scores(start, range(start + repeated, start + len(marks)), *own))
            row += len(marks)
    return [_Document(*text).read(own) for text, own in zip(texts, scores, strict=True)]


def _passages(document: int, text: str, sentences: Sequence[ParsedSentence]) -> Iterator[_Passage]:
    """Each runs from the sentence `first` to `end`, and those from `new` on are in no earlier one."""
    marks = list(marks_of([each.words for each in sentences], text))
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


class _Document:
    """A row is a visible word, counted over the whole document."""

    def __init__(self, text: str, sentences: Sequence[ParsedSentence]) -> None:
        self._text, self._sentences = text, sentences
        self._words = [each.words[position] for each in sentences for position in each.visible.positions]
        self._sentence_of = [at for at, each in enumerate(sentences) for _ in each.visible.positions]
        self._quoted = [mark % 2 == 1 for mark in marks_of([each.words for each in sentences], text)]
        self._trees: dict[int, Tree] = {}
        self._mentions: dict[int, Mention] = {}

    @property
    def _cues(self) -> Cues:
        return LANGUAGES[self._sentences[0].visible.lang].cues

    def read(self, passages: Sequence[_Scores]) -> Discourse:
        passages = sorted(passages, key=lambda each: each.rows.start)
        if passages:
            self._find_names(np.concatenate([each.names for each in passages]))
        for scores in passages:
            for at in np.flatnonzero(scores.referents[:, NOBODY] < np.log(1 - _SURE_REFERENT)).tolist():
                if scores.rows[at] not in self._mentions:
                    probability, target, _ = self._tally(scores.referents[at], scores.start)[0]
                    if probability >= _SURE_REFERENT:
                        self._mentions |= self._referring(scores.rows[at], target)
        self._mentions = self._titles() | self._mentions
        claims: list[list[Claim]] = [[] for _ in self._sentences]
        for scores in passages:
            for at, row in enumerate(scores.rows):
                if _heads_a_claim(word := self._words[row]) or word.deprel == "root":
                    claims[self._sentence_of[row]].append(self._claim(word, scores, at))
        in_order = {each.start: each for _, each in sorted(self._mentions.items())}
        return tuple(in_order.values()), tuple(map(tuple, claims))

    def _find_names(self, scores: Array) -> None:
        words, text = self._words, self._text
        spans = tagged_spans(scores, words, self._sentence_of, self._cues)
        names = [Name(words[first].start, words[last - 1].end, kind) for first, last, kind in spans]
        for span, (start, end, kind), entity in zip(spans, names, fullest_names(names, text), strict=True):
            name = Mention(start=start, end=end, text=text[start:end], kind="name", type=kind, entity=entity)
            self._mentions |= dict.fromkeys(range(span.start, span.end), name)

    def _referring(self, row: int, target: _Target) -> dict[int, Mention]:
        upos, named = self._words[row].upos, target if isinstance(target, Mention) else None
        if not ((named and upos in _NOMINAL) or (target == "author" and upos == "PRON")):
            return {}
        start, end = self._phrase(row, "det", "amod")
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
        for row, word in enumerate(self._words):
            if word.deprel == "appos":
                rows = rows or {(self._sentence_of[at], each.id): at for at, each in enumerate(self._words)}
                head = rows.get((self._sentence_of[row], word.head), row)
                for name, noun in ((self._mentions.get(row), head), (self._mentions.get(head), row)):
                    if name and (name.kind, name.type, self._words[noun].upos) == ("name", "PER", "NOUN"):
                        found |= self._referring(noun, name)
        return found

    def _claim(self, word: Word, scores: _Scores, at: int) -> Claim:
        holder, surely = self._holder(scores.holders[at], scores.start, scores.rows[at])
        if not _heads_a_claim(word):
            return Claim(word=word.id, holder=holder, confidence=round(min(surely, 1), 3))
        odds = np.exp(scores.standings[at]).tolist()
        by_status: dict[object, float] = defaultdict(float)
        for (status, _), probability in zip(STANDINGS, odds, strict=True):
            by_status[status] += probability
        best = max(range(len(odds)), key=lambda each: (by_status[STANDINGS[each][0]], odds[each]))
        (status, tense), negative = STANDINGS[best], scores.negative.item(at)
        confidence = min(surely, by_status[status], 1 / (1 + math.exp(-abs(negative))))
        if status == "asserted" and (wanting := self._wanting(scores.rows[at])):
            status, tense, holder = "wanted", None, holder or self._wisher(scores.rows[at], wanting)
        return Claim(
            word=word.id,
            holder=holder,
            status=status,
            polarity="negative" if negative > 0 else "positive",
            tense=tense,
            confidence=round(confidence, 3),
        )

    def _holder(self, pointer: Array, offset: int, verb: int) -> tuple[Holder | None, float]:
        """None for the author. It comes with its probability."""
        if (by_author := float(np.exp(pointer[AUTHOR]))) >= 0.5:
            return None, by_author
        tally = [
            (probability, target, row)
            for probability, target, row in self._tally(pointer, offset)
            if isinstance(target, str) or not (self._is_setting(target, row) or self._only_signs(row, verb))
        ]
        by_author = sum(probability for probability, target, _ in tally if target == "author")
        if by_author >= sum(each[0] for each in tally) / 2:
            return None, by_author
        surely, target, row = next(each for each in tally if each[1] != "author")
        return Holder() if target == "nobody" else self._holder_at(row), surely

    def _holder_at(self, row: int) -> Holder:
        if mention := self._mentions.get(row):
            return Holder(start=mention.start, end=mention.end, entity=mention.entity)
        if self._words[row].upos not in _NOMINAL:
            return Holder()
        start, end = self._phrase(row, "det", "amod", "nummod", "nmod", "flat")
        return Holder(start=start, end=end)

    def _wanting(self, row: int) -> Word | None:
        """The "veulent" of "ils veulent partir", where the model may take the leaving for a fact."""
        word, cues = self._words[row], self._cues
        above = self._sentences[self._sentence_of[row]].words[word.head - 1]
        is_wish = word.deprel == "xcomp" and above.lemma in cues.wanting
        return above if is_wish and f"{above.lemma} {word.lemma}" not in cues.meaning else None

    def _wisher(self, row: int, wanting: Word) -> Holder | None:
        """Its subject, unless that is the author."""
        tree, positions = self._tree(row), self._sentences[self._sentence_of[row]].visible.positions
        for at in tree.children(wanting.id - 1, "nsubj"):
            is_relative = wanting.deprel == "acl:relcl" and tree.words[at].norm.lower() == "qui"
            subject = tree.words[wanting.head - 1 if is_relative else at]
            if subject.norm and subject.norm.lower().lstrip("-") not in self._cues.me | self._cues.us:
                own = row + positions.index(subject.id - 1) - positions.index(self._words[row].id - 1)
                is_author = own in self._mentions and self._mentions[own].is_author
                return None if is_author else self._holder_at(own)
        return None

    def _is_setting(self, target: Mention | int, row: int) -> bool:
        """A topic or a station, which the pointer takes for a speaker: "Mali : …", "sur @SudRadio : …"."""
        kind, entity = (target.type, target.entity or "") if isinstance(target, Mention) else ("LOC", "")
        word, tree = self._words[row], self._tree(row)
        words, at = tree.words, (word.head if word.deprel.startswith("flat") else word.id) - 1
        if words[at].deprel.startswith("nsubj") or words[at].upos == "PRON":
            return False
        markers = {words[each].norm.lower() for each in tree.children(at, "case", "det")}
        if markers:
            return kind != "PER" and not markers.isdisjoint(self._cues.placing)
        after = [each.form for each in words[at + 1 :]]
        is_heading = ":" in after if words[at].deprel == "root" else not at and after[:1] == [":"]
        if not is_heading or word.form[0] == "@" or (kind == "PER" and " " in entity):
            return False
        if kind == "LOC" or ((kind == "ORG" or word.form[0] == "#") and not any(self._quoted[row:])):
            return True
        # The tagger takes almost any word before a colon for a person.
        senses = entries(word.norm.lower(), self._sentences[0].visible.lang)
        return kind == "PER" and {each.upos for each in senses if each.frequency >= _COMMON} == {"NOUN"}

    def _only_signs(self, row: int, verb: int) -> bool:
        """A name with a quotation and no verb of its own says nothing in the sentences after that."""
        sentence, quoted = self._sentence_of[row], self._quoted
        if quoted[row] or quoted[verb] or self._sentence_of[verb] <= sentence:
            return False
        first, end = bisect_left(self._sentence_of, sentence), bisect_right(self._sentence_of, sentence)
        has_verb = any(_heads_a_claim(self._words[at]) and not quoted[at] for at in range(first, end))
        return not has_verb and any(quoted[max(first - 3, 0) : end + 1])

    def _phrase(self, row: int, *relations: str) -> tuple[int, int]:
        """The offsets of a word with those of its dependents that stand next to it."""
        words, head = self._sentences[self._sentence_of[row]].words, self._words[row].id - 1
        first = last = head
        if words[head].upos != "PRON":
            tree = self._tree(row)
            inside = {at for child in tree.children(head, *relations) for at in tree.subtree(child)}
            inside = inside if len(inside) < _LONGEST_DESCRIPTION else set(tree.children(head, "det"))
            while first - 1 in inside and words[first - 1].upos != "PUNCT":
                first -= 1
            while last + 1 in inside and words[last + 1].upos != "PUNCT":
                last += 1
        return start_of(words[first], self._text), words[last].end

    def _tree(self, row: int) -> Tree:
        if (at := self._sentence_of[row]) not in self._trees:
            self._trees[at] = Tree(self._sentences[at].words)
        return self._trees[at]

    def _tally(self, pointer: Array, offset: int) -> list[tuple[float, _Target, int]]:
        """A pointer's answers, likeliest first, with an entity's mentions as one, at the likeliest."""
        odds = np.exp(pointer)
        likely = np.flatnonzero(odds >= min(_SLIGHT, odds.max()))
        totals: dict[object, tuple[float, _Target, int]] = {}
        answers = zip(odds[likely].tolist(), likely.tolist(), strict=True)
        for probability, answer in sorted(answers, reverse=True):
            row = offset + answer - FIRST_WORD
            mention = self._mentions.get(row) if answer >= FIRST_WORD else None
            target: _Target = "nobody" if answer == NOBODY else mention or row
            if answer == AUTHOR or (mention and mention.is_author):
                target = "author"
            key = (target.entity,) if isinstance(target, Mention) else target
            total, target, row = totals.get(key, (0.0, target, row))
            totals[key] = total + probability, target, row
        return sorted(totals.values(), key=lambda each: -each[0])


def _heads_a_claim(word: Word) -> bool:
    """A verb or a copula, even one that the parser has made the head of its clause."""
    stands_alone = word.upos == "AUX" and not word.deprel.startswith("aux")
    return word.upos == "VERB" or word.deprel in ("cop", "aux:caus") or stands_alone
