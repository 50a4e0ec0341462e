"""How much faster are many workers than one, and what does a document cost the gateway that they share?"""

from typing import Annotated

import typer
from rig import running

CHUNK_DOCUMENTS = 128


def measure(workers: int, chunks: int, delay: float) -> float:
    documents = workers * chunks * CHUNK_DOCUMENTS
    with running(workers=workers, delay=delay, ROLECAST_CHUNK_DOCUMENTS=str(CHUNK_DOCUMENTS)) as rig:
        idle = rig.gateway.cpu_seconds
        status = rig.wait(rig.submit(rig.generated_corpus(documents)))
        if status.done != documents or not status.ended:
            raise SystemExit(f"Only {status.done:,} of {documents:,} documents were labelled.")
        rate = documents / (status.ended - status.created).total_seconds()
        cost = (rig.gateway.cpu_seconds - idle) / documents
    print(
        f"{workers:3} workers: {rate:7.1f} documents/s; {cost * 1000:.2f} ms of the gateway's CPU a document"
    )
    return rate


def main(
    workers: int = 8,
    chunks: Annotated[int, typer.Option(help="For each worker.")] = 15,
    delay: Annotated[float, typer.Option(help="Seconds for each of a chunk's two calls to a stage.")] = 1,
) -> None:
    one, many = (measure(count, chunks, delay) for count in (1, workers))
    print(f"{workers} workers give {many / one:.1f} times the rate of one")


if __name__ == "__main__":
    typer.run(main)
