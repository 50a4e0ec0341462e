"""Parts die in the middle of a job, and every id still comes out once."""

import os
import resource
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from support.deployment import Deployment, sentences
from support.faulty_parser import HELD, POISON
from support.processes import run_rolecast, wait_until

BOTH_BACKENDS = pytest.mark.parametrize("workers", [0, 2], ids=["sqlite", "redis"])
TEXTS = sentences(24, **{HELD: 9})
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture
def deploy(processes, stage_env, tmp_path):
    return lambda **options: Deployment(processes, stage_env, tmp_path, **options)


def job_in_hand(rolecast):
    """A job of which a part is done, a chunk is in the parser, and a part is still to do."""
    job = rolecast.submit(TEXTS)
    rolecast.wait_until_held()
    assert rolecast.status(job)["status"] == "running"
    return job


def test_a_killed_workers_chunk_goes_to_another_under_the_default_lease(deploy):
    rolecast = deploy(workers=1, ROLECAST_LEASE_SECONDS=None)
    job = job_in_hand(rolecast)
    rolecast.workers[0].kill()
    rolecast.let_go()
    rolecast.start_worker()
    rolecast.assert_whole(job, TEXTS)


@BOTH_BACKENDS
def test_a_killed_gateway_goes_on_where_it_was(deploy, workers):
    rolecast = deploy(workers=workers)
    job = job_in_hand(rolecast)
    finished = wait_until(lambda: [each["text"] for each in rolecast.results(job)])
    rolecast.gateway.kill()
    rolecast.let_go()
    rolecast.gateway.restart()
    rolecast.assert_whole(job, TEXTS)
    assert {rolecast.seen().count(text) for text in finished} == {1}


def test_a_gateway_killed_during_an_upload_leaves_no_half_of_a_job(deploy, processes, tmp_path):
    rolecast = deploy(workers=0)
    corpus = rolecast.gateway.folder / "corpus.txt"
    corpus.write_text("\n".join(sentences(500_000)))
    processes.start(["curl", "-F", f"file=@{corpus}", f"{rolecast.gateway.url}/v1/jobs"])
    [unfinished] = wait_until(lambda: list(tmp_path.glob("jobs/*.tmp")), "the upload to be read")
    rolecast.gateway.kill()
    time.sleep(1)
    rolecast.gateway.restart()
    wait_until(lambda: not unfinished.exists(), "the leftover to be removed")
    assert rolecast.http.get("/v1/jobs").json()["jobs"] == []


@BOTH_BACKENDS
def test_a_killed_stage_fails_no_document_however_often_it_is_tried(deploy, workers):
    rolecast = deploy(workers=workers)
    job = job_in_hand(rolecast)
    rolecast.parser.kill()
    logs = rolecast.workers or [rolecast.gateway]
    wait_until(lambda: sum(each.log.count("goes back to the queue") for each in logs) > 8, "many attempts")
    rolecast.wait_for_obstacle(job, "parser")
    rolecast.let_go()
    rolecast.parser.restart()
    rolecast.assert_whole(job, TEXTS)


@pytest.mark.parametrize("emptied", [False, True], ids=["with-its-data", "empty"])
def test_work_resumes_when_a_killed_redis_comes_back(deploy, emptied):
    rolecast = deploy(workers=1)
    job = job_in_hand(rolecast)
    rolecast.redis.kill()
    rolecast.let_go()
    rolecast.wait_for_obstacle(job, "Redis")
    later = rolecast.submit(["Il part."])
    assert run_rolecast("worker", "--check", env=rolecast.env).returncode == 1
    if emptied:
        shutil.rmtree(rolecast.redis.folder / "appendonlydir")
    rolecast.redis.restart()
    rolecast.assert_whole(job, TEXTS)
    rolecast.assert_whole(later, ["Il part."])
    assert run_rolecast("worker", "--check", env=rolecast.env).returncode == 0


@pytest.mark.parametrize(
    ("workers", "victim"),
    [(0, "parser"), (2, "parser"), (1, "worker"), (0, "gateway")],
    ids=["stage-sqlite", "stage-redis", "worker", "single-process"],
)
def test_a_document_that_kills_every_time_fails_alone(deploy, workers, victim):
    rolecast = deploy(workers=workers)
    mortal = rolecast.workers[0] if victim == "worker" else getattr(rolecast, victim)
    texts = sentences(12, **{POISON: 5})

    def name_victim():
        (rolecast.parser.folder / "victim").write_text(str(mortal.pid))

    def ends_under_supervision():
        if not mortal.is_alive:
            mortal.restart()
            name_victim()
        return rolecast.status(job)["ended"]

    name_victim()
    job = rolecast.submit(texts)
    wait_until(ends_under_supervision, "the job to end")
    results = rolecast.assert_whole(job, texts, failing=[5])
    assert results[5]["error"]["code"] == "poison-document"
    assert ("parser" if victim == "parser" else "process") in results[5]["error"]["detail"]


