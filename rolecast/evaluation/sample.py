"""Scores the model against people's blind labels, and those people against each other."""

from collections.abc import Mapping
from itertools import combinations

from rolecast.evaluation.bootstrap import scores
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import Comparison, compare, pair_frames
from rolecast_core.offsets import OffsetDocument
from rolecast_gateway.review.samples import Agreement, Sample, SampleReport, Samples, Score


def evaluate_sample(samples: Samples, sample: Sample) -> SampleReport:
    references = {
        name: {item: samples.reference(sample.number, item, name) for item in items}
        for name, items in sorted(sample.labelled.items())
    }
    answers = {item: samples.answer(sample.number, item) for item in set().union(*references.values())}
    counts = {
        name: {item: compare(reference, answers[item]).counts for item, reference in labelled.items()}
        for name, labelled in references.items()
    }
    # The interval resamples documents, so two people's labels of one document must stay together.
    pooled = [
        sum((each[item] for each in counts.values() if item in each), Counts()) for item in sorted(answers)
    ]
    return SampleReport(
        model=_score(pooled) if pooled else None,
        model_by_person={name: _score(list(each.values())) for name, each in counts.items()},
        agreement=[
            Agreement(people=(one, other), score=_score(shared))
            for one, other in combinations(references, 2)
            if (shared := _compare(references[one], references[other]))
        ],
    )


def _compare(one: Mapping[int, OffsetDocument], other: Mapping[int, OffsetDocument]) -> list[Counts]:
    shared = ((one[item], other[item]) for item in sorted(one.keys() & other.keys()))
    return [
        Comparison.of(pair_frames(first.frames, second.frames), first.text).counts for first, second in shared
    ]


def _score(documents: list[Counts]) -> Score:
    found = scores(documents)
    figures = {name: getattr(found.counts, name) for name in ("precision", "recall", "f1")}
    interval = (found.f1.low, found.f1.high) if len(documents) > 1 else None
    return Score(documents=len(documents), interval=interval, **figures)
