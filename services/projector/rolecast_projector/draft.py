"""A frame in the making. It changes only by recording a step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, TypeVar

from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.trace import Decision, PredicateTrace, Step, apply
from rolecast_projector.pair import Pair


@dataclass(kw_only=True)
class Sketch:
    """It need not come from an English frame."""

    stage: Literal["fcfa", "repair", "check"] = "fcfa"
    steps: list[Step] = field(default_factory=list)
    frame: SpanFrame | None = None

    @property
    def evoker(self) -> Evoker:
        assert self.frame is not None
        return self.frame.evoker

    @property
    def verb(self) -> int:
        """The word that the arguments hang from: the light verb, where there is one."""
        return self.evoker.predicate if self.evoker.light_verb is None else self.evoker.light_verb

    @property
    def evoking_words(self) -> set[int]:
        return {self.verb, self.evoker.predicate}

    @property
    def arguments(self) -> tuple[RoleSpan, ...]:
        return self.frame.arguments if self.frame else ()

    def record(self, rule: str, reason: str, **edit: Any) -> None:
        step = Step(stage=self.stage, rule=rule, reason=reason, **edit)
        self.steps.append(step)
        self.frame = apply(self.frame, step)

    def change_evoker(self, rule: str, reason: str, **changes: Any) -> None:
        self.record(rule, reason, evoker=self.evoker.model_copy(update=changes))

    def reshape(self, rule: str, reason: str, argument: RoleSpan, span: range, head: int) -> None:
        if (span, head) != (argument.positions, argument.head):
            changes = {"start": span.start, "end": span.stop, "head": head, "source": "repaired"}
            self.record(rule, reason, removed=argument, added=argument.model_copy(update=changes))

    def trace(self) -> PredicateTrace:
        return PredicateTrace(steps=tuple(self.steps), frame=self.frame)


@dataclass
class Draft(Sketch):
    english: SpanFrame
    decisions: tuple[Decision, ...]
    opinion: SpanFrame | None = None

    def trace(self) -> PredicateTrace:
        return PredicateTrace(
            english=self.english,
            decisions=self.decisions,
            steps=tuple(self.steps),
            opinion=self.opinion,
            frame=self.frame,
        )


Kind = TypeVar("Kind", bound=Sketch)


def for_each_frame(rule: Callable[[Kind, Pair], None]) -> Callable[[Sequence[Kind], Pair], None]:
    """Makes a rule about one frame a rule about a sentence."""

    @wraps(rule)
    def for_sentence(sketches: Sequence[Kind], pair: Pair) -> None:
        for sketch in sketches:
            if sketch.frame:
                rule(sketch, pair)

    return for_sentence