def test_a_document_that_hangs_its_stage_every_time_fails_alone(deploy):
    rolecast = deploy(workers=0, ROLECAST_STAGE_HANG_SECONDS=4)
    texts = sentences(4, **{HELD: 2})

    def ends_under_supervision():
        if not rolecast.parser.is_alive:
            rolecast.parser.restart()
        return rolecast.status(job)["ended"]

    job = rolecast.submit(texts)
    wait_until(ends_under_supervision, "the job to end")
    assert rolecast.assert_whole(job, texts, failing=[2])[2]["error"]["code"] == "poison-document"


@BOTH_BACKENDS
def test_a_full_disk_holds_jobs_up_and_loses_nothing(deploy, workers, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*OWN_MOUNTS, "true"], check=False).returncode:
        pytest.skip("A small disk needs a mount namespace")
    on_a_small_disk = [*OWN_MOUNTS, "sh", "-c", 'mount -t tmpfs -o size=4m none "$0" && exec "$@"', tmp_path]
    rolecast = deploy(workers=workers, launcher=on_a_small_disk)
    job = job_in_hand(rolecast)
    ballast = Path(f"/proc/{rolecast.gateway.pid}/root{tmp_path}/ballast")
    with suppress(OSError):
        ballast.write_bytes(bytes(8_000_000))
    rolecast.let_go()

    rolecast.wait_for_obstacle(job, "is full")
    refusal = rolecast.post(TEXTS)
    assert (refusal.status_code, refusal.json()["code"]) == (507, "storage-full")
    assert len(rolecast.results(job)) == rolecast.status(job)["done"] < len(TEXTS)
    ballast.unlink()
    rolecast.assert_whole(job, TEXTS)


def test_a_disk_that_refuses_every_write_loses_nothing(deploy):
    rolecast = deploy(workers=0)
    job = job_in_hand(rolecast)
    limits = resource.prlimit(rolecast.gateway.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    rolecast.let_go()
    rolecast.wait_for_obstacle(job, "ROLECAST_DATA_DIR")
    resource.prlimit(rolecast.gateway.pid, resource.RLIMIT_FSIZE, limits)
    rolecast.assert_whole(job, TEXTS)


@pytest.mark.parametrize("workers", [0, 1], ids=["single-process", "worker"])
@pytest.mark.parametrize("in_time", [True, False], ids=["finishes", "returns"])
def test_sigterm_finishes_or_returns_the_chunk_in_hand(deploy, workers, in_time):
    # With a lease this long, the job would never end in time if the chunk were merely dropped.
    rolecast = deploy(workers=workers, ROLECAST_LEASE_SECONDS=3600)
    holder = rolecast.workers[0] if workers else rolecast.gateway
    job = job_in_hand(rolecast)
    holder.popen.terminate()
    if in_time:
        rolecast.let_go()
    assert holder.wait() == 0
    returned = "Returned the chunk in hand" in holder.log
    assert returned or in_time
    rolecast.let_go()
    holder.restart()
    rolecast.assert_whole(job, TEXTS)
    assert rolecast.seen().count(TEXTS[9]) == 1 + returned


def test_a_job_says_when_no_worker_takes_it(deploy):
    rolecast = deploy(workers=1)
    assert wait_until(lambda: "waits for chunks" in rolecast.workers[0].log)
    assert rolecast.workers[0].terminate() == 0
    job = rolecast.submit(["Il part."])
    rolecast.wait_for_obstacle(job, "rolecast worker")
    assert rolecast.status(job)["status"] == "queued"


def test_a_second_gateway_on_the_same_folder_takes_over_from_the_first(deploy, processes, tmp_path):
    rolecast = deploy(workers=0)
    job = job_in_hand(rolecast)
    second = processes.serve(env=rolecast.env | {"ROLECAST_DATA_DIR": tmp_path}, ready=False)
    rolecast.gateway.kill()
    rolecast.let_go()
    rolecast.http.base_url = httpx.URL(second.url)
    rolecast.assert_whole(job, TEXTS)


def test_a_stage_that_is_stopped_is_named_and_the_job_goes_on_with_it(deploy):
    rolecast = deploy(workers=1)
    os.kill(rolecast.parser.pid, signal.SIGSTOP)
    job = rolecast.submit(texts := sentences(6))
    rolecast.wait_for_obstacle(job, "The parser stage is not answering")
    os.kill(rolecast.parser.pid, signal.SIGCONT)
    rolecast.assert_whole(job, texts)


def test_a_worker_that_the_gateway_keeps_refusing_says_why_and_exits(deploy):
    rolecast = deploy(workers=1)
    rolecast.workers[0].env["ROLECAST_INTERNAL_URL"] = rolecast.gateway.url
    worker = rolecast.workers[0].restart()
    job = rolecast.submit(texts := sentences(6))
    assert worker.wait() == 1
    assert "internal port" in worker.log.splitlines()[-1]
    rolecast.start_worker()
    rolecast.assert_whole(job, texts)
