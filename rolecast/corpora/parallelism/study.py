"""Counts how often a corpus keeps its frames and roles. Memory grows with the vocabulary, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Set
from typing import Literal, get_args

from pydantic import BaseModel, computed_field, field_serializer

from rolecast.corpora.parallelism.counterparts import Counterparts, find_counterparts
from rolecast.corpora.parallelism.landings import Occurrence
from rolecast.corpora.parallelism.pairs import ProjectedPair
from rolecast.corpora.parallelism.shifts import Shift, ShiftKind, shift_of
from rolecast_core.document import Frozen
from rolecast_core.rolesets import ENGLISH_ONLY_ROLES, NUMBERED_ROLES, framenet_frames, framenet_roles
from rolecast_formats.bilingual import Side

Grouping = Literal["french_lemma", "english_lemma", "roleset", "framenet_frame"]

_READABLE_WORDS = 25


class Kept(Frozen):
    english: int = 0
    french: int = 0
    kept: int = 0

    @classmethod
    def of(cls, english: Set[str], french: Set[str]) -> "Kept":
        return cls(english=len(english), french=len(french), kept=len(english & french))

    def __add__(self, other: "Kept") -> "Kept":
        return Kept(**{name: count + getattr(other, name) for name, count in self})

    @computed_field  # type: ignore[prop-decorator]
    @property
    def precision(self) -> float | None:
        return round(100 * self.kept / self.english, 1) if self.english else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def recall(self) -> float | None:
        return round(100 * self.kept / self.french, 1) if self.french else None


class Parallelism(BaseModel):
    frames: Kept = Kept()
    paired: int = 0
    """The English frames that have a French counterpart, kept or not."""
    roles: Kept = Kept()
    """The numbered roles of the frames that were kept."""
    instead: Counter[str] = Counter()
    """What the other side has where the frame was not kept."""

    def count(self, found: Counterparts, sources: Set[str], targets: Set[str], roles: Kept) -> None:
        """A frame counts once if it has a name, and is kept if its counterpart shares one."""
        self.frames += Kept(english=bool(sources), french=bool(targets), kept=bool(sources & targets))
        self.roles += roles
        self.paired += bool(sources and found.french)

    @field_serializer("instead")
    def commonest(self, instead: Counter[str]) -> dict[str, int]:
        return dict(instead.most_common(3))


class Evoked(Frozen):
    text: str
    predicate: str
    roleset: str
    framenet: tuple[str, ...]


class Example(Frozen):
    id: str
    english: Evoked
    french: Evoked
    reason: str
    clarity: float
    """High when the labellers and the links are sure, and the sentence is short."""


class Shifts(BaseModel):
    count: int = 0
    examples: list[Example] = []

    def add(self, example: Example, most: int) -> None:
        """The clearest examples stay, one for each pair of rolesets."""
        distinct: dict[tuple[str, str], Example] = {}
        for each in sorted([*self.examples, example], key=lambda each: -each.clarity):
            distinct.setdefault((each.english.roleset, each.french.roleset), each)
        self.count, self.examples = self.count + 1, list(distinct.values())[:most]


class Study(BaseModel):
    """What `rolecast parallelism --json` gives."""

    pairs: int = 0
    machine_translated: int = 0
    left_out: int = 0
    """Lines that lack a side."""
    models: dict[str, str] = {}
    overall: dict[Grouping, Parallelism] = {"roleset": Parallelism(), "framenet_frame": Parallelism()}
    literal: int = 0
    """The linked frames that show no shift."""
    shifts: dict[ShiftKind, Shifts] = {kind: Shifts() for kind in get_args(ShiftKind)}
    by_role: dict[str, Kept] = defaultdict(Kept)
    by: dict[Grouping, dict[str, Parallelism]] = {
        grouping: defaultdict(Parallelism) for grouping in get_args(Grouping)
    }

    def add(self, pair: ProjectedPair, examples: int) -> None:
        """The pair's two sides must have been labelled apart."""
        self.pairs += 1
        self.machine_translated += not pair.english_given
        for found in find_counterparts(pair):
            self._count_by_roleset(found)
            sources, targets = ({*framenet_frames(each.roleset)} if each else set() for each in found.sides)
            roles = {name: _frame_elements(found, name) for name in sorted(sources & targets)}
            self._count_named("framenet_frame", found, sources, targets, roles)
            if shift := shift_of(found):
                self.shifts[shift.kind].add(_example(pair, found, shift), examples)
            else:
                self.literal += all(found.sides)

    def sort(self) -> None:
        """Puts the most frequent rows first, once every pair is added."""
        self.by_role = dict(sorted(self.by_role.items()))
        for grouping, rows in self.by.items():
            order = sorted((-row.frames.english - row.frames.french, name) for name, row in rows.items())
            self.by[grouping] = {name: rows[name] for _, name in order}

    def _count_by_roleset(self, found: Counterparts) -> None:
        (english, french), roles = found.sides, Kept()
        if english and french and english.roleset == french.roleset:
            sources, targets = ({each.role for each in side.arguments} for side in (english, french))
            roles = Kept.of(sources & {*NUMBERED_ROLES}, targets & {*NUMBERED_ROLES})
            for role in (sources | targets) - {*ENGLISH_ONLY_ROLES}:
                self.by_role[role] += Kept.of(sources & {role}, targets & {role})
        sources, targets = ({each.roleset} if each else set() for each in found.sides)
        self._count_named("roleset", found, sources, targets, dict.fromkeys(sources & targets, roles))
        lemmas = self.by["english_lemma"], self.by["french_lemma"]
        for rows, side, other in zip(lemmas, (english, french), (french, english), strict=True):
            if side:
                rows[side.lemma].count(found, sources, targets, roles)
                rows[side.lemma].instead.update([other.lemma] if other and sources != targets else [])

    def _count_named(
        self, by: Grouping, found: Counterparts, sources: set[str], targets: set[str], roles: dict[str, Kept]
    ) -> None:
        """A frame with several names counts once overall, and once under each of them."""
        fullest = max(roles.values(), key=lambda each: each.english + each.french, default=Kept())
        self.overall[by].count(found, sources, targets, fullest)
        for name in sources | targets:
            row = self.by[by][name]
            row.count(found, sources & {name}, targets & {name}, roles.get(name, Kept()))
            if sources.isdisjoint(targets):
                row.instead.update(sorted(targets if name in sources else sources))


