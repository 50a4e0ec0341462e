"""Whose claim each clause is, and how it is put forward."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rolecast_core.document import Claim, Holder, Mention, Word
from rolecast_models.discourse_labels import AUTHOR, STANDINGS
from rolecast_models.feeds import Array
from rolecast_parser.lexicon import entries
from rolecast_parser.mentions import NOMINAL, Mentions, PassageScores

_COMMON = 3
"""Of a word's frequency in the lexicon. Many surnames are rarer nouns."""


class Claims:
    def __init__(self, mentions: Mentions, marks: Sequence[int]) -> None:
        self._mentions, self._words = mentions, mentions.words
        self._sentences, self._sentence_of = mentions.sentences, mentions.sentence_of
        self._quoted = [mark % 2 == 1 for mark in marks]

    def by_sentence(self, passages: Sequence[PassageScores]) -> tuple[tuple[Claim, ...], ...]:
        claims: list[list[Claim]] = [[] for _ in self._sentences]
        for scores in passages:
            for at, row in enumerate(scores.rows):
                if _heads_a_claim(word := self._words[row]) or word.deprel == "root":
                    claims[self._sentence_of[row]].append(self._claim(word, scores, at))
        return tuple(map(tuple, claims))

    def _claim(self, word: Word, scores: PassageScores, at: int) -> Claim:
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
            for probability, target, row in self._mentions.tally(pointer, offset)
            if isinstance(target, str) or not (self._is_setting(target, row) or self._only_signs(row, verb))
        ]
        by_author = sum(probability for probability, target, _ in tally if target == "author")
        if by_author >= sum(each[0] for each in tally) / 2:
            return None, by_author
        surely, target, row = next(each for each in tally if each[1] != "author")
        return Holder() if target == "nobody" else self._holder_at(row), surely

    def _holder_at(self, row: int) -> Holder:
        if mention := self._mentions.by_row.get(row):
            return Holder(start=mention.start, end=mention.end, entity=mention.entity)
        if self._words[row].upos not in NOMINAL:
            return Holder()
        start, end = self._mentions.phrase(row, "det", "amod", "nummod", "nmod", "flat")
        return Holder(start=start, end=end)

    def _wanting(self, row: int) -> Word | None:
        """The "veulent" of "ils veulent partir", where the model may take the leaving for a fact."""
        word, cues = self._words[row], self._mentions.cues
        if word.deprel != "xcomp":
            return None
        tree = self._mentions.tree(row)
        above = tree.words[word.head - 1]
        # With a preposition it may be a grievance: "ils lui en veulent de partir".
        is_wish = above.lemma in cues.wanting and not tree.children(word.id - 1, "mark")
        return above if is_wish and f"{above.lemma} {word.lemma}" not in cues.meaning else None

    def _wisher(self, row: int, wanting: Word) -> Holder | None:
        """Its subject, unless that is the author."""
        tree, positions = self._mentions.tree(row), self._sentences[self._sentence_of[row]].visible.positions
        first_person = self._mentions.cues.me | self._mentions.cues.us
        for at in tree.children(wanting.id - 1, "nsubj"):
            is_relative = wanting.deprel == "acl:relcl" and tree.words[at].norm.lower() == "qui"
            subject = tree.words[wanting.head - 1 if is_relative else at]
            if subject.norm and subject.norm.lower().lstrip("-") not in first_person:
                own = row + positions.index(subject.id - 1) - positions.index(self._words[row].id - 1)
                is_author = own in self._mentions.by_row and self._mentions.by_row[own].is_author
                return None if is_author else self._holder_at(own)
        return None

    def _is_setting(self, target: Mention | int, row: int) -> bool:
        """A topic or a station, which the pointer takes for a speaker: "Mali : …", "sur @SudRadio : …"."""
        kind, entity = (target.type, target.entity or "") if isinstance(target, Mention) else ("LOC", "")
        word, tree = self._words[row], self._mentions.tree(row)
        words, at = tree.words, (word.head if word.deprel.startswith("flat") else word.id) - 1
        if words[at].deprel.startswith("nsubj") or words[at].upos == "PRON":
            return False
        markers = {words[each].norm.lower() for each in tree.children(at, "case", "det")}
        if markers:
            return kind != "PER" and not markers.isdisjoint(self._mentions.cues.placing)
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
        """A name with a quotation and no verb of its own holds nothing after that, unless it is reported."""
        sentence, quoted = self._sentence_of[row], self._quoted
        if quoted[row] or quoted[verb] or self._sentence_of[verb] <= sentence:
            return False
        first, end = bisect_left(self._sentence_of, sentence), bisect_right(self._sentence_of, sentence)
        has_verb = any(_heads_a_claim(self._words[at]) and not quoted[at] for at in range(first, end))
        is_signature = not has_verb and any(quoted[max(first - 3, 0) : end + 1])
        return is_signature and not self._is_reported(verb, self._mentions.by_row.get(row))

    def _is_reported(self, verb: int, speaker: Mention | None) -> bool:
        """As after "et d'ajouter que" or "selon lui"."""
        word, tree, by_row = self._words[verb], self._mentions.tree(verb), self._mentions.by_row
        before = range(bisect_left(self._sentence_of, self._sentence_of[verb]), verb)
        sources = (by_row[at] for at in before if at in by_row and self._words[at].deprel.startswith("obl"))
        is_complement = tree.relation((word.head if word.deprel == "cop" else word.id) - 1) == "ccomp"
        return is_complement or any(speaker and each.entity == speaker.entity for each in sources)


def _heads_a_claim(word: Word) -> bool:
    """A verb or a copula, even one that the parser has made the head of its clause."""
    stands_alone = word.upos == "AUX" and not word.deprel.startswith("aux")
    return word.upos == "VERB" or word.deprel in ("cop", "aux:caus") or stands_alone
