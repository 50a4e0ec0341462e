"""Reads a projected corpus as training sentences, which know what projection leaves unsaid."""

from collections import Counter
from pathlib import Path

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast.corpora.parallelism.landings import landings
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_core.spans import RoleSpan, SpanFrame, is_verbal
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
        senses.update({(each.french.lemma, each.french.roleset): each.score for each in landings(pair)})
    return sentences, senses


def _is_partial(pair: SentencePair) -> bool:
    """Without the French labeller, nothing puts back an argument that the translation lost."""
    return pair.min_confidence > 0 or not (pair.checked or pair.method == "direct")


def gold_sentence(side: Side, is_partial: bool) -> GoldSentence:
    """The parser's tags and tree are left out: it must not learn from its own output."""
    tree = Tree(side.words)
    verbs = {at for at, word in enumerate(side.words) if word.upos == "VERB" or tree.relation(at) == "cop"}
    # Only corpora that were labelled for them teach which nouns are predicates.
    frames = [_as_taught(each) for each in side.span_frames if is_verbal(each, side.words)]
    explained = {at for frame in frames for at in frame.evoker.positions}
    explained |= {each.head for frame in frames for each in frame.arguments if each.role == "ARGM-MOD"}
    return GoldSentence(
        "fr",
        side.text,
        tuple(GoldWord(word.form, word.norm, word.start, word.end, word.lemma) for word in side.words),
        tuple(frames),
        # A filter may have dropped their frames, so their silence is no evidence.
        unknown=frozenset(verbs - explained),
        unknown_roles={each.evoker.predicate: _bare(each, tree) for each in frames if is_partial},
        nouns=None,
    )


def _as_taught(frame: SpanFrame) -> SpanFrame:
    """The heads tag a light verb as an argument, and no `R-` role."""
    arguments = [each for each in frame.arguments if not each.role.startswith("R-")]
    if (verb := frame.evoker.light_verb) is not None:
        arguments.append(RoleSpan(role=LIGHT_VERB, start=verb, end=verb + 1, head=verb))
    return SpanFrame(evoker=frame.evoker, arguments=tuple(arguments))


def _bare(frame: SpanFrame, tree: Tree) -> frozenset[int]:
    """The words of its clause's phrases that have no role."""
    verb = frame.evoker.positions[-1]
    clause = tree.words[verb].head - 1 if tree.relation(verb) == "cop" else verb
    labelled = {frame.evoker.predicate, *(at for each in frame.arguments for at in each.positions)}
    phrases = map(tree.subtree, tree.children(clause, *_ARGUMENT_RELATIONS))
    return frozenset(at for phrase in phrases if labelled.isdisjoint(phrase) for at in phrase)
