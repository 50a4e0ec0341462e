"""Reads Deep-Sequoia: each verb's canonical subjects and objects, and the names."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from rolecast.corpora.gold import SOME_NUMBERED_ROLE, Passage, covered, headless_frame, plain_sentences
from rolecast_core.document import EntityType, Frozen
from rolecast_core.errors import BadInput, first_fault
from rolecast_core.offsets import OffsetEntity, Offsets
from rolecast_formats.source import utf8_lines

_NO_FILLERS = ("qui", "que", "qu'", "se", "s'", "il")
"""A relative pronoun's role goes to its antecedent in our scheme."""


class DeepVerb(Frozen):
    predicate: Offsets
    subjects: tuple[Offsets, ...]
    objects: tuple[Offsets, ...]


class DeepName(Frozen):
    type: EntityType
    span: Offsets


class DeepText(Frozen):
    id: str
    text: str
    verbs: tuple[DeepVerb, ...]
    entities: tuple[DeepName, ...]


def read_deep(path: Path) -> list[DeepText]:
    try:
        return [DeepText.model_validate_json(line.text) for line in utf8_lines(path) if line.text.strip()]
    except ValidationError as error:
        raise BadInput(f"{path} is not Deep-Sequoia as JSON Lines: {first_fault(error)}") from error


def deep_passage(deep: DeepText) -> Passage:
    """Of nested names the outermost stands, and a country that acts is still a place."""
    names: list[DeepName] = []
    for name in sorted(deep.entities, key=lambda each: (each.span[0], -each.span[1], each.type != "LOC")):
        if not names or name.span[0] >= names[-1].span[1]:
            names.append(name)
    sentences = []
    for sentence in plain_sentences(deep.text, "fr"):
        words, frames = sentence.words, []
        for verb in deep.verbs:
            fillers = {at for each in (*verb.subjects, *verb.objects) for at in covered(words, each)}
            fillers = {at for at in fillers if words[at].norm.lower() not in _NO_FILLERS}
            if fillers and (predicate := covered(words, verb.predicate)):
                arguments = ((SOME_NUMBERED_ROLE, at, at + 1) for at in sorted(fillers))
                frames.append(headless_frame(predicate[-1], "", arguments))
        sentences.append(replace(sentence, frames=tuple(frames)).only_as_labelled())
    entities = tuple(OffsetEntity(type=name.type, names=(name.span,)) for name in names)
    return Passage(tuple(sentences), entities, has_all_names=True)
