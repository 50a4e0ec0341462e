"""Frames as a person draws them, and the rules that they must keep."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, TypeVar

from pydantic import Field

from rolecast_core.document import DEFAULT_LANG, Frozen, TextLang, Word
from rolecast_core.rolesets import NUMBERED_ROLES, allows, base_role, rolesets
from rolecast_core.schemes import SCHEMES, Scheme
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from rolecast_core.tree import Tree
from rolecast_gateway.review.errors import InvalidEdit

Value = TypeVar("Value")
ByPosition = Annotated[
    dict[int, Value], Field(json_schema_extra={"propertyNames": {"pattern": "^[+-]?[0-9]+$"}})
]
"""JSON's keys are strings, so the schema has to say that these hold numbers."""

Position = Annotated[int, Field(strict=True, ge=0)]


class DrawnArgument(Frozen):
    role: str
    start: Position
    end: Position
    """One past the last word. Positions count from 0."""


class DrawnFrame(Frozen):
    roleset: str | None = None
    """Left out for a language that has none."""
    light_verb: Position | None = None
    arguments: tuple[DrawnArgument, ...] = ()


Drawings = Mapping[int, DrawnFrame | None]
"""By the predicate's position. None removes its frame."""


def redrawn(
    frames: Sequence[SpanFrame], drawings: Drawings, words: Sequence[Word], lang: TextLang = DEFAULT_LANG
) -> tuple[SpanFrame, ...]:
    kept = [frame for frame in frames if frame.evoker.predicate not in drawings]
    drawn = [_frame(at, drawing, words, SCHEMES[lang]) for at, drawing in drawings.items() if drawing]
    return tuple(sorted([*kept, *drawn], key=lambda frame: frame.evoker.predicate))


def _frame(predicate: int, drawing: DrawnFrame, words: Sequence[Word], scheme: Scheme) -> SpanFrame:
    evoking = [predicate] if drawing.light_verb is None else [predicate, drawing.light_verb]
    if not all(0 <= at < len(words) for at in evoking):
        raise InvalidEdit(f"A predicate lies outside the sentence, which has {len(words)} words.")
    if predicate == drawing.light_verb:
        raise InvalidEdit("A predicate cannot be its own light verb.")
    roleset = drawing.roleset or ""
    if scheme.has_rolesets and roleset not in rolesets():
        raise InvalidEdit(f"The frame files have no roleset “{roleset}”.")
    if roleset and not scheme.has_rolesets:
        raise InvalidEdit(f"A {scheme.language} predicate has no roleset.")
    arguments = sorted(drawing.arguments, key=lambda argument: argument.start)
    for argument in arguments:
        _check_role(argument.role, roleset, scheme)
        _check_argument(argument, drawing, len(words), evoking)
    for one, other in pairwise(arguments):
        if other.start < one.end:
            raise InvalidEdit(f"{one.role} and {other.role} overlap on “{words[other.start].form}”.")
    evoker = Evoker(predicate=predicate, light_verb=drawing.light_verb, roleset=roleset, source="corrected")
    tree = Tree(words)
    spans = (
        RoleSpan(**dict(each), head=tree.highest(range(each.start, each.end)), source="corrected")
        for each in arguments
    )
    return SpanFrame(evoker=evoker, arguments=tuple(spans))


def _check_role(role: str, roleset: str, scheme: Scheme) -> None:
    if base_role(role) not in (*(NUMBERED_ROLES if roleset else ()), *scheme.roles):
        raise InvalidEdit(f"“{role}” is not a role in {scheme.language}.")
    if roleset and not allows(roleset, role):
        defined = ", ".join(rolesets()[roleset].roles) or "no numbered role"
        raise InvalidEdit(f"{roleset} has no {base_role(role)}: it has {defined}.")


def _check_argument(argument: DrawnArgument, drawing: DrawnFrame, length: int, evoking: list[int]) -> None:
    role = argument.role
    if role in NUMBERED_ROLES and sum(each.role == role for each in drawing.arguments) > 1:
        raise InvalidEdit(f"A frame has {role} once. A later piece of it is C-{role}.")
    if not argument.start < argument.end <= length:
        raise InvalidEdit(f"{role} must cover at least one word, inside the sentence.")
    if any(argument.start <= at < argument.end for at in evoking):
        raise InvalidEdit(f"{role} covers the predicate or its light verb.")
