"""Turns passages into the arrays that a step of training reads: each head's inputs, and its answers."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rolecast.corpora.gold import SOME_NUMBERED_ROLE, GoldSentence, GoldWord, Passage
from rolecast.training.discourse_targets import UNLABELLED, discourse_targets
from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.rolesets import rolesets
from rolecast_core.spans import SpanFrame
from rolecast_models.discourse_labels import marks_of
from rolecast_models.feeds import Array, VisibleWords, encoder_feed, layout, word_columns
from rolecast_models.folder import Lexicon, Manifest
from rolecast_models.subwords import Subwords
from rolecast_parser.lemmas import lemmatize
from rolecast_srl.senses import Senses

NUMBERED = -1
"""The tag of a word that is in some numbered argument."""
CHOICES = 12

Batch = dict[str, dict[str, Array]]
"""By head, and "encoder"."""


class _Encoded(NamedTuple):
    sentence: GoldSentence
    visible: VisibleWords
    words: list[GoldWord]
    """The visible ones."""
    start: int
    """The row of the first in the batch."""


class Batcher:
    def __init__(self, manifest: Manifest, lexicon: Lexicon, subwords: Subwords) -> None:
        self._manifest, self._subwords = manifest, subwords
        self._senses = {lang: Senses(entries, lang) for lang, entries in lexicon.rolesets.items()}
        labels = {"upos": manifest.upos, "feats": manifest.feats, "deprel": manifest.relations}
        labels |= {"role": manifest.roles, "roleset": tuple(rolesets())}
        self._codes = {kind: {name: at for at, name in enumerate(names)} for kind, names in labels.items()}
        self._choices = cache(self._choices_of)

    def labelled(self, passages: Sequence[Passage]) -> Batch:
        batch, encoded, words = self._encoded(passages)
        if parsed := [each for each in chain(*encoded) if each.sentence.words[0].upos]:
            batch["syntax"] = _rows([[each] for each in parsed], words) | self._trees(parsed)
        if framed := [each for each in chain(*encoded) if each.sentence.frames is not None]:
            batch["roles"] = _rows([[each] for each in framed], words) | self._frames(framed)
        read = [
            (passage, own)
            for passage, own in zip(passages, encoded, strict=True)
            if own and own[0].visible.lang in self._manifest.discourse
            if passage.has_all_names or passage.entities
        ]
        if read:
            visible = [[word for each in own for word in each.words] for _, own in read]
            batch["discourse"] = _passages([own for _, own in read], words)
            batch["discourse"] |= discourse_targets([passage for passage, _ in read], visible)
        return batch

    def unlabelled(self, passages: Sequence[Passage]) -> Batch:
        """Every head's inputs, and the rolesets that each word could have."""
        batch, encoded, words = self._encoded(passages)
        flat = [*chain(*encoded)]
        choices = [self._choices(word.norm, each.visible.lang) for each in flat for word in each.words]
        batch["roles"] = _rows([[each] for each in flat], words) | _choice_arrays(choices)
        batch["discourse"] = _passages([own for own in encoded if own], words)
        return batch

    def _encoded(self, passages: Sequence[Passage]) -> tuple[Batch, list[list[_Encoded]], Array]:
        """Of each passage, the sentences that the encoder can hold whole."""
        encoded: list[list[_Encoded]] = [[] for _ in passages]
        framed, start = [], 0
        for passage, own in zip(passages, encoded, strict=True):
            for sentence in passage.sentences:
                visible = VisibleWords.of(sentence.words, sentence.lang)
                windows = self._subwords.windows(visible.tokens, self._manifest.lead_in_of(sentence.lang))
                if len(windows) == 1:
                    shown = [sentence.words[at] for at in visible.positions]
                    own.append(_Encoded(sentence, visible, shown, start))
                    framed += windows
                    start += len(shown)
        words = word_columns([each.visible for each in chain(*encoded)], self._manifest.languages)
        feed = encoder_feed(framed) if framed else ()
        return {"encoder": {str(at): each for at, each in enumerate(feed)}}, encoded, words

    def _trees(self, sentences: Sequence[_Encoded]) -> dict[str, Array]:
        columns, start = defaultdict(list), 0
        for _, visible, words, _ in sentences:
            ids = {0: 0} | {at + 1: id_ for id_, at in enumerate(visible.positions, 1)}
            ambiguous = LANGUAGES[visible.lang].ambiguous_contractions
            for word, owner, part in zip(words, visible.owners, visible.parts, strict=True):
                head = UNLABELLED if word.head is None else ids.get(word.head, UNLABELLED)
                is_open = part < 2 and visible.tokens[owner].lower() in ambiguous
                columns["heads"].append(head)
                columns["head_rows"].append(start + head if head > 0 else 0)
                columns["contracted"].append(part if is_open else UNLABELLED)
                for name in ("upos", "feats", "deprel"):
                    columns[name].append(self._codes[name].get(getattr(word, name), UNLABELLED))
            start += len(words)
        return _integers(**columns)

    def _frames(self, sentences: Sequence[_Encoded]) -> dict[str, Array]:
        marks, frames, tags, choices, rivals = [], [], [], [], set[int]()
        length = max(len(each.words) for each in sentences)
        for number, (sentence, visible, _, _) in enumerate(sentences):
            places = {position: place for place, position in enumerate(visible.positions)}
            gold = [frame for frame in sentence.frames or () if frame.evoker.predicate in places]
            silent = places if sentence.nouns is None else ()
            unknown = {at for at in silent if self._may_be_noun(sentence.words[at].norm, sentence.lang)}
            arguments = (each for frame in gold for each in frame.arguments)
            unknown -= {each.start for each in arguments if each.role in ("ARGM-LVB", "ARGM-MOD")}
            known = dict.fromkeys(unknown, UNLABELLED) | {frame.evoker.predicate: 1 for frame in gold}
            known |= dict.fromkeys(sentence.unknown, UNLABELLED)
            marks += [known.get(at, 0) for at in places]
            for frame in gold:
                at, roleset = (
                    frame.evoker.predicate,
                    self._codes["roleset"].get(frame.evoker.roleset, UNLABELLED),
                )
                listed = self._choices(sentence.words[at].norm, sentence.lang)
                frames.append((number, places[at], roleset, known[at]))
                own = self._tags(frame, places, sentence.unknown_roles.get(at, ()))
                tags.append(own + [UNLABELLED] * (length - len(own)))
                choices.append(listed if roleset == UNLABELLED else ((roleset, 1.0),))
                rivals.update(row for row, _ in listed)
        columns = _integers(marks=marks, frames=frames, tags=tags, rivals=sorted(rivals))
        return columns | _choice_arrays(choices)

    def _tags(self, frame: SpanFrame, places: dict[int, int], unknown: Container[int]) -> list[int]:
        """0 outside any argument; then a beginning and an inside tag for each role."""
        tags = [UNLABELLED if position in unknown else 0 for position in places]
        for each in frame.arguments:
            inside = [places[at] for at in each.positions if at in places]
            code = self._codes["role"].get(each.role)
            other = NUMBERED if each.role == SOME_NUMBERED_ROLE else UNLABELLED
            for at in inside:
                tags[at] = other if code is None else 2 * code + 1 + (at > inside[0])
        return tags

    def _may_be_noun(self, form: str, lang: Lang) -> bool:
        return len(form) > 3 and form not in ("avoir", "être", "sont") and bool(self._choices(form, lang))

    def _choices_of(self, form: str, lang: Lang) -> tuple[tuple[int, float], ...]:
        """The likeliest rolesets of a form under any lemma, as rows with their counts."""
        counts: dict[str, float] = {}
        for upos in ("ADJ", "NOUN", "VERB") if lang in self._senses else ():
            counts |= self._senses[lang].every(lemmatize(form.lower(), upos, lang))
        likeliest = sorted(counts, key=lambda name: -counts[name])
        return tuple((self._codes["roleset"][name], counts[name]) for name in likeliest)


