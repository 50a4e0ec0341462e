"""Counts how often a corpus keeps its frames and roles. Memory grows with the vocabulary, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal, get_args

from rolecast.corpora.parallelism.counterparts import Counterparts, Reading, find_counterparts
from rolecast.corpora.parallelism.shifts import Shift, ShiftKind, shift_of
from rolecast.evaluation.counts import Counts
from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, NUMBERED_ROLES, framenet_frames, framenet_roles
from rolecast_formats.bilingual import SentencePair

Grouping = Literal["french_lemma", "english_lemma", "roleset", "framenet_frame"]

_READABLE_WORDS = 25


@dataclass
class Row:
    """The French is the reference, so `predicted` counts the English and `right` what was kept."""

    frames: Counts = field(default_factory=Counts)
    roles: Counts = field(default_factory=Counts)
    """The numbered roles of the frames that were kept."""
    paired: int = 0
    """The English frames that have a French counterpart, kept or not."""
    instead: Counter[str] = field(default_factory=Counter)
    """What the other side has where the frame was not kept."""


@dataclass(frozen=True)
class Evoked:
    text: str
    predicate: str
    roleset: str
    framenet: tuple[str, ...]


@dataclass(frozen=True)
class Example:
    id: str
    english: Evoked
    french: Evoked
    reason: str
    clarity: float
    """High when the labellers and the links are sure, and the sentence is short."""


class Study:
    def __init__(self, examples: int) -> None:
        self.pairs = 0
        self.machine_translated = 0
        self.by_roleset, self.by_framenet = Row(), Row()
        self.groups: dict[Grouping, defaultdict[str, Row]] = {
            grouping: defaultdict(Row) for grouping in get_args(Grouping)
        }
        self.roles: defaultdict[str, Counts] = defaultdict(Counts)
        self.shifts: Counter[ShiftKind] = Counter()
        self.examples: dict[ShiftKind, list[Example]] = {kind: [] for kind in get_args(ShiftKind)}
        self._most_examples = examples

    def add(self, pair: SentencePair) -> None:
        """The pair's two sides must have been labelled apart."""
        self.pairs += 1
        self.machine_translated += not pair.english_given
        for found in find_counterparts(pair):
            self._count_by_roleset(found)
            self._count_by_framenet(found)
            if shift := shift_of(found):
                self.shifts[shift.kind] += 1
                self._offer(shift.kind, _example(pair, found, shift))

    def _count_by_roleset(self, found: Counterparts) -> None:
        english, french = found.english, found.french
        rows = [self.by_roleset]
        rows += [self.groups["english_lemma"][english.lemma]] if english else []
        rows += [self.groups["french_lemma"][french.lemma]] if french else []
        roles = Counts()
        if english and french and english.roleset == french.roleset:
            sources, targets = ({each.role for each in side.arguments} for side in (english, french))
            roles = Counts.of(targets & {*NUMBERED_ROLES}, sources & {*NUMBERED_ROLES})
            for role in (sources | targets) - {*ENGLISH_ONLY_ROLES}:
                self.roles[role] += Counts.of(targets & {role}, sources & {role})
        elif english and french:
            self.groups["english_lemma"][english.lemma].instead[french.lemma] += 1
            self.groups["french_lemma"][french.lemma].instead[english.lemma] += 1
        for row in rows:
            _count(row, found, lambda side: [side.roleset], roles)
        self._count_named("roleset", found, lambda side: [side.roleset], lambda name: roles)

    def _count_by_framenet(self, found: Counterparts) -> None:
        def frames(side: Reading) -> tuple[str, ...]:
            return framenet_frames(side.roleset)

        shared = [name for name in _names(found.english, frames) if name in _names(found.french, frames)]
        roles = {name: _frame_elements(found, name) for name in shared}
        best = max(roles.values(), key=lambda each: each.predicted + each.reference, default=Counts())
        _count(self.by_framenet, found, frames, best)
        self._count_named("framenet_frame", found, frames, lambda name: roles.get(name, Counts()))

    def _count_named(
        self, grouping: Grouping, found: Counterparts, names: "_Names", roles: Callable[[str], Counts]
    ) -> None:
        """A frame with several names counts under each of them."""
        sources, targets = _names(found.english, names), _names(found.french, names)
        for name in sources | targets:
            row = self.groups[grouping][name]
            row.frames += Counts.of(targets & {name}, sources & {name})
            row.roles += roles(name)
            row.paired += name in sources and found.french is not None
            if sources.isdisjoint(targets):
                row.instead.update(sorted(targets if name in sources else sources))

    def _offer(self, kind: ShiftKind, example: Example) -> None:
        """Keeps the clearest examples, one for each pair of rolesets."""
        distinct: dict[tuple[str, str], Example] = {}
        for each in sorted([*self.examples[kind], example], key=lambda each: -each.clarity):
            distinct.setdefault((each.english.roleset, each.french.roleset), each)
        self.examples[kind] = list(distinct.values())[: self._most_examples]


_Names = Callable[[Reading], Collection[str]]


def _names(side: Reading | None, names: _Names) -> set[str]:
    return set(names(side)) if side else set()


def _count(row: Row, found: Counterparts, names: _Names, roles: Counts) -> None:
    """A frame counts once if it has a name, and is kept if its counterpart shares one."""
    sources, targets = _names(found.english, names), _names(found.french, names)
    row.frames += Counts(int(bool(sources & targets)), int(bool(sources)), int(bool(targets)))
    row.roles += roles
    row.paired += bool(sources) and found.french is not None


def _frame_elements(found: Counterparts, frame: str) -> Counts:
    """Over the roles that the frame files name. They must name some on both sides."""
    sources, targets = (
        [names for each in side.arguments if (names := framenet_roles(side.roleset, each.role).get(frame))]
        for side in (found.english, found.french)
        if side
    )
    if not sources or not targets:
        return Counts()
    unmatched = list(targets)
    for names in sources:
        if match := next((each for each in unmatched if {*each} & {*names}), None):
            unmatched.remove(match)
    return Counts(len(targets) - len(unmatched), len(sources), len(targets))


def _example(pair: SentencePair, found: Counterparts, shift: Shift) -> Example:
    assert pair.english and pair.french and found.english and found.french
    sureness = found.english.frame.evoker.confidence * found.french.frame.evoker.confidence * found.score
    # Shared arguments show that both predicates speak of one event, and the link is no accident.
    sureness *= (1 + min(len(found.linked_arguments), 2)) / 3
    return Example(
        pair.id,
        _evoked(pair.english.text, found.english),
        _evoked(pair.french.text, found.french),
        shift.reason,
        sureness * min(1, _READABLE_WORDS / len(pair.french.words)),
    )


def _evoked(text: str, reading: Reading) -> Evoked:
    positions = sorted({reading.verb, reading.frame.evoker.predicate})
    predicate = " ".join(reading.tree.words[at].form for at in positions)
    return Evoked(text, predicate, reading.roleset, framenet_frames(reading.roleset))
