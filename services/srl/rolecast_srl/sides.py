"""Frames on the words that take a side, as in "non à la réforme" and "je suis contre la réforme".

They are too few in any corpus for the labeller to learn, and their shape is fixed.
"""

from collections.abc import Iterator, Sequence

from rolecast_core.languages.description import Grammar
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree

_CONFIDENCE = 0.8


def side_frames(frames: Sequence[SpanFrame], tree: Tree, grammar: Grammar) -> Iterator[SpanFrame]:
    framed = {frame.evoker.predicate for frame in frames}
    for at, word in enumerate(tree.words[:-1]):
        if not (roleset := grammar.sides.get(word.norm.lower())) or at in framed:
            continue
        arguments = []
        if word.upos == "ADP":
            arguments = _after_a_copula(at, tree, frames, opposes=roleset == "oppose.01")
        elif phrase := grammar.answered(tree, at):
            start, end, head = phrase.start, phrase.stop, tree.words[phrase.start].head - 1
            arguments = [RoleSpan(role="ARG1", start=start, end=end, head=head, confidence=_CONFIDENCE)]
        if arguments:
            evoker = Evoker(predicate=at, roleset=roleset, confidence=_CONFIDENCE)
            yield SpanFrame(evoker=evoker, arguments=tuple(sorted(arguments, key=lambda each: each.start)))


def _after_a_copula(at: int, tree: Tree, frames: Sequence[SpanFrame], *, opposes: bool) -> list[RoleSpan]:
    """Only of someone who can take a side: not in "ce livre est pour toi"."""
    for frame in (each for each in frames if each.evoker.roleset == "be.01"):
        roles = {each.role: each for each in frame.arguments}
        who, what = roles.get("ARG1"), roles.get("ARG2")
        if who and what and what.start == at < what.head:
            subject, thing = tree.words[who.head], tree.words[what.head]
            is_personal = subject.upos == "PRON" and "PronType=Prs" in subject.feats
            is_someone = is_personal or subject.upos == "PROPN" or (opposes and subject.upos == "NOUN")
            if is_someone and thing.upos in ("NOUN", "PROPN") and "expl" not in subject.deprel:
                return [
                    who.model_copy(update={"role": "ARG0"}),
                    what.model_copy(update={"role": "ARG1", "start": at + 1}),
                    *(each for each in frame.arguments if each.role == "ARGM-NEG"),
                ]
    return []
