"""Reads a projected corpus as training sentences, which know what projection leaves unsaid."""

from collections import Counter
from pathlib import Path

from rolecast.corpora.gold import GoldFrame, GoldSentence, GoldWord
from rolecast.corpora.parallelism.landings import landings
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_core.spans import SpanFrame
from rolecast_core.tree import Tree
from rolecast_formats.bilingual import SentencePair, Side, read_bilingual

_ARGUMENT_RELATIONS = ("nsubj", "csubj", "obj", "iobj", "obl", "xcomp", "ccomp", "advcl", "advmod")


def read_projected(path: Path) -> tuple[list[GoldSentence], Counter[tuple[str, str]]]:
    """Its sentences, and how often the links alone bring each roleset to each lemma.

    The check's rolesets come from the lexicon, and would only confirm it.
    """
    sentences, senses = [], Counter[tuple[str, str]]()
    for pair in read_bilingual(path):
        if pair.french is None:
            raise BadInput(f"{path}: the document {pair.id} has no French side. Label it with --lang fr.")
        if pair.french.frames:
            sentences.append(gold_sentence(pair.french, _is_partial(pair)))
        senses.update({(each.lemma, each.roleset): each.score for each in landings(pair)})
    return sentences, senses


def _is_partial(pair: SentencePair) -> bool:
    """Without the French labeller, nothing puts back an argument that the translation lost."""
    return pair.min_confidence > 0 or not (pair.checked or pair.method == "direct")


def gold_sentence(side: Side, is_partial: bool) -> GoldSentence:
    """The parser's tags and tree are left out: it must not learn from its own output."""
    tree, frames = Tree(side.words), side.span_frames
    verbs = {at for at, word in enumerate(side.words) if word.upos == "VERB" or tree.relation(at) == "cop"}
    # Only corpora that were labelled for them teach which nouns are predicates.
    frames = tuple(
        each
        for each in frames
        if each.evoker.light_verb is not None or side.words[each.evoker.predicate].upos in ("VERB", "AUX")
    )
    explained = {frame.evoker.predicate for frame in frames} | {frame.evoker.light_verb for frame in frames}
    explained |= {each.head for frame in frames for each in frame.arguments if each.role == "ARGM-MOD"}
    return GoldSentence(
        "fr",
        side.text,
        tuple(GoldWord(word.form, word.norm, word.start, word.end, word.lemma) for word in side.words),
        tuple(_gold_frame(frame, tree, is_partial) for frame in frames),
        # A filter may have dropped their frames, so their silence is no evidence.
        unknown=frozenset(verbs - explained),
        labels_nouns=False,
    )


def _gold_frame(frame: SpanFrame, tree: Tree, is_partial: bool) -> GoldFrame:
    evoker = frame.evoker
    arguments = [
        (each.role, each.start, each.end) for each in frame.arguments if not each.role.startswith("R-")
    ]
    if evoker.light_verb is not None:
        arguments.append((LIGHT_VERB, evoker.light_verb, evoker.light_verb + 1))
    verb = evoker.predicate if evoker.light_verb is None else evoker.light_verb
    clause = tree.words[verb].head - 1 if tree.relation(verb) == "cop" else verb
    labelled = {evoker.predicate, *(at for _, start, end in arguments for at in range(start, end))}
    phrases = (tree.subtree(child) for child in tree.children(clause, *_ARGUMENT_RELATIONS))
    bare = (at for phrase in phrases if is_partial and labelled.isdisjoint(phrase) for at in phrase)
    return GoldFrame(evoker.predicate, evoker.roleset, tuple(arguments), unknown=frozenset(bare))
