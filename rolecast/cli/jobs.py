"""`rolecast jobs`: corpus jobs on a running server."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import rolecast
from rolecast.cli import inputs
from rolecast.cli.job_display import failure_line, status_lines, table_lines, watching
from rolecast.cli.output import STANDARD_STREAM, output_path, write_pieces
from rolecast_core.document import Options
from rolecast_core.errors import BadInput
from rolecast_core.job import JobStatus
from rolecast_formats.json_lines import json_line
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.registry import format_for

app = typer.Typer(
    help="Label a corpus on a running server. Its key, if it has one, goes in ROLECAST_API_KEY."
)

_DELIVER = "A destination of the server's. It may be repeated."
_IDEMPOTENCY = "With the same key and file, you get the same job and not a second one."
JobArgument = Annotated[str, typer.Argument(metavar="JOB", help="The id that `submit` printed.")]
UrlOption = Annotated[
    str | None, typer.Option(help="The server.", show_default="ROLECAST_URL, or http://127.0.0.1:8000")
]
WaitOption = Annotated[bool, typer.Option("--wait", help="Show the progress until it has ended.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
PartialOption = Annotated[bool, typer.Option("--partial", help="Take what is finished so far.")]


@app.command()
@inputs.with_option_groups
def submit(
    files: Annotated[list[Path], typer.Argument(help="Files, a folder or a zip, or - for standard input.")],
    *,
    options: Options,
    reading: ReadOptions,
    aliases: inputs.AliasesOption = None,
    deliver: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_DELIVER)] = None,
    idempotency_key: Annotated[str | None, typer.Option(help=_IDEMPOTENCY)] = None,
    wait: WaitOption = False,
    url: UrlOption = None,
) -> None:
    """Upload a corpus, and print the id of its job."""
    with rolecast.Client(url) as client:
        job = client.submit(
            [sys.stdin.buffer if file == STANDARD_STREAM else file for file in files],
            **dict(options) | dict(reading),
            aliases=aliases,
            deliver=deliver or (),
            idempotency_key=idempotency_key,
        )
        typer.echo(job.id)
        _report(client, job, wait)


@app.command("list")
def list_jobs(as_json: JsonOption = False, url: UrlOption = None) -> None:
    """List the jobs, the newest first."""
    with rolecast.Client(url) as client:
        jobs = client.jobs()
        _print((job.model_dump_json() for job in jobs) if as_json else table_lines(jobs))


@app.command()
def status(
    job_id: JobArgument, wait: WaitOption = False, as_json: JsonOption = False, url: UrlOption = None
) -> None:
    """Show a job's progress, rate, time left and deliveries."""
    with rolecast.Client(url) as client:
        job = _wait(client, job_id, deliveries=True) if wait else client.job(job_id)
    _print([job.model_dump_json()] if as_json else status_lines(job))
    if wait and job.status != "done":
        raise typer.Exit(1)


@app.command()
def results(
    job_id: JobArgument,
    format: inputs.FormatOption = None,
    output: inputs.OutputOption = None,
    author_field: inputs.AuthorFieldOption = None,
    wait: WaitOption = False,
    partial: PartialOption = False,
    url: UrlOption = None,
) -> None:
    """Download the results, in input order. The file appears only when it is whole."""
    chosen, output = format_for(format, output).name, output_path(output)
    with rolecast.Client(url) as client:
        job = _wait(client, job_id) if wait else client.job(job_id)
        if job.status == "failed" and output and output.is_file():
            raise BadInput(f"Every document of the job failed, so {output} is left as it was.")
        write_pieces(client.export(job_id, chosen, author_field=author_field, partial=partial), output)
    _print(status_lines(job)[1:], err=True)


@app.command()
def answers(
    job_id: JobArgument,
    destination: Annotated[str, typer.Argument(help="A `sentences` destination that the job delivers to.")],
    output: inputs.OutputOption = None,
    wait: WaitOption = False,
    partial: PartialOption = False,
    url: UrlOption = None,
) -> None:
    """Download the documents joined to an English-only detector's answers, as JSON Lines."""
    output = output_path(output)
    with rolecast.Client(url) as client:
        if wait:
            _wait(client, job_id, deliveries=True)
        documents = client.answers(job_id, destination, partial=partial)
        write_pieces((json_line(each.model_dump(mode="json")) for each in documents), output)


@app.command()
def failures(job_id: JobArgument, as_json: JsonOption = False, url: UrlOption = None) -> None:
    """List the documents that failed: the id, the code and the reason."""
    with rolecast.Client(url) as client:
        _print(each.model_dump_json() if as_json else failure_line(each) for each in client.failures(job_id))


@app.command()
def retry(job_id: JobArgument, wait: WaitOption = False, url: UrlOption = None) -> None:
    """Label the failed documents again, and the rest of a cancelled job."""
    with rolecast.Client(url) as client:
        _report(client, client.retry(job_id), wait)


@app.command()
def relabel(job_id: JobArgument, wait: WaitOption = False, url: UrlOption = None) -> None:
    """Label a job's documents again with today's models, and print the id of the new job."""
    with rolecast.Client(url) as client:
        job = client.relabel(job_id)
        typer.echo(job.id)
        _report(client, job, wait)


@app.command()
def cancel(job_id: JobArgument, url: UrlOption = None) -> None:
    """Stop a job. What it has finished is kept."""
    with rolecast.Client(url) as client:
        _print(status_lines(client.cancel(job_id)), err=True)


@app.command()
def delete(job_id: JobArgument, url: UrlOption = None) -> None:
    """Stop a job, and remove it with its results and corrections."""
    with rolecast.Client(url) as client:
        client.delete(job_id)
    _print([f"Job {job_id} is deleted."], err=True)


def _wait(client: "rolecast.Client", job_id: str, deliveries: bool = False) -> JobStatus:
    with watching() as show:
        return client.wait(job_id, deliveries=deliveries, on_status=show)


def _report(client: "rolecast.Client", job: JobStatus, wait: bool) -> None:
    if wait:
        job = _wait(client, job.id, deliveries=True)
    _print(status_lines(job), err=True)
    if wait and job.status != "done":
        raise typer.Exit(1)


def _print(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        typer.echo(line, err=err)
