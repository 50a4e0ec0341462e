"""Drawing a sample of a job, and labelling it blind."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import Field

from rolecast_core.document import Frozen
from rolecast_gateway.gateway import GatewayDep, JobDep
from rolecast_gateway.review.errors import InvalidEdit, JobUnfinished, NothingThere, StaleVersion
from rolecast_gateway.review.samples import BlindItem, Labels, Name, Sample, SampleReport, Samples
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems

router = APIRouter(prefix="/v1/jobs/{job_id}/samples", tags=["Samples"])

_Number = Annotated[int, Path(ge=0, lt=2**53)]


class Draw(Frozen):
    size: int = Field(50, strict=True, ge=1, le=2000)
    seed: int = Field(1, strict=True, ge=0, lt=2**53)


@router.get("", responses=problems(JobNotFound))
def list_samples(job: JobDep, name: Annotated[Name | None, Query()] = None) -> list[Sample]:
    """A job's samples, and how far each person is, or the one named."""
    return Samples(job).all(name)


@router.post("", responses=problems(JobNotFound, JobUnfinished))
def draw_sample(job: JobDep, body: Draw, gateway: GatewayDep) -> Sample:
    """Draw distinct texts at random. From then on, they are never exported for training."""
    return Samples(job).draw(body.size, body.seed, gateway.store)


@router.get("/{sample}/scores", responses=problems(JobNotFound, NothingThere))
def score_sample(job: JobDep, sample: _Number, gateway: GatewayDep) -> SampleReport:
    """The model against each person, and the people against each other, on the texts that they finished."""
    samples = Samples(job)
    return gateway.score_sample(samples, samples.numbered(sample))


@router.get("/{sample}/items/{item}", responses=problems(JobNotFound, NothingThere))
def read_sample_item(
    job: JobDep, sample: _Number, item: _Number, name: Annotated[Name, Query()]
) -> BlindItem:
    """A text to label, with this person's own labels and nobody else's."""
    return Samples(job).blind_item(sample, item, name)


@router.put(
    "/{sample}/items/{item}", responses=problems(JobNotFound, NothingThere, InvalidEdit, StaleVersion)
)
def label_sample_item(job: JobDep, sample: _Number, item: _Number, body: Labels) -> BlindItem:
    """Store all of a person's labels for a text."""
    samples = Samples(job)
    samples.label(sample, item, body)
    return samples.blind_item(sample, item, body.name)
