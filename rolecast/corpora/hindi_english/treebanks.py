"""Brings three treebanks to Pal and Sharma's scheme. A word's `feats` is its language."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rolecast.corpora.gold import GoldSentence, GoldWord, headless_frame
from rolecast.corpora.hindi_english.tweets import ROLES, Node, Tweet, UdTweet
from rolecast.corpora.treebanks import read_treebank
from rolecast_core.errors import BadInput
from rolecast_core.spans import SpanFrame
from rolecast_core.word_sets import word_set
from rolecast_hindi.devanagari import is_devanagari

_LONGEST = 32
_RENAMED = {"ARG4": "ARG2-GOL", "ARGM-GOL": "ARG2-GOL", "ARGM-COM": "ARGM-MNR", "ARGM-PRD": "ARGM-MNR"}
_MANNER = word_set("always again then why really just also still already now please even only maybe")
_UNLABELLED_CLAUSES = word_set("if when whenever unless although though while whether")
_BY_PREPOSITION = {"from": "ARG2-SOU"} | dict.fromkeys(("in", "at", "on"), "ARG2-LOC")
_PEOPLE = word_set("i you he she we they who people")


def read_conllu(path: Path) -> list[GoldSentence]:
    """Hindi in Devanagari or English, with roles where it has the columns of Universal Propositions."""
    if not (sentences := read_treebank(path, "en")):
        raise BadInput(f"{path} holds no sentences.")
    return [
        replace(
            each,
            lang="hi-en",
            words=tuple(map(_word, each.words)),
            frames=each.frames and tuple(filter(None, (_frame(frame, each.words) for frame in each.frames))),
        )
        for each in sentences
        if len(each.words) <= _LONGEST
    ]


def _word(word: GoldWord) -> GoldWord:
    is_symbol = word.upos in ("PUNCT", "SYM", "X") or word.form[0].isdigit()
    lang = "ne" if word.upos == "PROPN" else "hi" if is_devanagari(word.form) else "en"
    deprel = word.deprel if word.deprel == "acl:relcl" else str(word.deprel).partition(":")[0]
    return word._replace(feats="univ" if is_symbol else lang, deprel=deprel)


def _frame(frame: SpanFrame, words: tuple[GoldWord, ...]) -> SpanFrame | None:
    """Only main verbs and copulas have frames, and only the phrases of their own clause have roles."""
    verb = words[frame.evoker.predicate]
    if verb.upos != "VERB" and verb.deprel != "cop":
        return None
    clause = int(verb.head or 0) if verb.deprel == "cop" else frame.evoker.predicate + 1
    arguments = []
    for each in frame.arguments:
        tops = (at for at in each.positions if clause in (words[at].head, at + 1))
        head = max(tops, key=lambda at: (at + 1 == clause, words[at].upos != "PUNCT"), default=None)
        if head is not None:
            own = _role(each.role.removeprefix("R-"), words[head], words[each.start].form.lower(), verb)
            arguments += [(own, each.start, each.end)] * (own in ROLES)
    return headless_frame(frame.evoker.predicate, "", arguments)


def _role(role: str, head: GoldWord, first: str, verb: GoldWord) -> str:
    """Hindi PropBank has one set of numbered roles for all verbs, where English numbers each verb's own."""
    form, is_copula = head.form.lower(), verb.deprel == "cop"
    if head.deprel == "advcl" and first in _UNLABELLED_CLAUSES:
        return ""
    if role in ("ARGM-ADV", "ARGM-DIS", "ARGM-EXT", "ARGM-DIR") or (form in _MANNER and "M-" in role):
        is_manner = head.upos == "ADV" or form in _MANNER
        return "ARGM-DIS" if head.deprel == "vocative" else "ARGM-MNR" * is_manner
    if role == "ARG1" and head.deprel == "nsubj" and form in _PEOPLE and verb.lemma in ("go", "come"):
        return "ARG0"
    if role in ("ARG2", "ARG3"):
        is_attribute = is_copula or (head.deprel == "xcomp" and head.upos != "VERB")
        return _BY_PREPOSITION.get(first, "ARG2-ATTR" if is_attribute else "ARG2")
    return _RENAMED.get(role, role)


def code_mixed_sentence(ud: UdTweet, tweet: Tweet | None) -> GoldSentence:
    """A masked word stays one letter long. The roles come from the Paninian tree, where there is one."""
    words = []
    for at, typed, norm, lang, upos, head, deprel, _ in ud.words:
        # The treebank often calls obliques nmod, as UD once did.
        deprel = "obl" if deprel == "nmod" and ud.pos[head - 1] == "VERB" else deprel
        form, lang = typed if ud.deleted else norm, lang.replace("mixed", "en")
        words.append(GoldWord(form, "", at, at + 1, None, upos, lang, head, deprel))
    frames = tweet and tuple(headless_frame(word.position, "", _spans(verb)) for verb, word in tweet.verbs)
    return GoldSentence("hi-en", "", tuple(words), frames)


def _spans(verb: Node) -> Iterator[tuple[str, int, int]]:
    """Of each argument: the unbroken run of its subtree around the head, less outer punctuation."""
    for head in verb.children:
        below = [head]
        for node in below:
            below += [child for child in node.children if child not in below]
        nodes = {node.ud.position: node for node in below if node.ud and node is not verb}
        words = [at for at, node in nodes.items() if node.relation != "rsym"]
        run = [at for at in words if all(each in nodes for each in range(*sorted((at, words[0]))))]
        if head.role and run:
            yield head.role, min(run), max(run) + 1
