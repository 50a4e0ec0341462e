"""A frame in the making. It changes only by recording a step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.trace import Decision, PredicateTrace, Step, StepStage, apply
from rolecast_projector.pair import Pair

Rule = Callable[["Draft", Pair], None]


@dataclass
class Draft:
    english: SpanFrame | None = None
    """None for a frame that no English frame brought."""
    decisions: tuple[Decision, ...] = ()
    steps: list[Step] = field(default_factory=list)
    opinion: SpanFrame | None = None
    frame: SpanFrame | None = None
    stage: StepStage = "fcfa"

    @property
    def evoker(self) -> Evoker:
        assert self.frame is not None
        return self.frame.evoker

    @property
    def verb(self) -> int:
        """The word that the arguments hang from: the light verb, where there is one."""
        return self.evoker.positions[-1]

    @property
    def evoking_words(self) -> set[int]:
        return set(self.frame.evoker.positions if self.frame else ())

    @property
    def arguments(self) -> tuple[RoleSpan, ...]:
        return self.frame.arguments if self.frame else ()

    def with_role(self, role: str) -> RoleSpan | None:
        return next((argument for argument in self.arguments if argument.role == role), None)

    def with_head(self, head: int) -> RoleSpan | None:
        return next((argument for argument in self.arguments if argument.head == head), None)

    def follow(self, rules: Iterable[Rule], pair: Pair) -> None:
        """In order, until one of them drops the frame."""
        for rule in rules:
            if self.frame:
                rule(self, pair)

    def record(self, rule: str, reason: str, **edit: Any) -> None:
        step = Step(stage=self.stage, rule=rule, reason=reason, **edit)
        self.steps.append(step)
        self.frame = apply(self.frame, step)

    def change_evoker(self, rule: str, reason: str, **changes: Any) -> None:
        self.record(rule, reason, evoker=self.evoker.model_copy(update=changes))

    def change(self, rule: str, reason: str, argument: RoleSpan, **changes: Any) -> None:
        self.record(rule, reason, removed=argument, added=argument.model_copy(update=changes))

    def reshape(self, rule: str, reason: str, argument: RoleSpan, span: range, head: int) -> None:
        if (span, head) != (argument.positions, argument.head):
            self.change(rule, reason, argument, start=span.start, end=span.stop, head=head, source="repaired")

    def trace(self) -> PredicateTrace:
        return PredicateTrace.model_validate(self, from_attributes=True)
