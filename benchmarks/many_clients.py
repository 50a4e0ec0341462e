"""What do many clients at once get, below the gateway's bounds and past them?"""

import asyncio
import itertools
import time
from collections import Counter
from typing import Annotated

import httpx
import typer
from rig import running

_serial = itertools.count()


async def client(http: httpx.AsyncClient, answers: Counter[str], until: float) -> None:
    """Labels a text, and after every few submits a job of its own and reads it."""

    async def ask(what: str, method: str, path: str, **content: object) -> httpx.Response:
        response = await http.request(method, path, **content)  # type: ignore[arg-type]
        advice = " with Retry-After" if "Retry-After" in response.headers else ""
        answers[f"{what}: {response.status_code}{advice}"] += 1
        return response

    while time.monotonic() < until:
        number = next(_serial)
        text = f"Nous soutenons le projet {number}"
        response = await ask("label", "POST", "/v1/label", json={"text": text, "method": "direct"})
        if number % 3 == 0:
            job = await ask(
                "submit", "POST", "/v1/jobs", files={"file": ("a.txt", text)}, data={"method": "direct"}
            )
            if job.is_success:
                await ask("status", "GET", job.headers["Location"])
                await ask("results", "GET", f"{job.headers['Location']}/results")
        await asyncio.sleep(float(response.headers.get("Retry-After", 0)))


async def health(http: httpx.AsyncClient, until: float) -> list[float]:
    waits = []
    while (began := time.monotonic()) < until:
        (await http.get("/healthz")).raise_for_status()
        waits.append(time.monotonic() - began)
        await asyncio.sleep(0.2)
    return waits


async def crowd(url: httpx.URL, clients: int, seconds: float) -> None:
    answers: Counter[str] = Counter()
    until = time.monotonic() + seconds
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=url, timeout=120, limits=limits) as http:
        checks = asyncio.create_task(health(http, until))
        await asyncio.gather(*(client(http, answers, until) for _ in range(clients)))
        waits = await checks
    print(f"{clients} clients for {seconds:g} s")
    for answer, count in sorted(answers.items()):
        print(f"{count:8}  {answer}")
    print(f"{len(waits):8}  healthz: 200, the slowest in {max(waits):.2f} s")


def main(
    clients: Annotated[list[int] | None, typer.Option(show_default="32, then 160")] = None,
    seconds: float = 15,
    workers: Annotated[int, typer.Option(help="0 measures the single process.")] = 2,
    delay: Annotated[float, typer.Option(help="Seconds for each call to a stage.")] = 1,
) -> None:
    with running(workers=workers, delay=delay) as rig:
        for count in clients or (32, 160):
            asyncio.run(crowd(rig.http.base_url, count, seconds))


if __name__ == "__main__":
    typer.run(main)
