"""Decodes the names of a document, and finds the fullest spelling of each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rolecast_core.document import EntityType, Word
from rolecast_core.languages.description import Cues
from rolecast_core.word_sets import unaccented
from rolecast_models.discourse_labels import NAME_TYPES
from rolecast_models.feeds import Array

_SURELY_NO_NAME = 0.95
"""The tagger doubts the last word of "Lutte ouvrière", and rules out that of "la Poste seule"."""
_PARTS = re.compile(r"[^\W_]+")
_SIGN = re.compile(r"[@#]")


class Name(NamedTuple):
    start: int
    end: int
    type: EntityType | None


def tagged_spans(scores: Array, words: Sequence[Word], sentences: Sequence[int], cues: Cues) -> list[Name]:
    """From log probabilities of `NAME_TAGS`, each name's first word, one past its last, and its type.

    A handle is always a name, and a whole one, though the tagger may not know of what.
    """
    odds = np.exp(scores)
    is_name, begins = (odds[:, 0] < 0.5).tolist(), (odds[:, 1::2].sum(1) > odds[:, 2::2].sum(1)).tolist()
    spans: list[list[int]] = []
    for at, word in enumerate(words):
        is_handle = word.form[0] == "@" and len(word.form) > 1
        if is_name[at] or is_handle:
            follows = bool(spans) and spans[-1][1] == at and sentences[at - 1] == sentences[at]
            if follows and not is_handle and _goes_on(words[at - 1], word, begins=begins[at]):
                spans[-1][1] += 1
            else:
                spans.append([at, at + 1])
    names = []
    for (start, end), (limit, _) in pairwise([*spans, [len(words), 0]]):
        while end > start and _is_link(words[end - 1]):
            end -= 1
        if any(map(str.isalpha, "".join(word.form for word in words[start:end]))):
            by_type = odds[start:end, 1:].sum(0).reshape(-1, 2).sum(1)
            kind = NAME_TYPES[by_type.argmax()] if is_name[start] else None
            after = [words[at] for at in range(end, min(end + 2, limit)) if sentences[at] == sentences[start]]
            if " ".join(word.norm for word in (*words[start:end], *after[:1])).lower() in cues.parties:
                end, kind = end + len(after[:1]), "ORG"
            elif kind == "ORG" and end - start == 1:
                more = _completing(words[start], after)
                end += more if odds[start + more, 0] < _SURELY_NO_NAME else 0
            names.append(Name(start, end, kind))
    return names


def _completing(noun: Word, after: Sequence[Word]) -> int:
    """How many words a common noun needs to be a name: "Lutte ouvrière", "Cour d'appel"."""
    if noun.upos != "NOUN" or noun.form.isupper() or noun.form[0] in "@#":
        return 0
    shape = [(word.upos, word.head == noun.id) for word in after]
    if shape == [("ADP", False), ("NOUN", True)] and after[0].norm.lower() in ("de", "d'"):
        return 2
    return int(shape[:1] == [("ADJ", True)])


def _is_link(word: Word) -> bool:
    return word.upos in ("ADP", "DET") and word.form[0] != "@"


def _goes_on(last: Word, word: Word, *, begins: bool) -> bool:
    """The tagger sees a second name begin in "Conseil d'État", and none in a run of hashtags."""
    if last.form[0] == "@" or last.form[0] == word.form[0] == "#":
        return False
    return not begins or _is_link(last) or len(last.form.rstrip(".")) == 1


def fullest_names(names: Sequence[Name], text: str) -> list[str]:
    """A surname, a first name, initials or a handle stand for a longer name where only one fits."""
    spellings = [" ".join(_SIGN.sub("", text[name.start : name.end]).split()) for name in names]
    if len(names) < 2:
        return spellings
    parts = [_PARTS.findall(unaccented(each).lower()) for each in spellings]
    keys = ["".join(each) for each in parts]
    fullest: dict[str, int] = {}
    longer: dict[str, set[str]] = defaultdict(set)
    for at, (name, words, key) in enumerate(zip(names, parts, keys, strict=True)):
        if key not in fullest or len(words) > len(parts[fullest[key]]):
            fullest[key] = at
        if name.type == "PER" and len(words) > 1:
            surnames = ["".join(words[cut:]) for cut in range(1, len(words))]
            for short in (words[0], *surnames, *(words[0][0] + each for each in surnames)):
                longer[short].add(key)
        elif name.type and len(words) > 1:
            longer["".join(word[0] for word in words if len(word) > 3).upper()].add(key)
        is_acronym = at and name.type == names[at - 1].type == "ORG" and spellings[at].isupper()
        is_gloss = is_acronym and text[names[at - 1].end : name.start].strip() == "("
        if is_gloss and text.startswith(")", name.end) and len(parts[at - 1]) > 1:
            longer[key.upper()].add(keys[at - 1])

    def fullest_of(at: int) -> str:
        is_person, key = names[at].type in ("PER", None), keys[at]
        fitting = longer.get(key if is_person else spellings[at].replace(".", ""), set())
        # "Pen" fits both "Le Pen" and "Marine Le Pen", who may be one person.
        distinct = [each for each in fitting if not (is_person and longer.get(each))]
        return spellings[fullest[distinct[0] if len(distinct) == 1 else key]]

    return [fullest_of(at) for at in range(len(names))]
