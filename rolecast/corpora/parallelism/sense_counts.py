"""How often each roleset arrives at each French lemma. Memory grows with the vocabulary, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from rolecast.corpora.parallelism.landings import Occurrence, landings
from rolecast_core.rolesets import lemma_of, rolesets
from rolecast_formats.bilingual import SentencePair


class SenseCounts:
    def __init__(self, pairs: Iterable[SentencePair] = ()) -> None:
        self.pairs = 0
        self.chosen: dict[str, Counter[str]] = defaultdict(Counter)
        """By lemma, the rolesets that the English labeller chose."""
        self.possible: dict[str, Counter[str]] = defaultdict(Counter)
        """By lemma, every roleset that the English lemmas could have evoked."""
        self.by_construction: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self.by_roleset: Counter[str] = Counter()
        for pair in pairs:
            self.pairs += 1
            for english, french, _ in landings(pair):
                self.chosen[french.lemma][english.roleset] += 1
                self.possible[french.lemma].update(_evocable(english))
                self.by_construction[construction(french)][english.roleset] += 1
                self.by_roleset[english.roleset] += 1


def construction(french: Occurrence) -> tuple[str, ...]:
    """What tells "il s'agit de" from "il agit", and "tenir à" from "tenir": `("agir", "de", "reflexive")`."""
    tree, verb = french.tree, french.verb
    if french.frame.evoker.light_verb is not None:
        return french.lemma, tree.words[verb].lemma
    marks = {tree.relation(child) for child in tree.children(verb, "obj", "ccomp", "xcomp")}
    for child in tree.children(verb, "obl:arg"):
        marks.update(tree.words[marker].lemma for marker in tree.children(child, "case"))
    for child in tree.children(verb, "expl"):
        marks.add("reflexive" if tree.words[child].deprel in ("expl:pv", "expl:pass") else "expletive")
    return french.lemma, *sorted(marks)


def _evocable(english: Occurrence) -> set[str]:
    """A phrasal verb is a lemma of its own: "give" cannot evoke give_up.07."""
    evoked = _by_alias()[english.lemma]
    if english.roleset not in evoked:
        evoked = _by_alias()[lemma_of(english.roleset)]
    return {english.roleset, *evoked}


@cache
def _by_alias() -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for roleset in rolesets().values():
        for alias in roleset.aliases:
            found[alias].append(roleset.id)
    return found
