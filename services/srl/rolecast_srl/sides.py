"""Frames on the words that take a side, as in "non à la réforme" and "je suis contre la réforme".

They are too few in any corpus for the labeller to learn, and their shape is fixed.
"""

from collections.abc import Iterator, Sequence

from rolecast_core.document import Word
from rolecast_core.languages.description import Grammar
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree

_CONFIDENCE = 0.8


def side_frames(frames: Sequence[SpanFrame], words: Sequence[Word], grammar: Grammar) -> Iterator[SpanFrame]:
    framed = {frame.evoker.predicate for frame in frames}
    for at, word in enumerate(words[:-1]):
        if (roleset := grammar.sides.get(word.norm.lower())) and at not in framed:
            tree = Tree(words)
            if arguments := _after_a_copula(at, tree, frames) if word.upos == "ADP" else _answer(at, tree):
                evoker = Evoker(predicate=at, roleset=roleset, confidence=_CONFIDENCE)
                yield SpanFrame(
                    evoker=evoker, arguments=tuple(sorted(arguments, key=lambda each: each.start))
                )


def _after_a_copula(at: int, tree: Tree, frames: Sequence[SpanFrame]) -> list[RoleSpan]:
    """Only of someone who can take a side: not in "ce livre est pour toi"."""
    for frame in (each for each in frames if each.evoker.roleset == "be.01"):
        roles = {each.role: each for each in frame.arguments}
        who, what = roles.get("ARG1"), roles.get("ARG2")
        if who and what and what.start == at and at < what.head:
            subject, thing = tree.words[who.head], tree.words[what.head]
            is_someone = subject.upos == "PROPN" or (
                subject.upos == "PRON" and "PronType=Prs" in subject.feats
            )
            is_opposed = tree.words[at].lemma == "contre" and subject.upos == "NOUN"
            if (
                (is_someone or is_opposed)
                and thing.upos in ("NOUN", "PROPN")
                and "expl" not in subject.deprel
            ):
                taken = [
                    who.model_copy(update={"role": "ARG0"}),
                    what.model_copy(update={"role": "ARG1", "start": at + 1}),
                ]
                return taken + [each for each in frame.arguments if each.role == "ARGM-NEG"]
    return []


def _answer(at: int, tree: Tree) -> list[RoleSpan]:
    """Not in "favorable ou non à la loi", nor in "non à Paris mais à Lyon"."""
    words, head = tree.words, tree.parent(at + 1)
    lemmas = [word.lemma for word in words]
    if (
        lemmas[at + 1] != "à"
        or head is None
        or head <= at
        or "mais" in lemmas[at : at + 8]
        or (at and lemmas[at - 1] in ("ou", "et", "mais"))
    ):
        return []
    inside, end = tree.subtree(head), head + 1
    while (
        end in inside and words[end].upos != "PUNCT" and words[end].norm and lemmas[end] not in ("oui", "non")
    ):
        end += 1
    end -= words[end - 1].upos == "CCONJ"
    return [RoleSpan(role="ARG1", start=at + 1, end=end, head=head, confidence=_CONFIDENCE)]
