import subprocess
import sys

import httpx
import pytest

from support.processes import PATIENCE, ROOT, Processes, wait_until

KEY = "correct-horse"


@pytest.fixture(scope="module")
def server(stage_env, tmp_path_factory):
    variables = stage_env | {"ROLECAST_API_KEY": KEY, "ROLECAST_DATA_DIR": tmp_path_factory.mktemp("data")}
    with Processes(tmp_path_factory.mktemp("processes")) as processes:
        yield processes.serve(env=variables)


def test_every_error_is_a_problem_with_an_example(server):
    document = httpx.get(f"{server.url}/openapi.json", timeout=PATIENCE).json()
    errors = [
        (int(status), response["content"])
        for operations in document["paths"].values()
        for operation in operations.values()
        for status, response in operation["responses"].items()
        if int(status) >= 400
    ]
    assert {status for status, _ in errors} >= {400, 401, 403, 404, 413, 415, 422, 429, 500, 503}
    for status, content in errors:
        [(kind, described)] = content.items()
        assert kind == "application/problem+json"
        assert {example["value"]["status"] for example in described["examples"].values()} == {status}


def finished_job(url):
    with httpx.Client(base_url=url, headers={"X-API-Key": KEY}, timeout=PATIENCE) as client:
        job = client.post("/v1/jobs", files={"file": ("a.txt", "Paul dort.\nNous aimons Paris.")}).json()[
            "id"
        ]
        wait_until(lambda: client.get(f"/v1/jobs/{job}").json()["status"] == "done", "the job")
    return job


def test_schemathesis_finds_no_fault(server, tmp_path):
    # With a real job, the routes under it get past their 404.
    under_a_job = f"""
        [[operations]]
        include-path-regex = "^/v1/jobs/.+/"
        parameters = {{ "path.job_id" = "{finished_job(server.url)}" }}
    """
    (tmp_path / "schemathesis.toml").write_text((ROOT / "schemathesis.toml").read_text() + under_a_job)
    options = ["--checks", "all", "--max-examples", "6", "--seed", "1", "--request-timeout", str(PATIENCE)]
    options += ["--max-response-time", str(PATIENCE)]
    options += ["--suppress-health-check", "too_slow", "--header", f"Authorization: Bearer {KEY}"]
    run = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
