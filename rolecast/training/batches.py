"""Turns passages into the arrays that a step of training reads: each head's inputs, and its answers."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rolecast.corpora.gold import SOME_NUMBERED_ROLE, GoldSentence, Passage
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


class _Seen(NamedTuple):
    sentence: GoldSentence
    visible: VisibleWords
    start: int
    """The row of its first word in the batch."""


class Batcher:
    def __init__(self, manifest: Manifest, lexicon: Lexicon, subwords: Subwords) -> None:
        self._manifest, self._subwords = manifest, subwords
        self._senses = {lang: Senses(entries, lang) for lang, entries in lexicon.rolesets.items()}
        self._index = {roleset: row for row, roleset in enumerate(rolesets())}
        self._classes = {
            column: {name: at for at, name in enumerate(getattr(manifest, names))}
            for column, names in (
                ("upos", "upos"),
                ("feats", "feats"),
                ("deprel", "relations"),
                ("role", "roles"),
            )
        }
        self._choices = cache(self._choices_of)

    def labelled(self, passages: Sequence[Passage]) -> Batch:
        batch, seen, words = self._encoded(passages)
        flat = [each for own in seen for each in own]
        if parsed := [each for each in flat if each.sentence.words[0].upos]:
            batch["syntax"] = _rows([[each] for each in parsed], words) | self._trees(parsed)
        if framed := [each for each in flat if each.sentence.frames is not None]:
            batch["roles"] = _rows([[each] for each in framed], words) | self._frames(framed)
        read = [
            (passage, own)
            for passage, own in zip(passages, seen, strict=True)
            if own
            and (passage.has_all_names or passage.entities)
            and own[0].visible.lang in self._manifest.discourse
        ]
        if read:
            visible = [
                [each.sentence.words[at] for each in own for at in each.visible.positions] for _, own in read
            ]
            batch["discourse"] = _passages([own for _, own in read], words)
            batch["discourse"] |= discourse_targets([passage for passage, _ in read], visible)
        return batch

    def unlabelled(self, passages: Sequence[Passage]) -> Batch:
        """Every head's inputs, and the rolesets that each word could have."""
        batch, seen, words = self._encoded(passages)
        flat = [each for own in seen for each in own]
        choices = [
            self._choices(each.sentence.words[at].norm, each.visible.lang)
            for each in flat
            for at in each.visible.positions
        ]
        batch["roles"] = _rows([[each] for each in flat], words) | _choice_arrays(choices)
        batch["discourse"] = _passages([own for own in seen if own], words)
        return batch

    def _encoded(self, passages: Sequence[Passage]) -> tuple[Batch, list[list[_Seen]], Array]:
        seen: list[list[_Seen]] = []
        framed, start = [], 0
        for passage in passages:
            seen.append([])
            for sentence in passage.sentences:
                visible = VisibleWords.of(sentence.words, sentence.lang)
                windows = self._subwords.windows(visible.tokens, self._manifest.lead_in_of(sentence.lang))
                if len(windows) == 1:
                    seen[-1].append(_Seen(sentence, visible, start))
                    framed += windows
                    start += len(visible.positions)
        words = word_columns([each.visible for own in seen for each in own], self._manifest.languages)
        feed = encoder_feed(framed) if framed else ()
        return {"encoder": {str(at): each for at, each in enumerate(feed)}}, seen, words

    def _trees(self, sentences: Sequence[_Seen]) -> dict[str, Array]:
        words, heads, rows, splits = [], [], [], []
        starts = accumulate((len(each.visible.positions) for each in sentences), initial=0)
        for (sentence, visible, _), start in zip(sentences, starts, strict=False):
            ids = {0: 0} | {at + 1: id_ for id_, at in enumerate(visible.positions, 1)}
            for at, owner, part in zip(visible.positions, visible.owners, visible.parts, strict=True):
                words.append(word := sentence.words[at])
                heads.append(head := UNLABELLED if word.head is None else ids.get(word.head, UNLABELLED))
                rows.append(start + head if head > 0 else 0)
                ambiguous = LANGUAGES[visible.lang].ambiguous_contractions
                is_open = part < 2 and visible.tokens[owner].lower() in ambiguous
                splits.append(part if is_open else UNLABELLED)
        columns = {"heads": heads, "head_rows": rows, "contracted": splits}
        for name in ("upos", "feats", "deprel"):
            columns[name] = [self._classes[name].get(getattr(word, name), UNLABELLED) for word in words]
        return {name: np.array(column, np.int64) for name, column in columns.items()}

    def _frames(self, sentences: Sequence[_Seen]) -> dict[str, Array]:
        marks, frames, tags, choices, rivals = [], [], [], [], set[int]()
        length = max(len(each.visible.positions) for each in sentences)
        for number, (sentence, visible, _) in enumerate(sentences):
            places = {position: place for place, position in enumerate(visible.positions)}
            gold = [frame for frame in sentence.frames or () if frame.evoker.predicate in places]
            unknown = {at for at in places if sentence.nouns is None and self._may_be_noun(sentence, at)}
            arguments = (each for frame in gold for each in frame.arguments)
            unknown -= {each.start for each in arguments if each.role in ("ARGM-LVB", "ARGM-MOD")}
            known = dict.fromkeys(unknown, UNLABELLED) | {frame.evoker.predicate: 1 for frame in gold}
            known |= dict.fromkeys(sentence.unknown, UNLABELLED)
            marks += [known.get(at, 0) for at in places]
            for frame in gold:
                at, roleset = frame.evoker.predicate, self._index.get(frame.evoker.roleset, UNLABELLED)
                listed = self._choices(sentence.words[at].norm, sentence.lang)
                frames.append((number, places[at], roleset, known[at]))
                own = self._tags(frame, places, sentence.unknown_roles.get(at, ()))
                tags.append(own + [UNLABELLED] * (length - len(own)))
                choices.append(listed if roleset == UNLABELLED else ((roleset, 1.0),))
                rivals.update(row for row, _ in listed)
        columns = {"marks": marks, "frames": frames, "tags": tags, "rivals": sorted(rivals)}
        return {name: np.array(column, np.int64) for name, column in columns.items()} | _choice_arrays(
            choices
        )

    def _tags(self, frame: SpanFrame, places: dict[int, int], unknown: Container[int]) -> list[int]:
        """0 outside any argument; then a beginning and an inside tag for each role."""
        tags = [UNLABELLED if position in unknown else 0 for position in places]
        for each in frame.arguments:
            inside = [places[at] for at in each.positions if at in places]
            code = self._classes["role"].get(each.role)
            other = NUMBERED if each.role == SOME_NUMBERED_ROLE else UNLABELLED
            for at in inside:
                tags[at] = other if code is None else 2 * code + 1 + (at > inside[0])
        return tags

    def _may_be_noun(self, sentence: GoldSentence, at: int) -> bool:
        word = sentence.words[at].norm
        return (
            len(word) > 3
            and word not in ("avoir", "être", "sont")
            and bool(self._choices(word, sentence.lang))
        )

    def _choices_of(self, form: str, lang: Lang) -> tuple[tuple[int, float], ...]:
        """The likeliest rolesets of a form under any lemma, as rows with their counts."""
        counts: dict[str, float] = {}
        for upos in ("ADJ", "NOUN", "VERB") if lang in self._senses else ():
            counts |= self._senses[lang].every(lemmatize(form.lower(), upos, lang))
        return tuple(
            (self._index[name], counts[name]) for name in sorted(counts, key=lambda each: -counts[each])
        )


