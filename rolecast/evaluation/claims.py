"""Holders, statuses, polarities, tenses and actors, against labelled documents or single cases."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rolecast.evaluation.counts import Counts, summed
from rolecast.evaluation.roles import meet
from rolecast_claims.attribution import name_key
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Proposition
from rolecast_core.document import Document, Record
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetFrame, Offsets, as_offsets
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
        return references, [
            Record(id=str(each.get("id", number)), text=each["text"], author=each.get("author"))
            for number, each in enumerate(references, 1)
        ]
    except (ValueError, LookupError, TypeError) as error:
        needs = "a text on each line, with its `claims` or a `predicate`"
        raise BadInput(f"{path.name} must have {needs}.") from error


def claim_scores(references: Iterable[Reference], documents: Iterable[Document]) -> dict[str, float]:
    """In percent. A verb with no frame gets every label wrong."""
    counts = summed(each for two in zip(references, documents, strict=True) for each in _scores(*two))
    return {name: counts[name].f1 for name in sorted(counts)}


def _scores(reference: Reference, document: Document) -> Iterator[tuple[str, Counts]]:
    if "claims" not in reference:
        yield "cases right", Counts.share(not case_faults(reference, document))
        return
    actors = enumerate(reference["actors"])
    known = {name_key(each): at for at, actor in actors for each in actor["spellings"]}
    usual = _USUAL | {"holder": known.get(name_key(reference.get("author") or ""))}
    framed = _framed(document)
    for claim in reference["claims"]:
        found = _on(framed, claim["predicate"])
        yield "verbs with a frame", Counts.share(found is not None)
        for field in usual.keys() & claim.keys():
            wanted, given = claim[field], getattr(found, field, None)
            if field == "holder" and found:
                given = known.get(name_key(given or ""), "other")
            is_right = found is not None and given == wanted
            yield f"{field} accuracy", Counts.share(is_right)
            if field in _UNUSUAL:
                is_wanted, is_given = (each not in (usual[field], None) for each in (wanted, given))
                yield f"{field} F1, {_UNUSUAL[field]}", Counts(is_right and is_wanted, is_given, is_wanted)
        if "actors" in claim:
            ours = {known.get(key, key) for key in _actors(found)} - set(claim.get("optional", ()))
            yield "actors F1", Counts(len(ours & set(claim["actors"])), len(ours), len(claim["actors"]))


def case_faults(case: Reference, document: Document) -> dict[str, object]:
    """What was given for each field that the case wants otherwise."""
    start = case["text"].find(case["predicate"])
    found = _on(_framed(document), (start, start + len(case["predicate"])))
    if found is None:
        return {"predicate": None}
    given = {field: getattr(found, field) for field in _USUAL.keys() & case.keys()}
    faults: dict[str, object] = {
        field: each for field, each in given.items() if name_key(each or "") != name_key(case[field] or "")
    }
    if "actors" in case and _actors(found) != set(map(name_key, case["actors"])):
        faults["actors"] = sorted(_actors(found))
    return faults


def _framed(document: Document) -> list[tuple[OffsetFrame, Proposition]]:
    return list(zip(as_offsets(document), propositions(document), strict=True))


def _on(framed: list[tuple[OffsetFrame, Proposition]], word: Offsets) -> Proposition | None:
    """A light verb stands for its noun's frame."""
    return next((proposition for frame, proposition in framed if meet(word, *frame.evoking_words)), None)


def _actors(found: Proposition | None) -> set[str]:
    fillers = (each for role, each in found.arguments.items() if role in NUMBERED_ROLES) if found else ()
    return {name_key(name) for filler in fillers for name in filler.entities}
