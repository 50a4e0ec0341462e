"""A job through the gateway, Redis, RQ and the stages over HTTP, from its upload to its last result."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import httpx
from rig import ROOT, Rig, Usage, free_ports, process, wait_for_answer, wait_for_workers

from speed.compose import local_services
from speed.measurements import Job, Stopwatch, Timing
from speed.texts import Data, Skipped


def measure(data: Data) -> Job:
    if not shutil.which("redis-server"):
        raise Skipped("it needs redis-server on the PATH")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        layout = local_services(ROOT / "docker-compose.yml", folder, iter(free_ports(32)))
        services = {service.name: service for service in layout}
        running: dict[str, list[Usage]] = {
            service.name: [
                stack.enter_context(process(service.command, service.variables | path, folder))
                for _ in range(service.replicas)
            ]
            for service in layout
        }
        # The gateway comes last: asked too soon, it would keep probing the stages that are loading.
        for service in sorted(layout, key=lambda each: each.name == "gateway"):
            if service.url:
                wait_for_answer(f"{service.url}/readyz")
        wait_for_workers(services["worker"].variables["ROLECAST_REDIS_URL"], len(running["worker"]))
        http = stack.enter_context(httpx.Client(base_url=str(services["gateway"].url), timeout=600))
        rig = Rig(folder, http, running["gateway"][0], running["worker"])

        _run(rig, [text for corpus in data.corpora.values() for text in corpus.warm_up])
        jobs = {genre: _run(rig, corpus.medium) for genre, corpus in data.corpora.items()}
        tweets, stored = jobs["tweets"]
        return Job(
            timings={genre: timing for genre, (timing, _) in jobs.items()},
            peak_gigabytes={
                name: max(each.peak_megabytes for each in replicas) / 1000
                for name, replicas in running.items()
            },
            bytes_per_tweet=stored / tweets.texts,
        )


def _run(rig: Rig, texts: Sequence[str]) -> tuple[Timing, int]:
    """Its timing, and the bytes that it leaves on disk."""
    corpus = rig.folder / "corpus.jsonl"
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    with (watch := Stopwatch()).running():
        status = rig.wait(rig.submit(corpus, "projection"))
        rig.http.get(f"/v1/jobs/{status.id}/results").raise_for_status()
    if status.done != len(texts):
        raise RuntimeError(f"Only {status.done} of {len(texts)} texts were labelled.")
    stored = sum(file.stat().st_size for file in (rig.folder / "jobs" / status.id).rglob("*"))
    return watch.timing(texts).model_copy(update={"cpu_seconds": None}), stored
