"""Mends trees that no grammar allows. The network chooses each arc without seeing the others."""

from collections.abc import Iterator

from rolecast_hindi.sentences import LEADING_ABBREVIATION
from rolecast_hindi.version1.sentence import WHEN, Sentence, TaggedWord

_NOUNS = ("NOUN", "PROPN")
_WALA = frozenset({"wala", "wali", "wale"})


def repaired(tree: Sentence) -> Sentence:
    for rule in (
        _attach_abbreviations,
        _join_split_phrases,
        _attach_to_infinitives,
        _attach_participles,
        _attach_when,
        _negate_after_neither,
    ):
        if moved := {word.id: word for word in rule(tree)}:
            tree = Sentence([moved.get(word.id, word) for word in tree.words])
    return tree


def _attach_abbreviations(tree: Sentence) -> Iterator[TaggedWord]:
    """An abbreviation such as "Rs." or "Smt." belongs to the number or the name that follows."""
    for at, word in enumerate(tree.words[:-1]):
        if LEADING_ABBREVIATION.fullmatch(word.form) and tree.words[at + 1].upos in ("NUM", "PROPN"):
            following = _next_sibling(tree, at)
            if following is not None and not tree.children(at):
                yield word.attached(following + 1, "compound")


def _join_split_phrases(tree: Sentence) -> Iterator[TaggedWord]:
    """A verb has one subject and one object, so "birthday" and "cake" side by side are one phrase."""
    for first, word in enumerate(tree.words):
        if not word.head or word.deprel not in ("nsubj", "obj") or max(tree.subtree(first)) != first:
            continue
        second = _next_sibling(tree, first)
        if second is None or tree.words[second].deprel != word.deprel:
            continue
        # In "bhai train aayi", the first noun is more likely the one spoken to.
        is_apart = "person" in word.senses and "person" not in tree.words[second].senses
        if "possessive" in word.senses and tree.words[second].upos in _NOUNS:
            yield word.attached(second + 1, "nmod")
        elif not is_apart and all(each.upos in _NOUNS for each in tree.words[first : second + 1]):
            yield word.attached(second + 1, "compound")


def _attach_to_infinitives(tree: Sentence) -> Iterator[TaggedWord]:
    """In "ye app use karna easy hai", the clause is the subject, so the noun is the clause's object."""
    for noun, word in enumerate(tree.words):
        if word.deprel == "nsubj" and word.upos in _NOUNS and not tree.children(noun, "case"):
            verb = _next_sibling(tree, noun)
            if verb is not None and tree.relation(verb) == "csubj" and not tree.children(verb, "obj"):
                yield word.attached(verb + 1, "obj")


def _attach_participles(tree: Sentence) -> Iterator[TaggedWord]:
    """In "cricket dekhne wale log", the clause describes the noun that follows it."""
    for verb, word in enumerate(tree.words):
        if word.deprel == "advcl" and tree.words[max(tree.subtree(verb))].norm in _WALA:
            noun = _next_sibling(tree, verb)
            if noun is not None and tree.words[noun].upos in _NOUNS:
                yield word.attached(noun + 1, "acl")


def _attach_when(tree: Sentence) -> Iterator[TaggedWord]:
    """Like "jab", "when" is the time of its own verb, and no mere subordinator."""
    for at, word in enumerate(tree.words):
        head = tree.parent(at)
        if word.norm not in WHEN or head is None or head < at:
            continue
        if tree.relation(head) == "nsubj" and min(tree.subtree(head)) == at:
            head = tree.parent(head)
        if head is not None and tree.words[head].upos == "VERB":
            yield word.attached(head + 1, "advmod", "ADV")


def _negate_after_neither(tree: Sentence) -> Iterator[TaggedWord]:
    """In "na call kiya na message bheja", the second "na" follows a verb but is no tag question."""
    has_neither = False
    for at, word in enumerate(tree.words):
        if word.norm == "na" and word.head > at:
            if has_neither and word.deprel in ("discourse", "cc"):
                yield word.attached(word.head, "advmod", "PART")
            has_neither |= word.deprel == "advmod"


def _next_sibling(tree: Sentence, position: int) -> int | None:
    """The one whose phrase starts where this word's ends. Hanging from it crosses no arc."""
    parent = tree.parent(position)
    later = [] if parent is None else [child for child in tree.children(parent) if child > position]
    return later[0] if later and min(tree.subtree(later[0])) == max(tree.subtree(position)) + 1 else None
