"""Scores against references that are not PropBank: FrameNet's fillers, Deep-Sequoia, and cases of senses."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from rolecast.corpora.deep_syntax import DeepText, read_deep
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.references import read_reference
from rolecast.evaluation.roles import evoking_words, heads_agree, meet, span_of
from rolecast_core.document import Document, Frame
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument, Offsets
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
    places = [each.span() for each in re.finditer(rf"(?<!\w){re.escape(case.predicate)}(?!\w)", case.text)]
    frames = [
        each for place in places for each in _frames_on(place, document) if each.roleset in case.rolesets
    ]
    is_whole = any(
        all(
            any(each.role == role and word in each.text for each in frame.arguments)
            for role, word in case.arguments.items()
        )
        for frame in frames
    )
    return {"Cases right": Counts(int(is_whole), 1, 1), "Rolesets right": Counts(int(bool(frames)), 1, 1)}


def score_fillers(reference: OffsetDocument, predicted: Document) -> dict[str, Counts]:
    """FrameNet roles that some argument of the same word fills, whatever its name."""
    scores = {}
    for name, frames in (("", reference.frames), (", nouns and adjectives", reference.other_frames)):
        filled = []
        for frame in frames or ():
            ours = [each for found in _frames_on(frame.predicate, predicted) for each in found.arguments]
            ours = [each for each in ours if not each.role.startswith(("R-", "C-"))]
            for role in {filler.role for filler in frame.arguments}:
                fillers = [filler for filler in frame.arguments if filler.role == role]
                filled.append(any(heads_agree(filler, each) for filler in fillers for each in ours))
        if filled:
            scores[f"Filler recall{name}"] = Counts(sum(filled), len(filled), len(filled))
    return scores


def score_deep(reference: DeepText, predicted: Document) -> dict[str, Counts]:
    """A subject whose number is not below its object's loses both."""
    found = wanted = 0
    agents = []
    for verb in reference.verbs:
        frames = _frames_on(verb.predicate, predicted)
        arguments = [each for frame in frames for each in frame.arguments]
        held = [
            (role, span_of(each)) for each in arguments if (role := base_role(each.role)) in NUMBERED_ROLES
        ]
        subjects, objects = (
            [role for role, span in held if any(meet(word, span) for word in words)]
            for words in (verb.subjects, verb.objects)
        )
        nouns = [evoking_words(frame)[0] for frame in frames if frame.light_verb]
        has_subject, has_object = (
            bool(roles) or any(meet(word, noun) for word in words for noun in nouns)
            for roles, words in ((subjects, verb.subjects), (objects, verb.objects))
        )
        is_swapped = subjects and objects and min(subjects) >= max(objects)
        found += 0 if is_swapped else has_subject + has_object
        wanted += bool(verb.subjects) + bool(verb.objects)
        if any(role == "ARG0" for role, _ in held):
            agents.append("ARG0" in subjects)
    names = {(each.type, (each.start, each.end)) for each in predicted.mentions if each.kind == "name"}
    return {
        "Recall": Counts(found, wanted, wanted),
        "ARG0 precision": Counts(sum(agents), len(agents), len(agents)),
        "Names F1": Counts.of({(each.type, each.span) for each in reference.entities}, names),
    }


CHECKS: dict[str, tuple[Callable[[Path], list[Any]], Callable[[Any, Document], dict[str, Counts]]]] = {
    "framenet": (read_reference, score_fillers),
    "deep": (read_deep, score_deep),
    "senses": (read_cases, score_case),
}
"""Each one's reader and scorer."""


def _frames_on(word: Offsets, document: Document) -> list[Frame]:
    frames = (frame for sentence in document.sentences for frame in sentence.frames)
    return [frame for frame in frames if any(meet(word, each) for each in evoking_words(frame))]
