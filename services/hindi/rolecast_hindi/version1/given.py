"""Makes one tree of a CoNLL-U sentence, which keeps the columns that it came with."""

from collections.abc import Sequence

from rolecast_core.document import GivenWord
from rolecast_core.errors import BadInput
from rolecast_hindi.version1.sentence import TaggedWord


def as_one(runs: Sequence[Sequence[TaggedWord]]) -> list[TaggedWord]:
    """Each later run hangs from the root of the first."""
    root = next(word.id for word in runs[0] if not word.head)
    words = list(runs[0])
    for run in runs[1:]:
        offset = len(words)
        for word in run:
            head, deprel = (word.head + offset, word.deprel) if word.head else (root, "parataxis")
            words.append(word.model_copy(update={"id": word.id + offset, "head": head, "deprel": deprel}))
    return words


def merged_tree(given: Sequence[GivenWord], parsed: Sequence[TaggedWord]) -> list[TaggedWord]:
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
    parsed_root = next(word.id for word in parsed if not word.head)
    root = next((id_ for id_, head in heads.items() if not head), top(parsed_root))
    heads[root] = 0
    for id_ in sorted(tops - heads.keys()):
        head = parsed[id_ - 1].head
        heads[id_] = head if head and top(head) != id_ else root
    words = []
    for columns, word in zip(given, parsed, strict=True):
        deprel = "root" if not heads[word.id] else word.deprel if word.head else "parataxis"
        words.append(word.attached(heads[word.id], columns.deprel or deprel, columns.upos))
    return words
