"""Our filter's judgement of one occurrence: a logistic regression. It never asks the French labeller."""

import unicodedata
from collections.abc import Mapping
from difflib import SequenceMatcher
from math import exp, log
from typing import NamedTuple

from rolecast.corpora.parallelism.landings import Landing
from rolecast.corpora.parallelism.sense_counts import SenseCounts, construction
from rolecast_core.rolesets import lemma_of
from rolecast_core.spans import is_verbal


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


def evidence(landing: Landing, counts: SenseCounts, own: SenseCounts) -> dict[str, float]:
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


def probability(clues: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-BIAS - sum(CLUES[name].weight * value for name, value in clues.items())))


def chief_doubt(clues: Mapping[str, float]) -> str:
    against = ((clue.weight * clues[name], clue.doubt) for name, clue in CLUES.items() if clue.doubt)
    pull, doubt = min(against)
    return doubt if pull < 0 else "too little speaks for it"


def _log_ratio(one: int, other: int) -> float:
    """Zero when nothing was counted, so that the other clues decide."""
    return log((one + 0.5) / (other + 0.5))


def _likeness(french: str, english: str) -> float:
    """From 0, for words that share half their letters or less, to 1."""
    letters = unicodedata.normalize("NFD", french)
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return max(2 * SequenceMatcher(None, unaccented, english).ratio() - 1, 0.0)
