"""Does memory stay flat, and time grow in step, as a job grows?"""

import json
import time
from typing import Annotated

import typer
from rig import running


def measure(documents: int, workers: int, delay: float) -> dict[str, float]:
    with running(workers=workers, delay=delay) as rig:
        corpus = rig.generated_corpus(documents)
        processes = [rig.gateway, *rig.workers]
        idle, began = sum(each.cpu_seconds for each in processes), time.monotonic()
        job = rig.submit(corpus)
        submitted = time.monotonic()
        status = rig.wait(job)
        labelled = time.monotonic()
        ids = [json.loads(line)["id"] for line in rig.result_lines(job)]
        read = time.monotonic()
        if status.done != documents or ids != [str(at) for at in range(documents)]:
            raise SystemExit(f"The job of {documents:,} documents did not come out whole.")
        figures = {
            "upload, s": submitted - began,
            "labelling, s": labelled - submitted,
            "download, s": read - labelled,
            "CPU of gateway and workers, s": sum(each.cpu_seconds for each in processes) - idle,
            "gateway's peak, MB": rig.gateway.peak_megabytes,
        }
        if rig.workers:
            figures["worker's peak, MB"] = max(each.peak_megabytes for each in rig.workers)
        return figures


def main(
    documents: Annotated[list[int] | None, typer.Option(show_default="10,000, then 100,000")] = None,
    workers: Annotated[int, typer.Option(help="0 measures the single process.")] = 1,
    delay: Annotated[float, typer.Option(help="Seconds for each of a chunk's two calls to a stage.")] = 0.005,
) -> None:
    first: dict[str, float] = {}
    for size in documents or (10_000, 100_000):
        figures = measure(size, workers, delay)
        first = first or figures
        print(f"{size:,} documents")
        for name, figure in figures.items():
            print(f"  {name:32}{figure:8.1f}{figure / first[name]:8.2f} times the first", flush=True)


if __name__ == "__main__":
    typer.run(main)
