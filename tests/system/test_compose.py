"""The services' own commands, environments and health checks, as local processes with no image."""

import base64
import json

import httpx
import pytest
from redis import AuthenticationError, Redis

from rolecast_core.settings import url_variable
from rolecast_pipeline.routes import CORE_STAGES
from support.compose import Images, LocalStack, resolved
from support.processes import PATIENCE, Processes, wait_until

TEXTS = [
    "Nous soutenons votre projet.",
    "Le maire a parlé aux habitants du quartier. Ils refusent de partir !",
    "RT @marie: Je n'aime pas cette réforme 😡 https://t.co/x",
]
STANCE_SECRET = base64.b64encode(bytes(range(32))).decode()


@pytest.fixture(scope="module")
def images(tmp_path_factory):
    return Images(tmp_path_factory.mktemp("images"))


@pytest.fixture(scope="module")
def stack(images, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    services = resolved(profile="stance", STANCE_SECRET=STANCE_SECRET, ROLECAST_THREADS="1")
    with Processes(folder) as processes:
        stack = LocalStack(services, images, processes, folder)
        stack.start("redis").wait_until_up()
        assert stack.start("models").wait() == 0
        started = [
            stack.start(name) for name in (*CORE_STAGES, "fast", "stance", "gateway", "worker", "worker")
        ]
        for process in started:
            process.wait_until_up()
        yield stack


@pytest.fixture(scope="module")
def single_process(tmp_path_factory):
    local = dict.fromkeys(map(url_variable, CORE_STAGES))
    data = {"ROLECAST_DATA_DIR": tmp_path_factory.mktemp("data"), "ROLECAST_THREADS": 1}
    with Processes(tmp_path_factory.mktemp("single")) as processes:
        yield processes.serve(env=local | data)


def label(url, text, method="projection", output="json", **options):
    body = {"text": text, "method": method}
    return httpx.post(f"{url}/v1/label", params={"format": output}, json=body, timeout=PATIENCE, **options)


def run_job(url, **fields):
    with httpx.Client(base_url=url, timeout=PATIENCE) as client:
        job = client.post("/v1/jobs", files={"file": ("texts.txt", "\n".join(TEXTS))}, data=fields).json()[
            "id"
        ]
        wait_until(lambda: client.get(f"/v1/jobs/{job}").json()["status"] == "done", "the job")
        lines = client.get(f"/v1/jobs/{job}/results", params={"format": "jsonl"}).text.splitlines()
    documents = [json.loads(line) for line in lines]
    assert [document["text"] for document in documents] == TEXTS
    assert documents[0]["sentences"][0]["frames"][0]["roleset"] == "support.01"
    return job


def test_a_job_runs_through_the_services_each_with_only_its_own_packages(stack):
    job = run_job(stack.url("gateway"), deliver="stance")
    status = f"{stack.url('gateway')}/v1/jobs/{job}"
    wait_until(lambda: httpx.get(status).json()["deliveries"][0]["state"] == "done", "the delivery")


def test_the_gateway_image_has_all_that_its_routes_import(stack):
    url = stack.url("gateway")
    for output in ("conllu", "csv", "allennlp", "bilingual"):
        assert label(url, TEXTS[0], output=output).status_code == 200
    assert httpx.post(f"{url}/v1/allennlp/predict", json={"sentence": TEXTS[0]}, timeout=PATIENCE).is_success
    assert httpx.post(f"{url}/v1/explain?format=html", json={"text": TEXTS[0]}, timeout=PATIENCE).is_success
    for path in ("/", "/docs", "/openapi.json", "/metrics"):
        assert httpx.get(url + path, timeout=PATIENCE).status_code == 200


@pytest.mark.parametrize("method", ["projection", "fcfa", "direct", "fast"])
def test_the_services_give_the_same_output_as_one_process(stack, single_process, method):
    for text in TEXTS:
        alone = label(single_process.url, text, method)
        assert alone.json()["sentences"][0]["frames"]
        assert label(stack.url("gateway"), text, method).text == alone.text


def test_the_single_process_measures_every_stage(single_process):
    metrics = httpx.get(f"{single_process.url}/metrics").text
    for stage in CORE_STAGES:
        for metric in ("rolecast_stage_items_total", "rolecast_stage_seconds_count"):
            assert float(metrics.split(f'{metric}{{stage="{stage}"}} ')[1].split()[0]) > 0


def test_one_request_id_is_in_every_log_and_the_text_in_none(stack):
    answer = label(stack.url("gateway"), "Zéphyrine cultive des rutabagas.")
    for name in ("gateway", *CORE_STAGES):
        wait_until(
            lambda name=name: answer.headers["X-Request-ID"] in stack.running[name].log, f"{name}'s log"
        )
    for name in ("gateway", "worker", *CORE_STAGES):
        log = stack.running[name].log
        assert {json.loads(line)["service"] for line in log.splitlines()} <= {name}
        assert "rutabaga" not in log


def test_the_public_port_does_not_serve_the_internal_routes(stack):
    path = "/internal/jobs/none/chunks/0/renew"
    assert httpx.post(stack.url("gateway") + path).status_code == 404
    assert httpx.post(stack.url("gateway", 8001) + path).json()["code"] == "other-release"


def test_a_stage_that_is_down_is_named_and_its_return_is_noticed(stack):
    url = stack.url("gateway")
    stack.running["projector"].kill()
    for answer in (label(url, TEXTS[0]), httpx.get(f"{url}/readyz", timeout=PATIENCE)):
        assert (answer.status_code, answer.json()["code"]) == (503, "stage-unavailable")
        assert "projector" in answer.json()["detail"]
    assert label(url, TEXTS[0], "direct").status_code == 200
    stack.running["projector"].restart()
    stack.running["gateway"].wait_until_up()


def test_a_gateway_published_beyond_the_loopback_does_not_start_without_a_key(images, processes, tmp_path):
    services = resolved(ROLECAST_PUBLISH_HOST="192.0.2.1")
    assert services["gateway"]["ports"][0]["host_ip"] == "192.0.2.1"
    gateway = LocalStack(services, images, processes, tmp_path).start("gateway")
    assert gateway.wait() == 1
    assert "ROLECAST_API_KEY" in gateway.log


def test_a_worker_on_another_host_needs_the_secrets_and_no_folder(stack, images, processes, tmp_path):
    secrets = {"ROLECAST_SERVICE_SECRET": "stage-secret", "ROLECAST_REDIS_PASSWORD": "redis-secret"}
    services = resolved("docker-compose.yml", "deploy/compose.hosts.yml", profile="hindi-english", **secrets)
    main = LocalStack(services, images, processes, tmp_path)
    main.borrow(stack, {*CORE_STAGES, "fast"} - {"projector"})
    for name in ("redis", "projector", "gateway"):
        main.start(name).wait_until_up()
    worker = resolved("deploy/compose.worker.yml", ROLECAST_MAIN_HOST="main-host", **secrets)["worker"]
    main.start("worker", worker).wait_until_up()

    run_job(main.url("gateway"))

    assert httpx.post(main.url("projector") + "/v1/stages/projector").status_code == 401
    assert httpx.post(main.url("gateway", 8001) + "/internal/jobs/none/chunks/0/claim").status_code == 401
    with pytest.raises(AuthenticationError):
        Redis("127.0.0.1", main.port("redis", 6379)).ping()
