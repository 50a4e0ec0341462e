"""A job of real tweets through the real models, with single requests beside it."""

import itertools
import json
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rig import Rig, running

from rolecast_core.document import Method
from rolecast_core.formats.reading import read_records


def single_request(rig: Rig, method: Method, number: int) -> float:
    began = time.monotonic()
    body = {"text": f"Nous soutenons vos {number + 2} projets.", "method": method}
    rig.http.post("/v1/label", json=body).raise_for_status()
    return time.monotonic() - began


def main(
    files: Annotated[list[Path], typer.Argument(exists=True, help="In any format that Rolecast reads.")],
    tweets: Annotated[int, typer.Option(help="How many to take, from the first file on.")] = 3000,
    method: Method = "projection",
    workers: Annotated[
        int,
        typer.Option(
            help="0 measures the single process. Give workers their stages in ROLECAST_<STAGE>_URL."
        ),
    ] = 0,
    pause: Annotated[float, typer.Option(help="Seconds between the single requests.")] = 15,
) -> None:
    records = itertools.islice((record for file in files for record in read_records(file)), tweets)
    rows = [json.dumps({"id": str(at), "text": record.text}) for at, record in enumerate(records)]
    with running(workers=workers, delay=None) as rig:
        corpus = rig.folder / "tweets.jsonl"
        corpus.write_text("\n".join(rows))
        alone = [single_request(rig, method, number) for number in range(3)]
        job = rig.submit(corpus, method)
        beside: list[float] = []
        while not (status := rig.status(job)).has_ended:
            typer.echo(f"{status.done + status.failed:,} of {status.total:,}", err=True)
            beside.append(single_request(rig, method, len(alone) + len(beside)))
            time.sleep(pause)
        documents = [json.loads(line) for line in rig.result_lines(job)]
        if [each["id"] for each in documents] != [str(at) for at in range(len(rows))] or not status.rate:
            raise SystemExit("The job did not come out whole.")
        reasons = Counter(each["error"]["code"] for each in documents if each.get("error"))
        stored = sum(file.stat().st_size for file in (rig.folder / "jobs" / job).rglob("*"))
        peaks = ", ".join(f"{each.peak_megabytes:.0f}" for each in [rig.gateway, *rig.workers])
    print(f"{status.total:,} tweets, {status.distinct:,} distinct, by {method}; failed: {dict(reasons) or 0}")
    print(f"{status.total / status.rate:.0f} s, {status.rate:.2f} tweets/s")
    print(f"peak memory {peaks} MB; {stored / status.total / 1000:.1f} kB a tweet on disk")
    for when, waits in (("before", alone), ("during", beside)):
        if waits:
            median, slowest = statistics.median(waits), max(waits)
            print(
                f"{len(waits)} single requests {when} the job: median {median:.2f} s, slowest {slowest:.2f} s"
            )


if __name__ == "__main__":
    typer.run(main)
