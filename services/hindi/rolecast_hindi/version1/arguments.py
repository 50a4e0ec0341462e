"""The rules that find predicates and their arguments in a tree."""

from collections.abc import Iterator
from typing import NamedTuple

from rolecast_hindi.normal_forms import COPULAS, NEGATION
from rolecast_hindi.version1.copulas import ATTRIBUTE
from rolecast_hindi.version1.repairs import WHEN
from rolecast_hindi.version1.syntax import Parsed

_PHRASES = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "advmod", "xcomp", "vocative", ATTRIBUTE})
_FUNCTION_TAGS = frozenset({"PUNCT", "PART", "AUX", "CCONJ", "SCONJ", "INTJ"})
_CONJUNCTIVE = frozenset({"kar", "ke", "ki", "karke"})
_CORRELATIVE = frozenset(
    {"agar", "yadi", "toh", "jab", "jabki", "halanki", "if", "unless", "although", "though"}
)


class Finding(NamedTuple):
    """A word that a rule picked."""

    position: int
    rule: str
    reason: str
    """A sentence without its subject, which is the word or its phrase."""


def find_predicates(sentence: Parsed) -> Iterator[Finding]:
    tree = sentence.tree
    for position, word in enumerate(tree.words):
        if word.upos != "VERB" or tree.relation(position) in ("aux", "compound", "case", "mark"):
            continue
        if tree.relation(position) == "amod" and not tree.children(position, "obj", "obl", "case", "mark"):
            continue
        if hosts := [child for child in tree.children(position) if _is_host(sentence, child)]:
            whole = f"{tree.words[hosts[-1]].norm} {word.lemma}"
            yield Finding(position, "complex-predicate", f"is the light verb of “{whole}”.")
        elif word.lemma in COPULAS and tree.children(position, ATTRIBUTE):
            yield Finding(position, "copula", "is the copula of its clause.")
        else:
            yield Finding(position, "main-verb", "is the main verb of its clause.")


def find_arguments(sentence: Parsed, verb: int) -> Iterator[Finding]:
    """As published: the verb's children, less function words and punctuation."""
    tree = sentence.tree
    for child in tree.children(verb):
        word, relation = tree.words[child], tree.relation(child)
        is_tag_question = word.norm == "na" and child > verb
        if NEGATION in sentence.forms[child].senses and relation == "advmod" and not is_tag_question:
            yield Finding(child, "negation", "negates the verb.")
        elif word.upos in _FUNCTION_TAGS or not word.norm or word.norm == "please":
            continue
        elif _is_host(sentence, child):
            yield Finding(child, "complex-predicate", "makes one predicate with the light verb.")
        elif relation in ("ccomp", "csubj") or (relation == "xcomp" and word.upos == "VERB"):
            yield Finding(child, "complement-clause", "is a clause that completes the verb.")
        elif relation == "advcl" and _gives_circumstance(sentence, child):
            yield Finding(child, "adverbial-clause", "is a clause that gives a cause, a purpose or a time.")
        elif relation in _PHRASES:
            yield Finding(child, "child-of-verb", "is a child of the verb, and not a function word.")


def find_shared_subject(sentence: Parsed, verb: int) -> Finding | None:
    """The subject of "khana khaya aur so gaya", or of "khana khake so gaya", is that of both verbs."""
    tree, owner = sentence.tree, verb
    while not tree.children(owner, "nsubj", "csubj"):
        parent = tree.parent(owner)
        if parent is None or tree.words[parent].upos != "VERB" or not _shares(sentence, owner, parent):
            return None
        owner = parent
    subjects = tree.children(owner, "nsubj") if owner != verb else []
    reason = f"is the subject of “{tree.words[owner].form}”, and this verb has none of its own."
    return Finding(subjects[-1], "shared-subject", reason) if subjects else None


def may_share_as_patient(sentence: Parsed, verb: int, subject: int) -> bool:
    """Not in "maine message kiya par reply nahi aaya": the first subject acts, and "reply" is the second."""
    tree = sentence.tree
    is_marked = "ergative" in sentence.forms[subject].senses or tree.children(subject, "case")
    nouns = (child for child in tree.children(verb) if tree.words[child].upos == "NOUN")
    return not is_marked and not any(_is_host(sentence, noun) for noun in nouns)


def _shares(sentence: Parsed, verb: int, parent: int) -> bool:
    tree = sentence.tree
    if tree.relation(verb) == "advcl":
        helpers = {tree.words[child].norm for child in tree.children(verb, "aux", "mark") if child > verb}
        form = sentence.forms[verb].inflection
        return form == "conjunctive" or (form == "stem" and bool(helpers) and helpers <= _CONJUNCTIVE)
    if tree.relation(verb) != "conj" or _person(sentence, verb) != _person(sentence, parent):
        return False
    # What is merely described, as in "khana accha tha aur kha liya", seldom acts next.
    return sentence.forms[parent].lemma != "hona" or sentence.forms[verb].lemma == "hona"


def _person(sentence: Parsed, verb: int) -> str:
    """The two endings that name their own subject: an order, and "I" in the present or the future."""
    for at in (verb, *sentence.tree.children(verb, "aux")):
        form = sentence.forms[at]
        if form.inflection == "wish" and form.lemma != "chahna":
            return "you"
        if form.norm == "hoon" or (form.inflection == "future" and form.norm.endswith(("unga", "ungi"))):
            return "I"
    return ""


def _is_host(sentence: Parsed, position: int) -> bool:
    """The noun or adjective of a complex predicate. Treebanks mark it as one of two relations."""
    word = sentence.tree.words[position]
    return word.deprel == "compound:lvc" or (word.deprel == "compound" and word.upos in ("NOUN", "ADJ"))


def _gives_circumstance(sentence: Parsed, clause: int) -> bool:
    """Conditions, correlative clauses and conjunctive participles ("dekh kar") fill no role."""
    tree = sentence.tree
    small_words = {tree.words[child].norm for child in tree.children(clause, "mark", "advmod")}
    is_marked = tree.children(clause, "mark", "case") or sentence.forms[clause].inflection == "oblique"
    return bool(is_marked or small_words & WHEN) and small_words.isdisjoint(_CORRELATIVE)


def span_of(sentence: Parsed, head: int) -> range:
    """The unbroken run of its subtree around the head, less outer punctuation and noise."""
    below = sentence.tree.subtree(head)
    start, end = head, head + 1
    while start - 1 in below:
        start -= 1
    while end in below:
        end += 1
    trimmed = sentence.tree.without_outer_punctuation(range(start, end))
    return trimmed if head in trimmed else range(head, head + 1)
