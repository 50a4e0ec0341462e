"""Projects each label onto the French word that the English word's subwords vote for.

It follows X-SRL (Daza and Frank, 2020): labels stand on head words, every English subword votes for its two
nearest French subwords, and a predicate must land on a verb.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from projectors.mbert import Similarity
from rolecast_core.document import Link, Word
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree

_NEAREST = 2


class Candidate(NamedTuple):
    """Ordered by its votes, then by its best cosine."""

    votes: int
    score: float
    french: int


Ballots = Mapping[int, Sequence[Candidate]]
"""For each English word, its candidates from the best down."""


def count_votes(similarity: Similarity) -> Ballots:
    cosines: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for (english, *_), row in zip(similarity.english, similarity.cosines, strict=True):
        for column in np.argsort(-row)[:_NEAREST]:
            cosines[english][similarity.french[column][0]].append(round(max(float(row[column]), 0), 3))
    return {
        english: sorted(
            (Candidate(len(each), max(each), french) for french, each in voted.items()), reverse=True
        )
        for english, voted in cosines.items()
    }


def winning_links(ballots: Ballots) -> tuple[Link, ...]:
    return tuple(Link(english=at, french=best.french, score=best.score) for at, (best, *_) in ballots.items())


def project_by_votes(
    english: Sequence[SpanFrame], french: Sequence[Word], ballots: Ballots
) -> list[SpanFrame]:
    """Where two labels want one French word, the higher score has it."""
    claims = []
    for frame in english:
        candidates = ballots.get(frame.evoker.predicate, ())
        if verb := next((each for each in candidates if french[each.french].upos in ("VERB", "AUX")), None):
            claims.append((verb, frame))
    holders = {verb.french: (verb, frame) for verb, frame in sorted(claims, key=lambda each: each[0].score)}
    return [_frame(frame, verb, Tree(french), ballots) for _, (verb, frame) in sorted(holders.items())]


def _frame(english: SpanFrame, verb: Candidate, tree: Tree, ballots: Ballots) -> SpanFrame:
    claims = []
    for argument in english.arguments:
        if best := next(
            (each for each in ballots.get(argument.head, ()) if each.french != verb.french), None
        ):
            claims.append((best.score, best.french, argument.role))
    holders = {head: (role, score) for score, head, role in sorted(claims)}
    arguments = []
    for head, (role, score) in sorted(holders.items()):
        span = _phrase(tree, head, {verb.french, *holders})
        arguments.append(
            RoleSpan(
                role=role, start=span.start, end=span.stop, head=head, source="projected", confidence=score
            )
        )
    evoker = Evoker(
        predicate=verb.french, roleset=english.evoker.roleset, source="projected", confidence=verb.score
    )
    return SpanFrame(evoker=evoker, arguments=tuple(arguments))


def _phrase(tree: Tree, head: int, labelled: set[int]) -> range:
    """A head stands for its subtree, less the branches that hold another label. Our labeller learns spans."""
    branches = map(tree.subtree, tree.children(head))
    words = {at for branch in branches if branch.isdisjoint(labelled) for at in branch}
    start, end = head, head + 1
    while start - 1 in words:
        start -= 1
    while end in words:
        end += 1
    trimmed = tree.without_outer_punctuation(range(start, end))
    return trimmed if head in trimmed else range(head, head + 1)
