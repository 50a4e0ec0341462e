"""How often each roleset arrives at each French lemma. Memory grows with the vocabulary, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from rolecast.corpora.parallelism.landings import Landing, landings
from rolecast_core.rolesets import lemma_of, rolesets
from rolecast_core.tree import Tree
from rolecast_formats.bilingual import SentencePair, Side

Construction = tuple[str, ...]
"""A lemma, then what it is built with: `("agir", "de", "reflexive")`."""


class SenseCounts:
    def __init__(self, pairs: Iterable[SentencePair] = ()) -> None:
        self.pairs = 0
        self.chosen: dict[str, Counter[str]] = {}
        """By lemma, the rolesets that the English labeller chose."""
        self.possible: dict[str, Counter[str]] = {}
        """By lemma, every roleset that the English lemmas could have evoked."""
        self.by_construction: dict[Construction, Counter[str]] = {}
        self.by_roleset: Counter[str] = Counter()
        for pair in pairs:
            self.add(pair)

    def add(self, pair: SentencePair) -> None:
        if pair.french is None or pair.english is None:
            return
        self.pairs += 1
        tree = Tree(pair.french.words)
        for landing in landings(pair):
            self.chosen.setdefault(landing.lemma, Counter())[landing.roleset] += 1
            self.possible.setdefault(landing.lemma, Counter()).update(_evocable(landing, pair.english))
            self.by_construction.setdefault(construction(landing, tree), Counter())[landing.roleset] += 1
            self.by_roleset[landing.roleset] += 1


def construction(landing: Landing, tree: Tree) -> Construction:
    """What tells "il s'agit de" from "il agit", and "tenir à" from "tenir"."""
    verb = landing.position
    if landing.light_verb is not None:
        return landing.lemma, tree.words[landing.light_verb].lemma
    marks = {tree.relation(child) for child in tree.children(verb, "obj", "ccomp", "xcomp")}
    for child in tree.children(verb, "obl:arg"):
        marks.update(tree.words[marker].lemma for marker in tree.children(child, "case"))
    for child in tree.children(verb, "expl"):
        marks.add("reflexive" if tree.words[child].deprel in ("expl:pv", "expl:pass") else "expletive")
    return landing.lemma, *sorted(marks)


def _evocable(landing: Landing, english: Side) -> set[str]:
    """A phrasal verb is a lemma of its own: "give" cannot evoke give_up.07."""
    evoked = _by_alias()[english.words[landing.english.evoker.predicate].lemma.lower()]
    if landing.roleset not in evoked:
        evoked = _by_alias()[lemma_of(landing.roleset)]
    return {landing.roleset, *evoked}


@cache
def _by_alias() -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for roleset in rolesets().values():
        for alias in roleset.aliases:
            found[alias].append(roleset.id)
    return found