def _integers(**columns: ArrayLike) -> dict[str, Array]:
    return {name: np.array(column, np.int64) for name, column in columns.items()}


def _choice_arrays(choices: Sequence[Sequence[tuple[int, float]]]) -> dict[str, Array]:
    """A count below 0 is padding."""
    rows = np.zeros((len(choices), CHOICES), np.int64)
    counts = np.full(rows.shape, -1, np.float32)
    for at, listed in enumerate(choices):
        if listed:
            rows[at, : len(listed)], counts[at, : len(listed)] = zip(*listed[:CHOICES], strict=True)
    return {"choices": rows, "counts": counts}


def _rows(groups: Sequence[Sequence[_Encoded]], words: Array) -> dict[str, Array]:
    """The words of some sentences, laid out with each group of them as one sequence."""
    rows = [row for each in chain(*groups) for row in range(each.start, each.start + len(each.words))]
    slots, mask, places = layout([sum(len(each.words) for each in group) for group in groups])
    return {"words": words[:, rows], "slots": slots, "mask": mask, "places": places}


def _passages(groups: Sequence[Sequence[_Encoded]], words: Array) -> dict[str, Array]:
    marks = (marks_of([each.sentence.words for each in own], own[0].sentence.text) for own in groups)
    return _rows(groups, words) | _integers(marks=[*chain(*marks)])
