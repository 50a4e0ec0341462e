"""The built images, as one deployment. `make test-images` builds them first."""

import base64
import json
from contextlib import closing
from typing import get_args

import httpx
import pytest

from rolecast_core.document import Method
from support.containers import open_stack
from support.processes import PATIENCE, wait_until

SENTENCE = "Nous soutenons votre projet."
STAGES = ("parser", "translator", "english-srl", "french-srl", "aligner", "projector", "fast")
DEFAULT_SERVICES = (*STAGES, "worker", "gateway")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    variables = {
        "STANCE_SECRET": base64.b64encode(bytes(range(32))).decode(),
        "ROLECAST_HINDI_ENGLISH_URL": "http://hindi-english:8000",
        "ROLECAST_CHUNK_DOCUMENTS": "8",
        "ROLECAST_LEASE_SECONDS": "10",
    }
    with closing(open_stack(tmp_path_factory.mktemp("stack"), **variables)) as stack:
        stack.up(*DEFAULT_SERVICES, "stance", "hindi-english")
        yield stack


@pytest.fixture
def http(stack):
    with httpx.Client(base_url=stack.url, timeout=PATIENCE, trust_env=False) as client:
        yield client


def label(http, text=SENTENCE, **options):
    answer = http.post("/v1/label", params={"format": "json"}, json={"text": text, **options})
    assert answer.is_success, answer.text
    return answer.json()


def submit(http, count, **fields):
    rows = [{"id": str(at), "text": f"Paul refuse les {at + 2} réformes du maire."} for at in range(count)]
    files = {"file": ("corpus.jsonl", "\n".join(map(json.dumps, rows)))}
    return "/v1/jobs/" + http.post("/v1/jobs", files=files, data=fields).raise_for_status().json()["id"]


def assert_every_id_once(http, job, count):
    wait_until(lambda: http.get(job).json()["ended"], "the job", 3 * PATIENCE)
    results = list(map(json.loads, http.get(f"{job}/results", params={"format": "jsonl"}).iter_lines()))
    assert [each["id"] for each in results] == [str(at) for at in range(count)]
    assert all(each["sentences"][0]["frames"] for each in results)


@pytest.mark.parametrize("method", get_args(Method))
def test_each_method_labels_a_sentence(http, method):
    frames = label(http, method=method)["sentences"][0]["frames"]
    assert "support.01" in [frame["roleset"] for frame in frames]


def test_hindi_english_is_labelled(http):
    assert label(http, "Ram ne khana khaya", lang="hi-en")["sentences"][0]["frames"]


def test_the_gateway_serves_the_page_and_counts_claims(http):
    assert "<html" in http.get("/").text
    assert "<html" in http.get("/docs").text
    job = submit(http, 3, method="direct")
    assert_every_id_once(http, job, 3)
    assert "Paul" in http.get(f"{job}/claims", params={"format": "csv"}).raise_for_status().text
    for output in ("conllu", "csv", "xlsx", "parquet"):
        assert http.get(f"{job}/results", params={"format": output}).raise_for_status().content


def test_two_workers_run_a_job_and_the_stance_example_takes_its_delivery(stack, http):
    job = submit(http, 64, deliver="stance")
    assert_every_id_once(http, job, 64)
    name = job.rpartition("/")[2]
    assert [name in log for log in stack.logs("worker")] == [True, True]
    wait_until(lambda: http.get(job).json()["deliveries"][0]["state"] == "done", "the delivery")
    assert "Paul" in stack.run_in("stance", "cat", f"/data/{name}.jsonl")
    assert f"{name}.png" in stack.run_in("stance", "ls", "/data")
    print(f"\n{stack.memory()}")


def test_a_job_outlives_a_worker_and_a_stage(stack, http):
    job = submit(http, 160)
    wait_until(lambda: http.get(job).json()["done"], "the first chunk")
    stack.kill("worker")
    stack.kill("english-srl")
    assert not http.get(job).json()["ended"]
    stack.up("english-srl")
    assert_every_id_once(http, job, 160)
    stack.up("worker")


def test_a_job_outlives_the_gateway_and_redis(stack, http):
    job = submit(http, 80)
    wait_until(lambda: http.get(job).json()["done"], "the first chunk")
    stack.kill("gateway")
    stack.kill("redis")
    stack.up("gateway")
    assert_every_id_once(http, job, 80)


@pytest.mark.parametrize("name", DEFAULT_SERVICES)
def test_a_service_is_not_root_and_has_no_torch(stack, name):
    program = "import os, importlib.util as u; print(os.getuid(), u.find_spec('torch'))"
    assert stack.run_in(name, "python", "-c", program).split() == ["10001", "None"]


def test_with_no_gpu_the_cuda_image_says_so_once_and_labels_as_the_cpu_image_does(stack, http):
    stack.up("parser-cuda")
    stack.run_in("parser-cuda", "python", "-c", "import torch; assert torch.version.cuda")
    [log] = stack.logs("parser-cuda")
    assert log.count("Running on the CPU") == 1
    command = ("rolecast", "label", "--text", SENTENCE, "--method", "direct", "--format", "jsonl")
    labelled = json.loads(stack.run_in("parser-cuda", *command))
    assert labelled["sentences"] == label(http, method="direct")["sentences"]
