"""Mends trees that no grammar allows. The network chooses each arc without seeing the others."""

from collections.abc import Iterator, Sequence

from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.sentences import LEADING_ABBREVIATION
from rolecast_hindi.version1.copulas import Arc
from rolecast_hindi.version1.syntax import Parsed, Tagged, normalised

WHEN = frozenset({"when", "whenever"})

_NOUNS = ("NOUN", "PROPN")
_WALA = frozenset({"wala", "wali", "wale"})

_Repairs = Iterator[tuple[int, Arc]]
"""Each a word's position and its new arc."""


def repaired(tagged: Sequence[Tagged], lexicon: Lexicon) -> Parsed:
    sentence = normalised(tagged, lexicon)
    for rule in (
        _attach_abbreviations,
        _join_split_phrases,
        _attach_to_infinitives,
        _attach_participles,
        _attach_when,
        _negate_after_neither,
    ):
        if arcs := dict(rule(sentence)):
            words = [word._replace(arc=arcs.get(at, word.arc)) for at, word in enumerate(sentence.tagged)]
            sentence = Parsed(words, sentence.forms)
    return sentence


def _attach_abbreviations(sentence: Parsed) -> _Repairs:
    """An abbreviation such as "Rs." or "Smt." belongs to the number or the name that follows."""
    tree = sentence.tree
    for at, word in enumerate(tree.words[:-1]):
        if LEADING_ABBREVIATION.fullmatch(word.form) and tree.words[at + 1].upos in ("NUM", "PROPN"):
            following = _next_sibling(sentence, at)
            if following is not None and not tree.children(at):
                yield at, Arc(word.upos, following + 1, "compound")


def _join_split_phrases(sentence: Parsed) -> _Repairs:
    """A verb has one subject and one object, so "birthday" and "cake" side by side are one phrase."""
    tree = sentence.tree
    for first, word in enumerate(tree.words):
        if not word.head or word.deprel not in ("nsubj", "obj") or max(tree.subtree(first)) != first:
            continue
        second = _next_sibling(sentence, first)
        if second is None or tree.words[second].deprel != word.deprel:
            continue
        senses, other_senses = sentence.forms[first].senses, sentence.forms[second].senses
        # In "bhai train aayi", the first noun is more likely the one spoken to.
        is_apart = "person" in senses and "person" not in other_senses
        if "possessive" in senses and tree.words[second].upos in _NOUNS:
            yield first, Arc(word.upos, second + 1, "nmod")
        elif not is_apart and all(each.upos in _NOUNS for each in tree.words[first : second + 1]):
            yield first, Arc(word.upos, second + 1, "compound")


def _attach_to_infinitives(sentence: Parsed) -> _Repairs:
    """In "ye app use karna easy hai", the clause is the subject, so the noun is the clause's object."""
    tree = sentence.tree
    for noun, word in enumerate(tree.words):
        if word.deprel == "nsubj" and word.upos in _NOUNS and not tree.children(noun, "case"):
            verb = _next_sibling(sentence, noun)
            if verb is not None and tree.relation(verb) == "csubj" and not tree.children(verb, "obj"):
                yield noun, Arc(word.upos, verb + 1, "obj")


def _attach_participles(sentence: Parsed) -> _Repairs:
    """In "cricket dekhne wale log", the clause describes the noun that follows it."""
    tree = sentence.tree
    for verb, word in enumerate(tree.words):
        if word.deprel == "advcl" and tree.words[max(tree.subtree(verb))].norm in _WALA:
            noun = _next_sibling(sentence, verb)
            if noun is not None and tree.words[noun].upos in _NOUNS:
                yield verb, Arc(word.upos, noun + 1, "acl")


def _attach_when(sentence: Parsed) -> _Repairs:
    """Like "jab", "when" is the time of its own verb, and no mere subordinator."""
    tree = sentence.tree
    for at, word in enumerate(tree.words):
        head = tree.parent(at)
        if word.norm not in WHEN or head is None or head < at:
            continue
        if tree.relation(head) == "nsubj" and min(tree.subtree(head)) == at:
            head = tree.parent(head)
        if head is not None and tree.words[head].upos == "VERB":
            yield at, Arc("ADV", head + 1, "advmod")


def _negate_after_neither(sentence: Parsed) -> _Repairs:
    """In "na call kiya na message bheja", the second "na" follows a verb but is no tag question."""
    has_neither = False
    for at, word in enumerate(sentence.tree.words):
        if word.norm == "na" and word.head > at:
            if has_neither and word.deprel in ("discourse", "cc"):
                yield at, Arc("PART", word.head, "advmod")
            has_neither |= word.deprel == "advmod"


def _next_sibling(sentence: Parsed, position: int) -> int | None:
    """The one whose phrase starts where this word's ends. Hanging from it crosses no arc."""
    tree = sentence.tree
    parent = tree.parent(position)
    later = [] if parent is None else [child for child in tree.children(parent) if child > position]
    return later[0] if later and min(tree.subtree(later[0])) == max(tree.subtree(position)) + 1 else None
