"""How far two labellings of the same texts agree. Every figure is symmetric."""

from collections.abc import Iterator

from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import Comparison, meet, pair_frames
from rolecast_core.offsets import OffsetClaim, OffsetDocument, OffsetEntity


def score_agreement(one: OffsetDocument, other: OffsetDocument) -> Iterator[tuple[str, Counts]]:
    """What either of them did not label is left out."""
    entities = (*(one.entities or ()), *(other.entities or ()))
    kinds = {"Verb": (one.frames, other.frames), "Noun": (one.other_frames, other.other_frames)}
    for kind, (frames, others) in kinds.items():
        if frames is None or others is None:
            continue
        compared = Comparison.of(pair_frames(frames, others), one.text, nouns=kind == "Noun")
        yield f"{kind} role F1", compared.counts
        yield f"{kind} rolesets", compared.rolesets
        for first, second in compared.frames:
            yield f"{kind} frame F1", Counts(bool(first and second), bool(second), bool(first))
            if first and second and first.claim and second.claim:
                yield "Holder", Counts.share(_same_holder(first.claim, second.claim, entities))
                for field in ("status", "polarity", "tense"):
                    is_same = getattr(first.claim, field) == getattr(second.claim, field)
                    yield field.title(), Counts.share(is_same)
    if one.entities is not None and other.entities is not None:
        sides = one.entities, other.entities
        names = ({(each.type, name) for each in side for name in each.names} for side in sides)
        yield "Names F1", Counts.of(*names)


def _same_holder(one: OffsetClaim, other: OffsetClaim, entities: tuple[OffsetEntity, ...]) -> bool:
    """The two may point at different mentions of one entity."""

    def names(claim: OffsetClaim, entity: OffsetEntity) -> bool:
        if isinstance(claim.holder, str):
            return claim.holder == entity.type
        return meet(claim.holder, *entity.names, *entity.pronouns, *entity.descriptions)

    if isinstance(one.holder, tuple) and isinstance(other.holder, tuple) and meet(one.holder, other.holder):
        return True
    return one.holder == other.holder or any(names(one, each) and names(other, each) for each in entities)
