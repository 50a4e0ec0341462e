"""`rolecast evaluate sample`."""

from typing import TYPE_CHECKING, Annotated

import typer

from rolecast_core.errors import BadInput

if TYPE_CHECKING:
    from rolecast_gateway.review.scores import Score


def sample(
    job: Annotated[
        str | None, typer.Argument(help="A job's id. By default, every job that has a sample.")
    ] = None,
) -> None:
    """The model against samples that people labelled blind on the page, and their agreement."""
    from rolecast.evaluation.sample import evaluate_sample
    from rolecast_core.settings import Settings
    from rolecast_gateway.review.samples import Samples
    from rolecast_jobs.store import JobStore

    store = JobStore(Settings().data_dir)
    found = [
        (each, drawn)
        for each in ([store.open(job)] if job else store.jobs())
        for drawn in Samples(each).all()
    ]
    if not found:
        raise BadInput(
            f"There is no sample in {store.folder}. Draw one on a job's page, "
            "and run this with the gateway's ROLECAST_DATA_DIR."
        )
    for each, drawn in found:
        report = evaluate_sample(Samples(each), drawn)
        typer.echo(f"Job {each.id}, sample {drawn.number}: {drawn.size} texts, seed {drawn.seed}")
        if report.model is None:
            typer.echo("  Nobody has finished a text yet.")
            continue
        typer.echo(_line("model", report.model))
        for name, score in report.model_by_person.items():
            typer.echo(_line(f"model against {name}", score))
        for agreement in report.agreement:
            typer.echo(_line(f"agreement of {' and '.join(agreement.people)}", agreement.score))
        if not report.agreement:
            typer.echo("  Agreement needs two people who have labelled the same texts.")


def _line(name: str, score: "Score") -> str:
    interval = "95% interval {:.1f} to {:.1f}".format(*score.interval) if score.interval else "no interval"
    return (
        f"  {name}: F1 {score.f1:.1f} ({interval}), precision {score.precision:.1f}, "
        f"recall {score.recall:.1f}, texts {score.documents}"
    )