def _choice_arrays(choices: Sequence[Sequence[tuple[int, float]]]) -> dict[str, Array]:
    """A count below 0 is padding."""
    rows, counts = (
        np.zeros((len(choices), CHOICES), np.int64),
        np.full((len(choices), CHOICES), -1, np.float32),
    )
    for at, listed in enumerate(choices):
        if listed:
            rows[at, : len(listed)], counts[at, : len(listed)] = zip(*listed[:CHOICES], strict=True)
    return {"choices": rows, "counts": counts}


def _rows(groups: Sequence[Sequence[_Seen]], words: Array) -> dict[str, Array]:
    """The words of some sentences, laid out with each group of them as one sequence."""
    rows = [
        np.arange(each.start, each.start + len(each.visible.positions)) for group in groups for each in group
    ]
    slots, mask, places = layout([sum(len(each.visible.positions) for each in group) for group in groups])
    return {"words": words[:, np.concatenate(rows)], "slots": slots, "mask": mask, "places": places}


def _passages(groups: Sequence[Sequence[_Seen]], words: Array) -> dict[str, Array]:
    marks = [
        mark
        for own in groups
        for mark in marks_of([each.sentence.words for each in own], own[0].sentence.text)
    ]
    return _rows(groups, words) | {"marks": np.array(marks, np.int64)}
