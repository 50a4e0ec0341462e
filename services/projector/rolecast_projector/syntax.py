"""Reads verbs and their clauses off a Universal Dependencies tree."""

from collections.abc import Sequence

from rolecast_core.document import Lang, Word
from rolecast_core.errors import BadInput
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import TargetLanguage
from rolecast_core.tree import Tree

_DEPENDENTS = (
    "nsubj", "csubj", "obj", "iobj", "obl", "ccomp", "xcomp", "advcl", "advmod", "expl", "dislocated", "cc",
    "discourse", "vocative", "parataxis",
)  # fmt: skip


class GrammarTree(Tree):
    """With what its language's grammar says of its words."""

    def __init__(self, words: Sequence[Word], lang: Lang) -> None:
        super().__init__(words)
        language = LANGUAGES[lang]
        if not isinstance(language, TargetLanguage):
            raise BadInput(f"Roles cannot be projected onto {language.name}.")
        self.grammar = language.grammar


def is_verb(tree: Tree, position: int) -> bool:
    return tree.words[position].upos in ("VERB", "AUX")


def is_relative_pronoun(tree: Tree, position: int) -> bool:
    return "PronType=Rel" in tree.words[position].feats


def is_causative(tree: Tree, position: int) -> bool:
    """The treebanks make the "faire" of "faire payer" an auxiliary, but it has a frame of its own."""
    return tree.words[position].deprel == "aux:caus"


def verb_of(tree: Tree, clause: int) -> int:
    """A clause's head, or its copula where it has one."""
    return next(iter(tree.children(clause, "cop")), clause)


def clause_head(tree: Tree, verb: int) -> int:
    """A copula's arguments hang from its complement."""
    parent = tree.parent(verb)
    return parent if parent is not None and tree.relation(verb) in ("cop", "aux") else verb


def helped_verb(tree: GrammarTree, position: int) -> int | None:
    """The verb that an auxiliary or a modal serves: "a menti", "doit partir", "a été ministre"."""
    parent = tree.parent(position)
    if tree.relation(position) == "aux" and not is_causative(tree, position) and parent is not None:
        return verb_of(tree, parent)
    infinitives = tree.children(position, "xcomp")
    if infinitives and tree.grammar.is_semi_auxiliary(tree, position):
        return verb_of(tree, infinitives[0])
    return None


def light_verb_of(tree: GrammarTree, noun: int) -> int | None:
    verb = tree.parent(noun)
    if verb is None or tree.words[noun].upos != "NOUN" or tree.relation(noun) not in ("obj", "obl", "xcomp"):
        return None
    return verb if tree.words[verb].lemma in tree.grammar.light_verbs else None


def bare_object(tree: GrammarTree, verb: int) -> int | None:
    """A light verb's noun, where no determiner makes it a thing: "avoir envie", "faire confiance"."""
    nouns = (at for at in tree.children(verb, "obj") if light_verb_of(tree, at) is not None)
    return next((at for at in nouns if not tree.children(at, "det", "nummod", "case")), None)


def is_passive(tree: Tree, clause: int) -> bool:
    """Also a participle that stands alone, as in "l'argent reçu"."""
    parent = tree.parent(clause)
    if parent is not None and tree.relation(clause) == "conj" and not _is_finite(tree, clause):
        # In "a vu et compris", the first conjunct has the auxiliary of both.
        clause = clause if tree.children(clause, "aux", "obj") or not tree.children(parent, "aux") else parent
    if tree.children(clause, "aux:pass", "expl:pass", "obl:agent"):
        return True
    feats = tree.words[clause].feats
    return "Tense=Past" in feats and "VerbForm=Part" in feats and not tree.children(clause, "aux", "obj")


def semi_auxiliaries(tree: GrammarTree, clause: int) -> list[int]:
    """The verbs above an infinitive that form one clause with it, nearest first: "va pouvoir partir"."""
    found = []
    while (parent := tree.parent(clause)) is not None:
        if tree.relation(clause) == "xcomp" and tree.grammar.is_semi_auxiliary(tree, parent):
            found.append(parent)
        elif tree.relation(clause) != "conj" or _is_finite(tree, clause):
            break
        clause = parent
    return found


def dependents(tree: GrammarTree, verb: int) -> list[int]:
    """The heads of the phrases in a verb's clause, with those that hang from its semi-auxiliaries."""
    clause = clause_head(tree, verb)
    lent = (at for head in semi_auxiliaries(tree, clause) for at in tree.children(head, *_DEPENDENTS))
    return [*tree.children(clause, *_DEPENDENTS), *(at for at in lent if tree.relation(at) != "xcomp")]


def subject_of(tree: GrammarTree, verb: int) -> int | None:
    """Wherever it stands: an antecedent, a controller, or the subject of an earlier conjunct."""
    clause = clause_head(tree, verb)
    while not (subjects := tree.children(clause, "nsubj", "csubj") or tree.children(clause, "expl:subj")):
        parent, relation = tree.parent(clause), tree.relation(clause)
        if parent is None or (_is_finite(tree, clause) and relation != "conj"):
            return None
        if relation == "acl" and "VerbForm=Part" in tree.words[clause].feats:
            return parent
        if relation == "xcomp" and (controller := _controlling_object(tree, parent)) is not None:
            return controller
        if relation not in ("xcomp", "advcl", "conj"):
            return None
        clause = parent
    if is_relative_pronoun(tree, subjects[0]):
        return antecedent_of(tree, clause)
    return None if tree.grammar.is_expletive(tree, subjects[0]) else subjects[0]


def antecedent_of(tree: Tree, clause: int) -> int | None:
    """The noun that a relative clause, a participle or an infinitive modifies."""
    while (parent := tree.parent(clause)) is not None and tree.relation(clause) in ("conj", "xcomp"):
        clause = parent
    return parent if tree.words[clause].deprel in ("acl", "acl:relcl", "advcl:cleft") else None


def _controlling_object(tree: GrammarTree, verb: int) -> int | None:
    """In "il nous demande de partir", it is not the subject who leaves."""
    if tree.grammar.is_semi_auxiliary(tree, verb):
        return None
    objects = tree.children(verb, "obj", "iobj", "obl:arg")
    return next((at for at in objects if at != bare_object(tree, verb)), None)


def _is_finite(tree: Tree, clause: int) -> bool:
    verbs = (clause, *tree.children(clause, "aux", "cop"))
    return any("VerbForm=Fin" in tree.words[at].feats for at in verbs)
