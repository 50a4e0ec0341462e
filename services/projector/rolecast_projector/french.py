"""What the repairs need to know about French."""

from rolecast_core.tree import Tree

LIGHT_VERBS = frozenset(
    {"faire", "avoir", "prendre", "donner", "mettre", "rendre", "porter", "tenir", "poser", "jouer"}
)
NEGATORS = frozenset({"pas", "jamais", "plus", "point", "guère", "nullement"})
_MODALS = frozenset({"pouvoir", "devoir"})


def is_verb(tree: Tree, position: int) -> bool:
    return tree.words[position].upos in ("VERB", "AUX")


def helped_verb(tree: Tree, position: int) -> int | None:
    """The verb that an auxiliary or a modal serves: "a menti", "doit partir", "a été ministre"."""
    word, parent = tree.words[position], tree.parent(position)
    if tree.relation(position) == "aux" and word.deprel != "aux:caus" and parent is not None:
        return next(iter(tree.children(parent, "cop")), parent)
    if word.lemma in _MODALS:
        return next(
            (next(iter(tree.children(child, "cop")), child) for child in tree.children(position, "xcomp")),
            None,
        )
    return None


def light_verb_of(tree: Tree, noun: int) -> int | None:
    verb = tree.parent(noun)
    if verb is None or tree.words[noun].upos != "NOUN" or tree.relation(noun) not in ("obj", "obl", "xcomp"):
        return None
    return verb if tree.words[verb].lemma in LIGHT_VERBS else None


def clause_head(tree: Tree, verb: int) -> int:
    """A copula's arguments hang from its complement."""
    parent = tree.parent(verb)
    return parent if parent is not None and tree.relation(verb) in ("cop", "aux") else verb


def is_dative_clitic(tree: Tree, position: int) -> bool:
    return tree.words[position].upos == "PRON" and tree.relation(position) in ("iobj", "expl")
