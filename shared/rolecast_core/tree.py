"""A sentence's dependency tree, over word positions counted from 0."""

from collections.abc import Iterable, Sequence

from rolecast_core.document import Word


class Tree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self._children: list[list[int]] = [[] for _ in words]
        for position, word in enumerate(words):
            if word.head:
                self._children[word.head - 1].append(position)
        self._depths = [0] * len(words)
        reached = [position for position, word in enumerate(words) if not word.head]
        for position in reached:
            for child in self._children[position]:
                self._depths[child] = self._depths[position] + 1
                reached.append(child)

    def parent(self, position: int) -> int | None:
        head = self.words[position].head
        return head - 1 if head else None

    def relation(self, position: int) -> str:
        """The universal relation, without its subtype."""
        return self.words[position].deprel.partition(":")[0]

    def children(self, position: int, *relations: str) -> list[int]:
        return [
            child
            for child in self._children[position]
            if not relations or self.relation(child) in relations or self.words[child].deprel in relations
        ]

    def is_verb(self, position: int) -> bool:
        return self.words[position].upos in ("VERB", "AUX")

    def is_relative_pronoun(self, position: int) -> bool:
        return "PronType=Rel" in self.words[position].feats

    def is_finite(self, clause: int) -> bool:
        verbs = (clause, *self.children(clause, "aux", "cop"))
        return any("VerbForm=Fin" in self.words[at].feats for at in verbs)

    def subtree(self, position: int) -> set[int]:
        reached = [position]
        for parent in reached:
            reached.extend(self._children[parent])
        return set(reached)

    def highest(self, positions: Iterable[int]) -> int:
        """The word nearest the root. Among equals, a content word comes first, then the leftmost."""

        def rank(position: int) -> tuple[bool, int, bool, int]:
            word = self.words[position]
            is_marker = self.relation(position) in ("case", "mark", "det", "cc", "aux", "cop")
            return word.upos == "PUNCT" or not word.norm, self._depths[position], is_marker, position

        return min(positions, key=rank)

    def without_outer_punctuation(self, span: range) -> range:
        """Also without outer noise. A bracket or quotation mark stays with its partner inside."""
        kept = [at for at in span if self.words[at].norm and self.words[at].upos != "PUNCT"]
        if not kept:
            return range(0)
        start, end = kept[0], kept[-1] + 1
        inside = "".join(word.norm for word in self.words[start:end])
        for opening, closing in ("()", "«»", "[]", '""'):
            surplus = inside.count(opening) - inside.count(closing)
            is_odd = opening == closing and inside.count(opening) % 2
            if (surplus > 0 or is_odd) and end in span and self.words[end].norm == closing:
                end += 1
            elif (surplus < 0 or is_odd) and start - 1 in span and self.words[start - 1].norm == opening:
                start -= 1
        return range(start, end)
