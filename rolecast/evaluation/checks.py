"""Scores against references that are not PropBank: FrameNet's fillers, Deep-Sequoia, and cases of senses."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from rolecast.corpora.deep_syntax import DeepText, read_deep
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.references import read_reference
from rolecast.evaluation.roles import heads_agree, meet, scored_arguments
from rolecast_core.document import Document
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument, OffsetFrame, Offsets, as_offsets
from rolecast_core.rolesets import NUMBERED_ROLES, base_role
from rolecast_formats.source import utf8_lines


class SenseCase(BaseModel):
    id: str = ""
    text: str
    predicate: str
    rolesets: tuple[str, ...]
    arguments: dict[str, str] = {}


def read_cases(path: Path) -> list[SenseCase]:
    try:
        return [SenseCase.model_validate_json(line.text) for line in utf8_lines(path) if line.text.strip()]
    except ValidationError as error:
        raise BadInput(f"Each line of {path} needs a `text`, a `predicate` and its `rolesets`.") from error


def score_case(case: SenseCase, document: Document) -> dict[str, Counts]:
    def is_whole(frame: OffsetFrame) -> bool:
        held = [(each.role, case.text[slice(*each.span)]) for each in frame.arguments]
        return all(
            any(role == wanted and word in words for role, words in held)
            for wanted, word in case.arguments.items()
        )

    places = [each.span() for each in re.finditer(rf"(?<!\w){re.escape(case.predicate)}(?!\w)", case.text)]
    frames = [each for each in _on(as_offsets(document), *places) if each.roleset in case.rolesets]
    is_right = any(map(is_whole, frames))
    return {"Cases right": Counts.share(is_right), "Rolesets right": Counts.share(bool(frames))}


def score_fillers(reference: OffsetDocument, predicted: Document) -> dict[str, Counts]:
    """FrameNet roles that some argument of the same word fills, whatever its name."""
    scores, found = {}, as_offsets(predicted)
    for name, frames in (("", reference.frames), (", nouns and adjectives", reference.other_frames)):
        filled = []
        for frame in frames or ():
            ours = [each for own in _on(found, frame.predicate) for each in scored_arguments(own)]
            reached = {each.role for each in frame.arguments if any(heads_agree(each, own) for own in ours)}
            filled += [role in reached for role in {each.role for each in frame.arguments}]
        if filled:
            scores[f"Filler recall{name}"] = Counts.share(*filled)
    return scores


def score_deep(reference: DeepText, predicted: Document) -> dict[str, Counts]:
    """A subject whose number is not below its object's loses both."""
    ours, found, agents = as_offsets(predicted), [], []
    for verb in reference.verbs:
        frames = _on(ours, verb.predicate)
        held = [(base_role(each.role), each.span) for frame in frames for each in frame.arguments]
        subjects, objects = (
            [role for role, span in held if role in NUMBERED_ROLES and meet(span, *words)]
            for words in (verb.subjects, verb.objects)
        )
        is_swapped = subjects and objects and min(subjects) >= max(objects)
        for roles, words in ((subjects, verb.subjects), (objects, verb.objects)):
            is_the_noun = any(frame.light_verb and meet(frame.predicate, *words) for frame in frames)
            if words:
                found.append(not is_swapped and (bool(roles) or is_the_noun))
        if any(role == "ARG0" for role, _ in held):
            agents.append("ARG0" in subjects)
    names = {(each.type, (each.start, each.end)) for each in predicted.mentions if each.kind == "name"}
    return {
        "Recall": Counts.share(*found),
        "ARG0 precision": Counts.share(*agents),
        "Names F1": Counts.of({(each.type, each.span) for each in reference.entities}, names),
    }


CHECKS: dict[str, tuple[Callable[[Path], list[Any]], Callable[[Any, Document], dict[str, Counts]]]] = {
    "framenet": (read_reference, score_fillers),
    "deep": (read_deep, score_deep),
    "senses": (read_cases, score_case),
}
"""Each one's reader and scorer."""


def _on(frames: Iterable[OffsetFrame], *words: Offsets) -> list[OffsetFrame]:
    return [frame for frame in frames if any(meet(word, *frame.evoking_words) for word in words)]
