"""How far two labellings of the same texts agree. Every figure is symmetric."""

from collections.abc import Iterator

from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import compare_labellings, meet
from rolecast_core.offsets import OffsetClaim, OffsetDocument, OffsetEntity


def score_agreement(one: OffsetDocument, other: OffsetDocument) -> Iterator[tuple[str, Counts]]:
    """What either of them did not label is left out."""
    entities = (*(one.entities or ()), *(other.entities or ()))
    for kind, frames, others in (
        ("Verb", one.frames, other.frames),
        ("Noun", one.other_frames, other.other_frames),
    ):
        if frames is None or others is None:
            continue
        for each in compare_labellings(frames, others, one.text, nouns=kind == "Noun"):
            first, second = each.expected, each.got
            yield f"{kind} frame F1", Counts(int(bool(first and second)), int(bool(second)), int(bool(first)))
            yield f"{kind} role F1", each.counts
            yield f"{kind} rolesets", each.rolesets
            if first and second and first.claim and second.claim:
                yield "Holder", Counts(int(_same_holder(first.claim, second.claim, entities)), 1, 1)
                for field in ("status", "polarity", "tense"):
                    yield (
                        field.title(),
                        Counts.of({getattr(first.claim, field)}, {getattr(second.claim, field)}),
                    )
    if one.entities is not None and other.entities is not None:
        names = (
            {(each.type, name) for each in side for name in each.names}
            for side in (one.entities, other.entities)
        )
        yield "Names F1", Counts.of(*names)


def _same_holder(one: OffsetClaim, other: OffsetClaim, entities: tuple[OffsetEntity, ...]) -> bool:
    """The two may point at different mentions of one entity."""

    def names(claim: OffsetClaim, entity: OffsetEntity) -> bool:
        if isinstance(claim.holder, str):
            return claim.holder == entity.type
        return any(
            meet(claim.holder, each) for each in (*entity.names, *entity.pronouns, *entity.descriptions)
        )

    if isinstance(one.holder, tuple) and isinstance(other.holder, tuple) and meet(one.holder, other.holder):
        return True
    return one.holder == other.holder or any(names(one, each) and names(other, each) for each in entities)
