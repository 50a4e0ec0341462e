"""A sample's scores. The front door, where all scoring lives, hands the gateway its scorer."""

from collections.abc import Callable

from rolecast_core.document import Frozen
from rolecast_gateway.review.samples import Sample, Samples


class Score(Frozen):
    documents: int
    precision: float
    recall: float
    f1: float
    interval: tuple[float, float] | None
    """95%, for the F1. One document gives none."""


class Agreement(Frozen):
    people: tuple[str, str]
    score: Score
    """The second person's arguments against the first's, on the documents that both labelled."""


class SampleReport(Frozen):
    model: Score | None
    """Against everyone's labels together. None until somebody has labelled."""
    model_by_person: dict[str, Score]
    agreement: list[Agreement]


Scorer = Callable[[Samples, Sample], SampleReport]