def _frame_elements(found: Counterparts, frame: str) -> Kept:
    """Over the roles that the frame files name. They must name some on both sides."""
    sources, targets = (
        [names for each in side.arguments if (names := framenet_roles(side.roleset, each.role).get(frame))]
        for side in found.sides
        if side
    )
    if not sources or not targets:
        return Kept()
    unmatched = list(targets)
    for names in sources:
        if match := next((each for each in unmatched if {*each} & {*names}), None):
            unmatched.remove(match)
    return Kept(english=len(sources), french=len(targets), kept=len(targets) - len(unmatched))


def _example(pair: ProjectedPair, found: Counterparts, shift: Shift) -> Example:
    assert found.english and found.french
    clarity = found.english.frame.evoker.confidence * found.french.frame.evoker.confidence * found.score
    # Shared arguments show that both predicates speak of one event, and the link is no accident.
    shared = (1 + min(len(found.linked_arguments), 2)) / 3
    clarity *= shared * min(1, _READABLE_WORDS / len(pair.french.words))
    english, french = _evoked(pair.english, found.english), _evoked(pair.french, found.french)
    return Example(id=pair.id, english=english, french=french, reason=shift.reason, clarity=clarity)


def _evoked(side: Side, found: Occurrence) -> Evoked:
    words = " ".join(side.words[at].form for at in sorted(found.frame.evoker.positions))
    frames = framenet_frames(found.roleset)
    return Evoked(text=side.text, predicate=words, roleset=found.roleset, framenet=frames)
