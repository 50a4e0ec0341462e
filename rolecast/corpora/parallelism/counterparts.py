"""Labels the two sides of a pair apart, and finds which English frame stands for which French one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rolecast.corpora.parallelism.landings import landings
from rolecast_core.document import Word
from rolecast_core.rolesets import is_auxiliary
from rolecast_core.spans import RoleSpan, SpanFrame, is_verbal, locate
from rolecast_core.stages import Labelling, LabelRequest, Stage
from rolecast_core.tree import Tree
from rolecast_formats.bilingual import SentencePair, Side
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS

Labeller = Stage[LabelRequest, Labelling]


@dataclass(frozen=True)
class Occurrence:
    """A frame in its sentence."""

    frame: SpanFrame
    tree: Tree

    @property
    def roleset(self) -> str:
        return self.frame.evoker.roleset

    @property
    def word(self) -> Word:
        return self.tree.words[self.frame.evoker.predicate]

    @property
    def lemma(self) -> str:
        return self.word.lemma.lower()

    @property
    def verb(self) -> int:
        """The word that the arguments hang from: the light verb, where there is one."""
        return self.frame.evoker.positions[-1]

    @property
    def arguments(self) -> list[RoleSpan]:
        """Without relative pronouns and later pieces, which repeat a role."""
        return [each for each in self.frame.arguments if not each.role.startswith(("R-", "C-"))]


@dataclass(frozen=True)
class Counterparts:
    """One side is None for a frame that the other sentence has no predicate for."""

    english: Occurrence | None
    french: Occurrence | None
    score: float = 0.0
    """Of the link between the predicates."""
    linked_arguments: tuple[tuple[RoleSpan, RoleSpan], ...] = ()
    """An English and a French argument, wherever a link joins the head of one to the other."""

    @property
    def sides(self) -> tuple[Occurrence | None, Occurrence | None]:
        return self.english, self.french


def labelled_apart(
    pairs: Iterable[SentencePair], english: Labeller, french: Labeller
) -> Iterator[SentencePair]:
    """Replaces the frames of both sides. Each labeller sees the words of its own side and nothing else."""
    remaining = iter(pairs)
    while batch := list(islice(remaining, BATCH_DOCUMENTS)):
        english_sides = _relabelled([pair.english for pair in batch if pair.english], english)
        french_sides = _relabelled([pair.french for pair in batch if pair.french], french)
        for pair, english_side, french_side in zip(batch, english_sides, french_sides, strict=True):
            yield pair.model_copy(update={"english": english_side, "french": french_side})


def _relabelled(sides: Sequence[Side], labeller: Labeller) -> Iterator[Side]:
    labellings = labeller([LabelRequest(words=side.words) for side in sides])
    for side, labelling in zip(sides, labellings, strict=True):
        frames = tuple(locate(frame, side.words, side.text) for frame in labelling.frames)
        yield side.model_copy(update={"frames": frames})


def find_counterparts(pair: SentencePair) -> Iterator[Counterparts]:
    """Each frame once. A noun or an adjective counts only when it has a counterpart."""
    assert pair.english is not None and pair.french is not None
    english, french = _occurrences(pair.english), _occurrences(pair.french)
    scores = {(link.english, link.french): link.score for link in pair.links}
    scores |= {(each.english.evoker.predicate, each.position): each.score for each in landings(pair)}

    def score(source: Occurrence, target: Occurrence) -> float:
        return max(
            scores.get((source.frame.evoker.predicate, at), 0.0) for at in target.frame.evoker.positions
        )

    joined = [(source, target) for source in english for target in french if score(source, target)]
    # "Is hungry" is two English frames, and both reach "a faim": the one with its roleset is the counterpart.
    for source, target in sorted(joined, key=lambda two: (two[0].roleset != two[1].roleset, -score(*two))):
        if source in english and target in french:
            english.remove(source)
            french.remove(target)
            yield Counterparts(source, target, score(source, target), _linked(source, target, pair))
    yield from (Counterparts(each, None) for each in english if is_verbal(each.frame, each.tree.words))
    yield from (Counterparts(None, each) for each in french if is_verbal(each.frame, each.tree.words))


def _occurrences(side: Side) -> list[Occurrence]:
    tree = Tree(side.words)
    return [Occurrence(frame, tree) for frame in side.span_frames if not is_auxiliary(frame.evoker.roleset)]


def _linked(
    english: Occurrence, french: Occurrence, pair: SentencePair
) -> tuple[tuple[RoleSpan, RoleSpan], ...]:
    return tuple(
        (source, target)
        for source in english.arguments
        for target in french.arguments
        if any(
            (link.english == source.head and link.french in target.positions)
            or (link.french == target.head and link.english in source.positions)
            for link in pair.links
        )
    )
