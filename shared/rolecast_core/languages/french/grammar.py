"""What the repairs need to know about French."""

from collections.abc import Sequence

from rolecast_core.languages.description import Grammar
from rolecast_core.languages.french.modifiers import modifier_role
from rolecast_core.tree import Tree
from rolecast_core.word_sets import word_set

_MODALS = word_set("pouvoir devoir")
_NEGATORS = word_set("pas jamais plus point guère nullement")
_NEGATORS_WITHOUT_NE = word_set("pas jamais")
_NEGATIVE_WORDS = word_set("rien personne aucun ni nul")
_NEGATED_BY_NE_ALONE = word_set("pouvoir savoir oser cesser")
_CONTRASTING = word_set("ou et mais")
_FIXED_ROLESETS = {"être": "be.01", "avoir": "have.03", "falloir": "need.01", "vouloir": "want.01"}


def _is_modal(tree: Tree, verb: int) -> bool:
    """Future "aller" is one, but not that of "il est allé dormir"."""
    word = tree.words[verb]
    is_future = word.lemma == "aller" and ("Tense=Pres" in word.feats or "Tense=Imp" in word.feats)
    return word.lemma in _MODALS or (is_future and "Mood=Imp" not in word.feats)


def _is_semi_auxiliary(tree: Tree, verb: int) -> bool:
    markers = (marker for each in tree.children(verb, "xcomp") for marker in tree.children(each, "mark"))
    is_recent_past = tree.words[verb].lemma == "venir" and any(tree.words[at].lemma == "de" for at in markers)
    return is_recent_past or _is_modal(tree, verb)


def _negator(tree: Tree, dependents: Sequence[int]) -> int | None:
    """It is "pas", or the "ne" of "ne… rien". The "ne" of "ne… que" denies nothing."""
    lemmas = {at: tree.words[at].lemma for at in dependents if not tree.children(at, "case", "det", "fixed")}
    ne = next((at for at, lemma in lemmas.items() if lemma == "ne"), None)
    negators = _NEGATORS_WITHOUT_NE if ne is None else _NEGATORS
    negator = next((at for at, lemma in lemmas.items() if lemma in negators), None)
    if negator is not None or ne is None:
        return negator
    nearby = {tree.words[at].lemma for each in dependents for at in (each, *tree.children(each, "det", "cc"))}
    verb = tree.parent(ne)
    stands_alone = verb is not None and tree.words[verb].lemma in _NEGATED_BY_NE_ALONE
    return ne if stands_alone or nearby & _NEGATIVE_WORDS else None


def _is_expletive(tree: Tree, position: int) -> bool:
    """Treebanks also call the "-t-il" of a question expletive, though it may be the only subject."""
    word, parent = tree.words[position], tree.parent(position)
    if parent is not None and word.norm.lower().rpartition("-")[2] == "il":
        return tree.words[parent].lemma == "falloir" or (word.deprel == "expl:subj" and "-" not in word.norm)
    return word.deprel in ("expl:pv", "expl:pass") and _is_reflexive(tree, position)


def _is_reflexive(tree: Tree, clitic: int) -> bool:
    """The parser takes the "m'" of "vous m'obéissez" for one too, but it is not the subject's person."""
    parent, lemma = tree.parent(clitic), tree.words[clitic].lemma
    subjects = tree.children(parent, "nsubj") if parent is not None else []
    return lemma == "soi" or any(tree.words[at].lemma == lemma for at in subjects)


def _is_pronominal(tree: Tree, verb: int) -> bool:
    clitics = tree.children(verb, "expl", "obj", "iobj")
    return any(tree.words[at].deprel == "expl:pv" or _is_reflexive(tree, at) for at in clitics)


def _fixed_roleset(tree: Tree, verb: int) -> str | None:
    word = tree.words[verb]
    if word.deprel == "aux:caus":
        return "make.02"
    if word.lemma == "avoir" and any(tree.words[at].lemma == "y" for at in tree.children(verb)):
        return "be.02"
    return _FIXED_ROLESETS.get(word.lemma)


def _answered(tree: Tree, answer: int) -> range:
    """Nothing in "favorable ou non à la loi", nor in "non à Paris mais à Lyon"."""
    words, head = tree.words, tree.parent(answer + 1)
    lemmas = [word.lemma for word in words]
    is_contrast = "mais" in lemmas[answer : answer + 8] or (answer and lemmas[answer - 1] in _CONTRASTING)
    if lemmas[answer + 1] != "à" or head is None or head <= answer or is_contrast:
        return range(0)
    inside = {at for at in tree.subtree(head) if words[at].upos != "PUNCT" and words[at].norm}
    end = head + 1
    while end in inside and lemmas[end] not in ("oui", "non"):
        end += 1
    return range(answer + 1, end - (words[end - 1].upos == "CCONJ"))


GRAMMAR = Grammar(
    copula="être",
    light_verbs=word_set("faire avoir prendre donner mettre rendre porter tenir poser jouer"),
    is_semi_auxiliary=_is_semi_auxiliary,
    is_modal=_is_modal,
    negator=_negator,
    weak_negators=word_set("ne"),
    sides={"pour": "support.01", "oui": "support.01", "contre": "oppose.01", "non": "oppose.01"},
    answered=_answered,
    is_expletive=_is_expletive,
    is_pronominal=_is_pronominal,
    fixed_roleset=_fixed_roleset,
    modifier_role=modifier_role,
)
