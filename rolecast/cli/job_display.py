"""Jobs as a person reads them."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console, Group, NewLine
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from rolecast_core.delivery import DeliveryStatus
from rolecast_core.job import FailedDocument, JobStatus
from rolecast_explanation.meanings import departures

_SECONDS_BETWEEN_LOG_LINES = 10


def progress_line(job: JobStatus) -> str:
    parts = [f"{job.status}: {job.done + job.failed:,} of {job.total:,} documents"]
    if job.failed:
        parts.append(f"{job.failed:,} failed")
    if job.rate:
        parts.append(_rate(job))
    if job.seconds_left is not None and not job.has_ended:
        parts.append(f"{_time_left(job)} left")
    return ", ".join(parts)


def status_lines(job: JobStatus) -> list[str]:
    how = ", ".join([job.method, *departures(job)])
    lines = [f"Job {job.id}: {job.name}, {how}, submitted {_submitted(job)}", progress_line(job)]
    lines += [*job.read, *_notes(job)]
    if job.failed:
        lines.append(f"For the reasons: rolecast jobs failures {job.id}")
    return [printable(line) for line in lines]


def table_lines(jobs: Iterable[JobStatus]) -> list[str]:
    """Never cut to the terminal's width, since a part of an id is of no use."""
    rows = [("ID", "STATUS", "FINISHED", "FAILED", "RATE", "LEFT", "SUBMITTED", "FILE")]
    for job in jobs:
        finished, failed = f"{job.done + job.failed:,}/{job.total:,}", f"{job.failed:,}"
        pace = _rate(job), _time_left(job)
        rows.append((job.id, job.status, finished, failed, *pace, _submitted(job), printable(job.name)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def failure_line(failure: FailedDocument) -> str:
    return "\t".join(map(printable, (failure.id, failure.error.code, failure.error.detail)))


def printable(text: str) -> str:
    """Users' text must not move the cursor or break the line."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


@contextmanager
def watching() -> Iterator[Callable[[JobStatus], None]]:
    """Shows progress on standard error: a bar on a terminal, and now and then a line in a log."""
    console = Console(stderr=True)
    last_logged = time.monotonic()
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:

        def show(job: JobStatus) -> None:
            nonlocal last_logged
            text = "\n".join(map(printable, (progress_line(job), *_notes(job))))
            bar = ProgressBar(job.total, job.done + job.failed, width=40)
            live.update(Group(bar, NewLine(), Text(text)), refresh=True)
            if not console.is_terminal and time.monotonic() - last_logged > _SECONDS_BETWEEN_LOG_LINES:
                last_logged = time.monotonic()
                console.out(text, highlight=False)

        yield show


def _notes(job: JobStatus) -> list[str]:
    waiting = [job.waiting_for if job.has_ended else f"Waiting: {job.waiting_for}"] if job.waiting_for else []
    return waiting + [_delivery_line(delivery) for delivery in job.deliveries]


def _delivery_line(delivery: DeliveryStatus) -> str:
    line = f"Delivery to {delivery.destination}: {delivery.state}, {delivery.delivered:,} delivered"
    if delivery.unanswered:
        line += f", {delivery.unanswered:,} unanswered"
    if delivery.last_error:
        line += f". {delivery.last_error}"
    if when := delivery.next_attempt:
        line += f" Attempt {delivery.failed_attempts + 1} is at {when.astimezone():%H:%M:%S}."
    return line


def _rate(job: JobStatus) -> str:
    return f"{job.rate:,.{1 if job.rate >= 1 else 2}f}/s" if job.rate else "-"


def _time_left(job: JobStatus) -> str:
    if job.seconds_left is None or job.has_ended:
        return "-"
    return str(timedelta(seconds=math.ceil(job.seconds_left)))


def _submitted(job: JobStatus) -> str:
    return f"{job.created.astimezone():%Y-%m-%d %H:%M}"
