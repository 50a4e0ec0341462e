"""What the repairs need to know about French."""

from rolecast_core.tree import Tree

LIGHT_VERBS = frozenset(
    {"faire", "avoir", "prendre", "donner", "mettre", "rendre", "porter", "tenir", "poser", "jouer"}
)
_NEGATORS = frozenset({"pas", "jamais", "plus", "point", "guère", "nullement"})
_MODALS = frozenset({"pouvoir", "devoir"})


def is_verb(tree: Tree, position: int) -> bool:
    return tree.words[position].upos in ("VERB", "AUX")


def verb_of(tree: Tree, clause: int) -> int:
    """A clause's head, or its copula where it has one."""
    return next(iter(tree.children(clause, "cop")), clause)


def helped_verb(tree: Tree, position: int) -> int | None:
    """The verb that an auxiliary or a modal serves: "a menti", "doit partir", "a été ministre"."""
    word, parent = tree.words[position], tree.parent(position)
    if tree.relation(position) == "aux" and word.deprel != "aux:caus" and parent is not None:
        return verb_of(tree, parent)
    infinitives = tree.children(position, "xcomp") if word.lemma in _MODALS else []
    return verb_of(tree, infinitives[0]) if infinitives else None


def light_verb_of(tree: Tree, noun: int) -> int | None:
    verb = tree.parent(noun)
    if verb is None or tree.words[noun].upos != "NOUN" or tree.relation(noun) not in ("obj", "obl", "xcomp"):
        return None
    return verb if tree.words[verb].lemma in LIGHT_VERBS else None


def clause_head(tree: Tree, verb: int) -> int:
    """A copula's arguments hang from its complement."""
    parent = tree.parent(verb)
    return parent if parent is not None and tree.relation(verb) in ("cop", "aux") else verb


def negator_of(tree: Tree, verb: int) -> int | None:
    """The "pas" of a verb, or of the modal before it."""
    clause = clause_head(tree, verb)
    governor = tree.parent(clause) if tree.relation(clause) == "xcomp" else None
    heads = [clause] if governor is None else [clause, governor]
    adverbs = (adverb for head in heads for adverb in tree.children(head, "advmod"))
    return next((adverb for adverb in adverbs if tree.words[adverb].lemma in _NEGATORS), None)


def is_expletive(tree: Tree, position: int) -> bool:
    """Treebanks also call the "-t-il" of a question expletive, though it may be the only subject."""
    word, parent = tree.words[position], tree.parent(position)
    if parent is not None and word.norm.lower().rpartition("-")[2] == "il":
        return tree.words[parent].lemma == "falloir" or (word.deprel == "expl:subj" and "-" not in word.norm)
    return word.deprel == "expl:pv"
