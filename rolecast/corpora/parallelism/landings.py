"""Where each English frame lands in the French sentence, by the links alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rolecast_core.document import Word
from rolecast_core.spans import RoleSpan, SpanFrame
from rolecast_core.stages import ProjectRequest
from rolecast_core.tree import Tree
from rolecast_formats.bilingual import SentencePair
from rolecast_projector.projector import project


@dataclass(frozen=True)
class Occurrence:
    """A frame in its sentence."""

    frame: SpanFrame
    tree: Tree

    @property
    def roleset(self) -> str:
        return self.frame.evoker.roleset

    @property
    def position(self) -> int:
        return self.frame.evoker.predicate

    @property
    def word(self) -> Word:
        return self.tree.words[self.position]

    @property
    def lemma(self) -> str:
        return self.word.lemma.lower()

    @property
    def verb(self) -> int:
        """The word that the arguments hang from: the light verb, where there is one."""
        return self.frame.evoker.positions[-1]

    @property
    def arguments(self) -> list[RoleSpan]:
        """Without relative pronouns and later pieces, which repeat a role."""
        return [each for each in self.frame.arguments if not each.role.startswith(("R-", "C-"))]


class Landing(NamedTuple):
    english: Occurrence
    french: Occurrence
    score: float
    """Of the English predicate's best link."""


def landings(pair: SentencePair) -> Iterator[Landing]:
    """Projects the predicates again, so the pair's French frames, and any check of them, play no part."""
    if pair.french is None or pair.english is None:
        return
    frames, english, french = pair.english.span_frames, Tree(pair.english.words), Tree(pair.french.words)
    request = ProjectRequest(
        method="fcfa" if pair.method == "fcfa" else "projection",
        french=pair.french.words,
        english=pair.english.words,
        frames=tuple(SpanFrame(evoker=frame.evoker) for frame in frames),
        links=pair.links,
        trust_links=True,
        predicates_only=True,
    )
    for frame, trace in zip(frames, project(request).predicates, strict=True):
        if trace.frame:
            score = max(link.score for link in pair.links if link.english == frame.evoker.predicate)
            yield Landing(Occurrence(frame, english), Occurrence(trace.frame, french), score)


def landing_of(frame: SpanFrame, pair: SentencePair, landed: Sequence[Landing]) -> Landing | None:
    """What brought one of the pair's French frames. None if no English frame did."""
    roleset, words = frame.evoker.roleset, set(frame.evoker.positions)
    if pair.french is None or pair.english is None or frame.evoker.source in ("model", "corrected"):
        return None
    for each in landed:
        if each.french.roleset == roleset and words.intersection(each.french.frame.evoker.positions):
            return each
    # Under FCFA an argument can keep a surer predicate off the word, and so let in a rival.
    for rival, link in product(pair.english.span_frames, pair.links):
        if (rival.evoker.roleset, rival.evoker.predicate) == (roleset, link.english) and link.french in words:
            english, french = Tree(pair.english.words), Tree(pair.french.words)
            return Landing(Occurrence(rival, english), Occurrence(frame, french), link.score)
    return None
