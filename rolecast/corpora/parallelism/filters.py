"""Judges the projected frames of a pair: Padó's two predominant-sense filters, and ours.

Ours is a logistic regression on each occurrence. It never asks the French labeller.
"""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import exp, log
from typing import Literal, NamedTuple

from rolecast.corpora.parallelism.landings import Landing, landing_of, landings
from rolecast.corpora.parallelism.sense_counts import SenseCounts, construction
from rolecast_core.document import Frame
from rolecast_core.rolesets import lemma_of
from rolecast_core.spans import is_verbal, positioned
from rolecast_formats.bilingual import SentencePair

FilterName = Literal["occurrence", "best-frame", "all-frames"]

DEFAULT_THRESHOLD = 0.5


class Clue(NamedTuple):
    weight: float
    doubt: str | None = None
    """Why a frame is dropped when this clue weighs most against it. None for one that only speaks for it."""


# Fitted as docs/parallelism.md says.
BIAS = 1.18
CLUES = {
    "votes": Clue(0.21),
    "share_at_lemma": Clue(0.26, "the lemma usually receives other rolesets"),
    "share_of_roleset": Clue(0.39, "the roleset usually arrives at other lemmas"),
    "lead_in_construction": Clue(0.48, "the verb, built this way, usually receives another roleset"),
    "link": Clue(2.33, "the link between the predicates is weak"),
    "link_alone": Clue(3.83, "the link is not sure, and few other pairs have the lemma"),
    "cognate": Clue(1.52),
    "no_verb": Clue(-0.44, "the English predicate is no verb"),
    "phrasal": Clue(-0.89, "the English is a phrasal verb or an idiom"),
}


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
            probability, doubt = _weighed(_evidence(landing, self.counts, own))
            return Verdict(frame, landing, doubt if probability < self.threshold else None, probability)
        table = self.counts.chosen if self.name == "best-frame" else self.counts.possible
        seen = table[landing.french.lemma]
        return Verdict(frame, landing, _unless_predominant(landing.french.roleset, seen))


def _unless_predominant(roleset: str, seen: Counter[str]) -> str | None:
    """Rolesets that tie for first place are all predominant."""
    if not seen:
        return "the lemma was never counted"
    return "another roleset is more frequent for the lemma" if seen[roleset] < max(seen.values()) else None


def _evidence(landing: Landing, counts: SenseCounts, own: SenseCounts) -> dict[str, float]:
    """`own` is the pair's part of the counts. It is taken out, so that a frame never vouches for itself."""
    english, french, score = landing
    roleset, built = english.roleset, construction(french)
    at_lemma = counts.chosen[french.lemma] - own.chosen[french.lemma]
    alike = counts.by_construction[built] - own.by_construction[built]
    rival = max((count for name, count in alike.items() if name != roleset), default=0)
    votes = at_lemma[roleset]
    return {
        "votes": log(votes + 1),
        "share_at_lemma": _log_ratio(votes, at_lemma.total()),
        "share_of_roleset": _log_ratio(votes, counts.by_roleset[roleset] - own.by_roleset[roleset]),
        "lead_in_construction": _log_ratio(alike[roleset], rival),
        "link": score - 1,
        "link_alone": (score - 1) / (1 + log(at_lemma.total() + 1)),
        "cognate": _likeness(french.lemma, lemma_of(roleset)),
        "no_verb": english.word.upos not in ("VERB", "AUX") and is_verbal(french.frame, french.tree.words),
        "phrasal": "_" in roleset,
    }


def _weighed(clues: Mapping[str, float]) -> tuple[float, str]:
    """The probability that the frame is right, and what speaks most against it."""
    pulls = [(clue.weight * clues[name], clue.doubt) for name, clue in CLUES.items()]
    probability = 1 / (1 + exp(-BIAS - sum(pull for pull, _ in pulls)))
    least, doubt = min((pull, doubt) for pull, doubt in pulls if doubt)
    return probability, doubt if least < 0 else "too little speaks for it"


def _log_ratio(one: int, other: int) -> float:
    """Zero when nothing was counted, so that the other clues decide."""
    return log((one + 0.5) / (other + 0.5))


def _likeness(french: str, english: str) -> float:
    """From 0, for words that share half their letters or less, to 1."""
    letters = unicodedata.normalize("NFD", french)
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return max(2 * SequenceMatcher(None, unaccented, english).ratio() - 1, 0.0)
