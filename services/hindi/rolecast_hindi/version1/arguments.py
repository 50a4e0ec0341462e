"""The rules that find predicates and their arguments in a tree."""

from collections.abc import Iterator
from typing import NamedTuple

from rolecast_core.word_sets import word_set
from rolecast_hindi.normal_forms import COPULAS, NEGATION
from rolecast_hindi.version1.copulas import ATTRIBUTE
from rolecast_hindi.version1.sentence import WHEN, Sentence, TaggedWord

_PHRASES = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "advmod", "xcomp", "vocative", ATTRIBUTE})
_FUNCTION_TAGS = frozenset({"PUNCT", "PART", "AUX", "CCONJ", "SCONJ", "INTJ"})
_CONJUNCTIVE = frozenset({"kar", "ke", "ki", "karke"})
_CORRELATIVE = word_set("agar yadi toh jab jabki halanki if unless although though")


class Finding(NamedTuple):
    """A word that a rule picked."""

    position: int
    rule: str
    reason: str
    """A sentence without its subject, which is the word or its phrase."""


def find_predicates(tree: Sentence) -> Iterator[Finding]:
    for position, word in enumerate(tree.words):
        if word.upos != "VERB" or tree.relation(position) in ("aux", "compound", "case", "mark"):
            continue
        if tree.relation(position) == "amod" and not tree.children(position, "obj", "obl", "case", "mark"):
            continue
        if hosts := list(filter(_is_host, tree.dependents(position))):
            whole = f"{hosts[-1].norm} {word.lemma}"
            yield Finding(position, "complex-predicate", f"is the light verb of “{whole}”.")
        elif word.lemma in COPULAS and tree.children(position, ATTRIBUTE):
            yield Finding(position, "copula", "is the copula of its clause.")
        else:
            yield Finding(position, "main-verb", "is the main verb of its clause.")


def find_arguments(tree: Sentence, verb: int) -> Iterator[Finding]:
    """As published: the verb's children, less function words and punctuation."""
    for child in tree.children(verb):
        word, relation = tree.words[child], tree.relation(child)
        is_tag_question = word.norm == "na" and child > verb
        if NEGATION in word.senses and relation == "advmod" and not is_tag_question:
            yield Finding(child, "negation", "negates the verb.")
        elif word.upos in _FUNCTION_TAGS or not word.norm or word.norm == "please":
            continue
        elif _is_host(word):
            yield Finding(child, "complex-predicate", "makes one predicate with the light verb.")
        elif relation in ("ccomp", "csubj") or (relation == "xcomp" and word.upos == "VERB"):
            yield Finding(child, "complement-clause", "is a clause that completes the verb.")
        elif relation == "advcl" and _gives_circumstance(tree, child):
            yield Finding(child, "adverbial-clause", "is a clause that gives a cause, a purpose or a time.")
        elif relation in _PHRASES:
            yield Finding(child, "child-of-verb", "is a child of the verb, and not a function word.")


def find_shared_subject(tree: Sentence, verb: int) -> Finding | None:
    """The subject of "khana khaya aur so gaya", or of "khana khake so gaya", is that of both verbs."""
    owner = verb
    while not tree.children(owner, "nsubj", "csubj"):
        parent = tree.parent(owner)
        if parent is None or tree.words[parent].upos != "VERB" or not _shares(tree, owner, parent):
            return None
        owner = parent
    subjects = tree.children(owner, "nsubj") if owner != verb else []
    reason = f"is the subject of “{tree.words[owner].form}”, and this verb has none of its own."
    return Finding(subjects[-1], "shared-subject", reason) if subjects else None


def may_share_as_patient(tree: Sentence, verb: int, subject: int) -> bool:
    """Not in "maine message kiya par reply nahi aaya": the first subject acts, and "reply" is the second."""
    is_marked = "ergative" in tree.words[subject].senses or tree.children(subject, "case")
    return not is_marked and not any(word.upos == "NOUN" and _is_host(word) for word in tree.dependents(verb))


def _shares(tree: Sentence, verb: int, parent: int) -> bool:
    if tree.relation(verb) == "advcl":
        helpers = {tree.words[child].norm for child in tree.children(verb, "aux", "mark") if child > verb}
        form = tree.words[verb].inflection
        return form == "conjunctive" or (form == "stem" and bool(helpers) and helpers <= _CONJUNCTIVE)
    if tree.relation(verb) != "conj" or _person(tree, verb) != _person(tree, parent):
        return False
    # What is merely described, as in "khana accha tha aur kha liya", seldom acts next.
    return tree.words[parent].lemma != "hona" or tree.words[verb].lemma == "hona"


def _person(tree: Sentence, verb: int) -> str:
    """The two endings that name their own subject: an order, and "I" in the present or the future."""
    for word in (tree.words[verb], *tree.dependents(verb, "aux")):
        if word.inflection == "wish" and word.lemma != "chahna":
            return "you"
        if word.norm == "hoon" or (word.inflection == "future" and word.norm.endswith(("unga", "ungi"))):
            return "I"
    return ""


def _is_host(word: TaggedWord) -> bool:
    """The noun or adjective of a complex predicate. Treebanks mark it as one of two relations."""
    return word.deprel == "compound:lvc" or (word.deprel == "compound" and word.upos in ("NOUN", "ADJ"))


def _gives_circumstance(tree: Sentence, clause: int) -> bool:
    """Conditions, correlative clauses and conjunctive participles ("dekh kar") fill no role."""
    small_words = {word.norm for word in tree.dependents(clause, "mark", "advmod")}
    is_marked = tree.children(clause, "mark", "case") or tree.words[clause].inflection == "oblique"
    return bool(is_marked or small_words & WHEN) and small_words.isdisjoint(_CORRELATIVE)


def span_of(tree: Sentence, head: int) -> range:
    """The unbroken run of its subtree around the head, less outer punctuation and noise."""
    below = tree.subtree(head)
    start, end = head, head + 1
    while start - 1 in below:
        start -= 1
    while end in below:
        end += 1
    trimmed = tree.without_outer_punctuation(range(start, end))
    return trimmed if head in trimmed else range(head, head + 1)
