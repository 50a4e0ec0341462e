"""Drawing a sample of a job, and labelling it blind."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from pydantic import Field, StringConstraints

from rolecast_core.document import Frozen
from rolecast_gateway.job_dependencies import JobDep, StoreDep
from rolecast_gateway.review.drawing import ByPosition, DrawnFrame
from rolecast_gateway.review.errors import InvalidEdit, JobUnfinished, NothingThere, StaleVersion
from rolecast_gateway.review.samples import BlindItem, Sample, Samples
from rolecast_gateway.review.scores import SampleReport, Scorer
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems

router = APIRouter(prefix="/v1/jobs/{job_id}/samples", tags=["Samples"])

_Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]+$")
]
_Number = Annotated[int, Path(ge=0, lt=2**53)]


class Draw(Frozen):
    size: int = Field(50, strict=True, ge=1, le=2000)
    seed: int = Field(1, strict=True, ge=0, lt=2**53)


class Labels(Frozen):
    name: _Name
    sentences: tuple[ByPosition[DrawnFrame], ...] = Field(
        description="For each sentence, its frames by predicate."
    )
    finished: bool = Field(True, strict=True, description="An unfinished text is kept, and not scored.")
    version: int | None = Field(None, strict=True, description="That of the item which these labels change.")


@router.get("", responses=problems(JobNotFound))
def list_samples(job: JobDep, name: Annotated[_Name | None, Query()] = None) -> list[Sample]:
    """A job's samples, and how far each person is, or the one named."""
    return Samples(job).all(name)


@router.post("", responses=problems(JobNotFound, JobUnfinished))
def draw_sample(job: JobDep, body: Draw, store: StoreDep) -> Sample:
    """Draw distinct texts at random. From then on, they are never exported for training."""
    return Samples(job).draw(body.size, body.seed, store)


@router.get("/{sample}/scores", responses=problems(JobNotFound, NothingThere))
def score_sample(job: JobDep, sample: _Number, request: Request) -> SampleReport:
    """The model against each person, and the people against each other, on the texts that they finished."""
    samples = Samples(job)
    score: Scorer = request.app.state.score_sample
    for each in samples.all():
        if each.number == sample:
            return score(samples, each)
    raise NothingThere(f"This job has no sample {sample}.")


@router.get("/{sample}/items/{item}", responses=problems(JobNotFound, NothingThere))
def read_sample_item(
    job: JobDep, sample: _Number, item: _Number, name: Annotated[_Name, Query()]
) -> BlindItem:
    """A text to label, with this person's own labels and nobody else's."""
    return Samples(job).blind_item(sample, item, name)


@router.put(
    "/{sample}/items/{item}", responses=problems(JobNotFound, NothingThere, InvalidEdit, StaleVersion)
)
def label_sample_item(job: JobDep, sample: _Number, item: _Number, body: Labels) -> BlindItem:
    """Store all of a person's labels for a text."""
    samples = Samples(job)
    samples.label(sample, item, body.name, body.sentences, body.finished, body.version)
    return samples.blind_item(sample, item, body.name)
