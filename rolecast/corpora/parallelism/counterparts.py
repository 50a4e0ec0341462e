"""Labels the two sides of a pair apart, and finds which English frame stands for which French one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from rolecast.corpora.parallelism.landings import Occurrence, landings
from rolecast.corpora.parallelism.pairs import ProjectedPair
from rolecast_core.document import Link
from rolecast_core.rolesets import is_auxiliary
from rolecast_core.spans import RoleSpan, is_verbal, locate
from rolecast_core.stages import Labelling, LabelRequest, Stage
from rolecast_core.tree import Tree
from rolecast_formats.bilingual import Side
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS
from rolecast_pipeline.tracing import Stages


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


def labelled_apart(pairs: Iterable[ProjectedPair], stages: Stages) -> Iterator[ProjectedPair]:
    """Replaces the frames of both sides. Each labeller sees the words of its own side and nothing else."""
    remaining = iter(pairs)
    while batch := list(islice(remaining, BATCH_DOCUMENTS)):
        english_sides = _relabelled([pair.english for pair in batch], stages.english_srl)
        french_sides = _relabelled([pair.french for pair in batch], stages.french_srl)
        for pair, english_side, french_side in zip(batch, english_sides, french_sides, strict=True):
            yield pair.model_copy(update={"english": english_side, "french": french_side})


def _relabelled(sides: Sequence[Side], labeller: Stage[LabelRequest, Labelling]) -> Iterator[Side]:
    labellings = labeller([LabelRequest(words=side.words) for side in sides])
    for side, labelling in zip(sides, labellings, strict=True):
        frames = tuple(locate(frame, side.words, side.text) for frame in labelling.frames)
        yield side.model_copy(update={"frames": frames})


def find_counterparts(pair: ProjectedPair) -> Iterator[Counterparts]:
    """Each frame once. A noun or an adjective counts only when it has a counterpart."""
    english, french = _occurrences(pair.english), _occurrences(pair.french)
    scores = {(link.english, link.french): link.score for link in pair.links}
    scores |= {(each.english.position, each.french.position): each.score for each in landings(pair)}

    def score(source: Occurrence, target: Occurrence) -> float:
        return max(scores.get((source.position, at), 0.0) for at in target.frame.evoker.positions)

    joined = [two for two in product(english, french) if score(*two)]
    # "Is hungry" is two English frames, and both reach "a faim": the one with its roleset is the counterpart.
    for source, target in sorted(joined, key=lambda two: (two[0].roleset != two[1].roleset, -score(*two))):
        if source in english and target in french:
            english.remove(source)
            french.remove(target)
            linked = (two for two in product(source.arguments, target.arguments) if _joins(pair.links, *two))
            yield Counterparts(source, target, score(source, target), tuple(linked))
    yield from (Counterparts(each, None) for each in english if is_verbal(each.frame, each.tree.words))
    yield from (Counterparts(None, each) for each in french if is_verbal(each.frame, each.tree.words))


def _occurrences(side: Side) -> list[Occurrence]:
    tree = Tree(side.words)
    return [Occurrence(frame, tree) for frame in side.span_frames if not is_auxiliary(frame.evoker.roleset)]


def _joins(links: Iterable[Link], english: RoleSpan, french: RoleSpan) -> bool:
    within = (link for link in links if link.english in english.positions and link.french in french.positions)
    return any(link.english == english.head or link.french == french.head for link in within)
