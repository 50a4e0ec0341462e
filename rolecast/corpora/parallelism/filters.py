"""Judges the projected frames of a pair: Padó's two predominant-sense filters, and ours."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rolecast.corpora.parallelism.evidence import chief_doubt, evidence, probability
from rolecast.corpora.parallelism.landings import Landing, landing_of, landings
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast_core.document import Frame
from rolecast_core.spans import positioned
from rolecast_formats.bilingual import SentencePair

FilterName = Literal["occurrence", "best-frame", "all-frames"]

DEFAULT_THRESHOLD = 0.5


class Verdict(NamedTuple):
    frame: Frame
    landing: Landing | None = None
    """None for a frame that was not projected. No filter judges it."""
    objection: str | None = None
    """None for a frame that is kept."""
    probability: float | None = None
    """That the frame is right, by our filter."""


@dataclass(frozen=True)
class FrameFilter:
    name: FilterName
    counts: SenseCounts
    counted_itself: bool
    """Whether the counts hold the pairs to judge. Our filter then judges each by the rest."""
    threshold: float = DEFAULT_THRESHOLD

    def judge(self, pair: SentencePair) -> list[Verdict]:
        """A verdict for each French frame, in order."""
        landed = list(landings(pair))
        own = SenseCounts([pair] if self.counted_itself and self.name == "occurrence" else [])
        frames = pair.french.frames if pair.french else ()
        return [self._verdict(frame, landing_of(positioned(frame), pair, landed), own) for frame in frames]

    def _verdict(self, frame: Frame, landing: Landing | None, own: SenseCounts) -> Verdict:
        if landing is None:
            return Verdict(frame)
        if self.name == "occurrence":
            clues = evidence(landing, self.counts, own)
            chance = probability(clues)
            return Verdict(frame, landing, chief_doubt(clues) if chance < self.threshold else None, chance)
        table = self.counts.chosen if self.name == "best-frame" else self.counts.possible
        seen = table[landing.french.lemma]
        return Verdict(frame, landing, _unless_predominant(landing.french.roleset, seen))


def _unless_predominant(roleset: str, seen: Counter[str]) -> str | None:
    """Rolesets that tie for first place are all predominant."""
    if not seen:
        return "the lemma was never counted"
    return "another roleset is more frequent for the lemma" if seen[roleset] < max(seen.values()) else None
