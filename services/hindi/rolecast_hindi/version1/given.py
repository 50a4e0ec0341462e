"""Keeps whatever columns a CoNLL-U input came with, and fills only the empty ones."""

from collections.abc import Sequence

from rolecast_core.document import GivenWord, Word
from rolecast_core.errors import BadInput
from rolecast_hindi.version1.copulas import Arc


def merged_tree(given: Sequence[GivenWord], parsed: Sequence[Arc]) -> list[Arc]:
    """A word with no HEAD takes the parser's, unless that would break the tree."""
    heads = {id_: word.head for id_, word in enumerate(given, 1) if word.head is not None}
    if not all(0 <= head <= len(given) for head in heads.values()):
        raise BadInput("A HEAD names a word that the sentence does not have.")

    def top(id_: int) -> int:
        for _ in range(len(given) + 1):
            if not heads.get(id_):
                return id_
            id_ = heads[id_]
        raise BadInput(f"The HEAD column is not a tree: word {id_} is in a cycle.")

    tops = {top(id_) for id_ in range(1, len(given) + 1)}
    parsed_root = next(id_ for id_, arc in enumerate(parsed, 1) if not arc.head)
    root = next((id_ for id_, head in heads.items() if not head), top(parsed_root))
    heads[root] = 0
    for id_ in sorted(tops - heads.keys()):
        head = parsed[id_ - 1].head
        heads[id_] = head if head and top(head) != id_ else root

    def relation(id_: int, arc: Arc) -> str:
        return "root" if not heads[id_] else arc.deprel if arc.head else "parataxis"

    return [
        Arc(word.upos or arc.upos, heads[id_], word.deprel or relation(id_, arc))
        for id_, (word, arc) in enumerate(zip(given, parsed, strict=True), 1)
    ]


def with_given_columns(word: Word, given: GivenWord) -> Word:
    columns = {"form": given.form, "start": given.start, "end": given.end}
    return word.model_copy(
        update=columns | {"lemma": given.lemma or word.lemma, "feats": given.feats or word.feats}
    )
