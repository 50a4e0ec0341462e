"""Holders, statuses, polarities, tenses and actors, against labelled documents or single cases."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rolecast.evaluation.counts import Counts
from rolecast_claims.attribution import name_key
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Proposition
from rolecast_core.document import Document, Record
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_formats.source import utf8_lines

Reference = Mapping[str, Any]

_USUAL = {"holder": "author", "status": "asserted", "polarity": "positive", "tense": None}
_UNUSUAL = {"holder": "not the author", "status": "not asserted", "polarity": "negative"}


def read_references(path: Path) -> tuple[list[Reference], list[Record]]:
    try:
        references = [json.loads(line.text) for line in utf8_lines(path) if line.text.strip()]
        if not references or not all("claims" in each or "predicate" in each for each in references):
            raise ValueError("no claims")
        return references, [Record(text=each["text"], author=each.get("author")) for each in references]
    except (ValueError, LookupError, TypeError) as error:
        raise BadInput(
            f"{path.name} must have a text on each line, with its `claims` or a `predicate`."
        ) from error


def claim_scores(references: Iterable[Reference], documents: Iterable[Document]) -> dict[str, float]:
    """In percent. A verb with no frame gets every label wrong."""
    right: defaultdict[str, list[bool]] = defaultdict(list)
    counts: defaultdict[str, Counts] = defaultdict(Counts)
    for reference, document in zip(references, documents, strict=True):
        if "claims" not in reference:
            right["cases right"].append(not case_faults(reference, document))
            continue
        known = {
            name_key(each): at for at, actor in enumerate(reference["actors"]) for each in actor["spellings"]
        }
        author = known.get(name_key(reference.get("author") or ""))
        framed = list(_framed(document))
        for claim in reference["claims"]:
            found = _on(framed, *claim["predicate"])
            right["verbs with a frame"].append(found is not None)
            for field in _USUAL.keys() & claim.keys():
                wanted, given = claim[field], getattr(found, field, None)
                if field == "holder" and found:
                    given = known.get(name_key(given or ""), "other")
                usual = author if field == "holder" else _USUAL[field]
                is_right = found is not None and given == wanted
                right[f"{field} accuracy"].append(is_right)
                if field in _UNUSUAL:
                    is_wanted, is_given = wanted not in (usual, None), given not in (usual, None)
                    counts[f"{field} F1, {_UNUSUAL[field]}"] += Counts(
                        int(is_right and is_wanted), int(is_given), int(is_wanted)
                    )
            if "actors" in claim:
                actors = {known.get(key, key) for key in _actors(found)} - set(claim.get("optional", ()))
                counts["actors F1"] += Counts(
                    len(actors & set(claim["actors"])), len(actors), len(claim["actors"])
                )
    figures = {name: 100 * sum(each) / len(each) for name, each in right.items()}
    return dict(sorted((figures | {name: each.f1 for name, each in counts.items()}).items()))


def case_faults(case: Reference, document: Document) -> dict[str, object]:
    """What was given for each field that the case wants otherwise."""
    start = case["text"].find(case["predicate"])
    found = _on(list(_framed(document)), start, start + len(case["predicate"]))
    if found is None:
        return {"predicate": None}
    given = {field: getattr(found, field) for field in _USUAL.keys() & case.keys()}
    faults: dict[str, object] = {
        field: each for field, each in given.items() if name_key(each or "") != name_key(case[field] or "")
    }
    if "actors" in case and _actors(found) != set(map(name_key, case["actors"])):
        faults["actors"] = sorted(_actors(found))
    return faults


def _framed(document: Document) -> Iterator[tuple[int, int, Proposition]]:
    """A light verb stands for its noun's frame."""
    frames = (frame for sentence in document.sentences for frame in sentence.frames)
    for frame, proposition in zip(frames, propositions(document), strict=True):
        yield from (
            (each.start, each.end, proposition) for each in (frame.predicate, frame.light_verb) if each
        )


def _on(framed: list[tuple[int, int, Proposition]], start: int, end: int) -> Proposition | None:
    return next((each for first, last, each in framed if first < end and start < last), None)


def _actors(found: Proposition | None) -> set[str]:
    fillers = (each for role, each in found.arguments.items() if role in NUMBERED_ROLES) if found else ()
    return {name_key(name) for filler in fillers for name in filler.entities}
