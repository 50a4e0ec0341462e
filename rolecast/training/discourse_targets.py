"""What the discourse heads should answer for labelled passages."""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from rolecast.corpora.gold import GoldWord, Passage
from rolecast_core.offsets import OffsetFrame, Offsets
from rolecast_models.discourse_labels import AUTHOR, FIRST_WORD, NAME_TAGS, NOBODY, STANDINGS
from rolecast_models.feeds import Array

UNLABELLED = -100


def discourse_targets(passages: Sequence[Passage], visible: Sequence[Sequence[GoldWord]]) -> dict[str, Array]:
    """A row for each word. A pointer's row says which answers are right, and is empty if none is known."""
    width = FIRST_WORD + max(map(len, visible))
    parts = [_targets(passage, words, width) for passage, words in zip(passages, visible, strict=True)]
    return {name: np.concatenate([each[name] for each in parts]) for name in parts[0]}


def _targets(passage: Passage, words: Sequence[GoldWord], width: int) -> dict[str, Array]:
    starts, ends = [word.start for word in words], [word.end for word in words]

    def rows(*spans: Offsets) -> list[int]:
        return [at for start, end in spans for at in range(bisect(ends, start), bisect_left(starts, end))]

    names = np.full(len(words), 0 if passage.has_all_names else UNLABELLED)
    standings, negative = np.full((2, len(words)), UNLABELLED)
    holders, referents = np.zeros((2, len(words), width), bool)
    referents[:, NOBODY] = passage.has_all_referents
    same: dict[int, list[int]] = {}
    for entity in passage.entities:
        for name in map(rows, entity.names if passage.has_all_names and entity.type != "author" else ()):
            names[name], names[name[:1]] = (NAME_TAGS.index(f"{edge}-{entity.type}") for edge in "IB")
        named, others = rows(*entity.names), rows(*entity.pronouns, *entity.descriptions)
        answers = [AUTHOR] if entity.type == "author" else [FIRST_WORD + at for at in named]
        same |= dict.fromkeys(named + others, answers + [FIRST_WORD + at for at in others])
        referents[named + others] = False
        for at in others:
            # Decoding goes from left to right, so a later pronoun cannot lead to a name.
            earlier = [FIRST_WORD + each for each in others if each < at]
            referents[at, answers + earlier if answers else NOBODY] = True
    for frame, offsets in _reaches(passage.claims):
        assert frame.claim
        holder = frame.claim.holder
        mention = [] if isinstance(holder, str) else rows(holder)
        answers = [each for at in mention for each in same.get(at, [FIRST_WORD + at])]
        reached = rows(*offsets)
        holders[reached] = False
        # A source that the models cannot see, such as a retweet's header, is found by rule.
        holders[np.ix_(reached, answers or [NOBODY if holder == "unnamed" else AUTHOR])] = True
    is_verb = np.zeros(len(words), bool)
    for frame in passage.claims:
        assert frame.claim
        verb = rows(frame.light_verb or frame.predicate)
        standing = frame.claim.status, frame.claim.tense if frame.claim.status == "asserted" else None
        standings[verb] = STANDINGS.index(standing) if standing in STANDINGS else UNLABELLED
        negative[verb], is_verb[verb] = frame.claim.polarity == "negative", True
    is_all_authors = all(each.claim and each.claim.holder == "author" for each in passage.claims)
    if passage.has_all_referents and is_all_authors:
        holders[:, AUTHOR] |= not set(passage.sentences[0].text) & set('«"“:')
    targets = {"names": names, "standings": standings, "negative": negative, "is_verb": is_verb}
    return targets | {"holders": holders, "referents": referents}


def _reaches(claims: Sequence[OffsetFrame]) -> Iterator[tuple[OffsetFrame, list[Offsets]]]:
    """The words that have a claim's holder, for sentences with no verb to learn from: its arguments, unless
    they hold another claim, and last its own verb.
    """
    predicates = [each.predicate[0] for each in claims]
    for frame in claims:
        spans = [each.span for each in frame.arguments]
        yield frame, [(start, end) for start, end in spans if not any(start <= at < end for at in predicates)]
    for frame in claims:
        yield frame, [frame.light_verb or frame.predicate]
