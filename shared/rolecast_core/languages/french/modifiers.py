"""French adverbs, conjunctions and prepositions that show their phrase's role."""

from rolecast_core.tree import Tree
from rolecast_core.word_sets import lemma_table, word_set


def _by_word(**roles: str) -> dict[str, str]:
    return {word: f"ARGM-{role}" for word, role in lemma_table(**roles).items()}


_ADVERBS = _by_word(
    TMP="toujours souvent déjà encore maintenant aujourd'hui hier demain bientôt parfois longtemps tard tôt"
    " désormais ensuite enfin récemment actuellement quand immédiatement autrefois auparavant",
    LOC="ici partout où là-bas dehors",
    MNR="bien mal mieux vite comment ensemble",
    EXT="beaucoup trop peu tellement énormément davantage tant autant",
    CAU="pourquoi",
    DIS="mais donc alors cependant pourtant toutefois néanmoins franchement",
    ADV="aussi également même vraiment peut-être plutôt seulement surtout notamment probablement sûrement",
)
_OF_DEGREE = {word for word, role in _ADVERBS.items() if role in ("ARGM-EXT", "ARGM-MNR")}
_CONJUNCTIONS = _by_word(
    TMP="quand lorsque avant après depuis dès pendant",
    CAU="parce puisque car",
    PRP="pour afin",
    ADV="si alors tandis bien même quoique",
    MNR="en sans",
)
_PREPOSITIONS = _by_word(
    TMP="avant après depuis dès pendant durant lors",
    CAU="grâce",
    ADV="selon malgré",
    LOC="chez dans",
    MNR="sans",
)
_TIMES = word_set(
    "an année mois semaine jour journée heure minute matin soir nuit fois moment temps siècle début époque"
    " été hiver printemps automne week-end lundi mardi mercredi jeudi vendredi samedi dimanche janvier"
    " février mars avril mai juin juillet août septembre octobre novembre décembre"
)


def modifier_role(tree: Tree, head: int) -> str | None:
    word, relation, parent = tree.words[head], tree.relation(head), tree.parent(head)
    marker = next((tree.words[at].lemma for at in tree.children(head, "case", "mark")), "")
    if relation == "advcl":
        return _CONJUNCTIONS.get(marker)
    if relation == "cc":
        # Between two clauses, "mais" belongs to neither.
        return None if parent is None or tree.relation(parent) == "conj" else _ADVERBS.get(word.lemma)
    if relation == "advmod":
        # In "il est trop lent", the adverb is part of the complement.
        is_degree = parent is not None and tree.words[parent].upos != "VERB" and word.lemma in _OF_DEGREE
        return None if marker or is_degree or tree.children(head, "fixed") else _ADVERBS.get(word.lemma)
    if word.deprel != "obl:mod":
        return None
    is_year = word.upos == "NUM" and len(word.norm) == 4
    return "ARGM-TMP" if is_year or word.lemma in _TIMES else _PREPOSITIONS.get(marker)
