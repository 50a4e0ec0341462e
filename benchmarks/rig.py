"""A real gateway, with Redis and workers if asked, in a temporary folder. Linux only: it reads /proc."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from rq import Worker
from tenacity import retry, stop_after_delay, wait_fixed
from usage import Usage

from rolecast_core.job import JobStatus
from rolecast_jobs.redis_queue import open_queue
from rolecast_pipeline.routes import CORE_STAGES

ROOT = Path(__file__).resolve().parents[1]
ROLECAST = Path(sys.executable).with_name("rolecast")
_patiently = retry(stop=stop_after_delay(600), wait=wait_fixed(0.2), reraise=True)


@dataclass(frozen=True)
class Rig:
    folder: Path
    http: httpx.Client
    gateway: Usage
    workers: list[Usage]

    def generated_corpus(self, documents: int) -> Path:
        corpus = self.folder / "corpus.csv"
        with corpus.open("w", encoding="utf-8") as file:
            file.write("id,text\n")
            file.writelines(f"{at},Nous soutenons le projet numéro {at}\n" for at in range(documents))
        return corpus

    def submit(self, corpus: Path, method: str = "direct") -> str:
        with corpus.open("rb") as file:
            response = self.http.post("/v1/jobs", files={"file": file}, data={"method": method})
        return JobStatus.model_validate_json(response.raise_for_status().content).id

    def status(self, job: str) -> JobStatus:
        return JobStatus.model_validate_json(self.http.get(f"/v1/jobs/{job}").raise_for_status().content)

    def wait(self, job: str) -> JobStatus:
        while not (status := self.status(job)).has_ended:
            time.sleep(0.1)
        return status

    def result_lines(self, job: str) -> Iterator[str]:
        with self.http.stream("GET", f"/v1/jobs/{job}/results?format=jsonl") as response:
            rest = b""
            for piece in response.raise_for_status().iter_bytes():
                *lines, rest = (rest + piece).split(b"\n")
                yield from (line.decode() for line in lines)


@contextmanager
def running(*, workers: int, delay: float | None, **variables: str) -> Iterator[Rig]:
    """No workers means the single process. No delay means the real stages, as the environment has them."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        port, internal_port, redis_port, stage_port = free_ports(4)
        redis_url = f"redis://127.0.0.1:{redis_port}" if workers else ""
        variables |= {
            "ROLECAST_API_KEY": "",
            "ROLECAST_DATA_DIR": str(folder),
            "ROLECAST_REDIS_URL": redis_url,
            "ROLECAST_INTERNAL_PORT": str(internal_port),
            "ROLECAST_INTERNAL_URL": f"http://127.0.0.1:{internal_port}",
        }

        def start(*argv: object) -> Usage:
            return stack.enter_context(process(argv, variables, folder))

        if delay is not None:
            start(sys.executable, ROOT / "benchmarks/delayed_stages.py", stage_port, delay)
            stages = f"http://127.0.0.1:{stage_port}"
            variables |= {f"ROLECAST_{name.replace('-', '_').upper()}_URL": stages for name in CORE_STAGES}
            wait_for_answer(f"{stages}/openapi.json")
        if workers:
            start(
                "redis-server",
                ROOT / "deploy/redis.conf",
                "--bind",
                "127.0.0.1",
                "--port",
                redis_port,
            )
        gateway = start(ROLECAST, "serve", "--port", port)
        started = [start(ROLECAST, "worker") for _ in range(workers)]
        url = f"http://127.0.0.1:{port}"
        wait_for_answer(f"{url}/readyz" if delay is None else f"{url}/healthz")
        if workers:
            wait_for_workers(redis_url, workers)
        yield Rig(
            folder,
            stack.enter_context(httpx.Client(base_url=url, timeout=600, trust_env=False)),
            gateway,
            started,
        )


@contextmanager
def process(argv: Iterable[object], variables: Mapping[str, str], folder: Path) -> Iterator[Usage]:
    """It runs in the folder, writes to the log there, and is killed on leaving."""
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(
            [str(each) for each in argv], env={**os.environ, **variables}, cwd=folder, stdout=log, stderr=log
        ) as started,
    ):
        try:
            yield Usage(started.pid)
        finally:
            started.kill()


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@_patiently
def wait_for_answer(url: str) -> None:
    # The address is plain HTTP, and loading the certificates at each try would be most of the wait.
    httpx.get(url, verify=False, trust_env=False).raise_for_status()


@_patiently
def wait_for_workers(redis_url: str, workers: int) -> None:
    if (count := Worker.count(queue=open_queue(redis_url))) < workers:
        raise TimeoutError(f"Only {count} of {workers} workers started.")
