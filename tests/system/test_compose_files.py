import shutil
from urllib.parse import urlsplit

import pytest

from rolecast_pipeline.routes import CORE_STAGES
from rolecast_pipeline.table import STAGES
from support.compose import compose_config, image_locks, image_recipe, resolved
from support.installs import locked
from support.processes import ROOT

MODEL_SERVICES = set(CORE_STAGES) - {"projector"}
HOSTS = ("docker-compose.yml", "deploy/compose.hosts.yml")
SECRETS = {"ROLECAST_SERVICE_SECRET": "stage-secret", "ROLECAST_REDIS_PASSWORD": "redis-secret"}


@pytest.fixture(scope="module")
def services():
    return resolved(profile="stance")


def published(services):
    return {name: service["ports"] for name, service in services.items() if "ports" in service}


def with_torch(services):
    return {
        name
        for name, service in services.items()
        if "build" in service and any("torch" in locked(lock) for lock in image_locks(service))
    }


def test_every_stage_is_a_service_and_the_optional_ones_need_their_profiles():
    optional = {"stance", "hindi-english", "hindi-english-models"}
    everything = {"gateway", "worker", "redis", "models", *optional, *STAGES}
    assert set(resolved(profile="*")) == everything
    assert set(resolved()) == everything - optional


def test_the_hindi_english_stage_finds_its_weights_converted_by_a_service_that_ends():
    services = resolved(profile="hindi-english")
    stage, converter = services["hindi-english"], services["hindi-english-models"]
    assert stage["depends_on"]["hindi-english-models"]["condition"] == "service_completed_successfully"
    assert (converter["environment"], converter["volumes"]) == (stage["environment"], stage["volumes"])
    assert converter["restart"] == "no"


def test_the_hindi_english_service_comes_with_its_profile_and_is_guarded_like_any_stage():
    url = "http://hindi-english:8000"
    services = resolved(*HOSTS, profile="hindi-english", ROLECAST_HINDI_ENGLISH_URL=url, **SECRETS)
    stage = services["hindi-english"]
    assert stage["command"][:3] == ["rolecast", "serve", "hindi-english"]
    assert stage["environment"] == services["parser"]["environment"]
    assert "hindi-english" in stage["environment"]["ROLECAST_ALLOWED_HOSTS"].split()
    assert {
        services[name]["environment"]["ROLECAST_HINDI_ENGLISH_URL"] for name in ("gateway", "worker")
    } == {url}


def test_every_service_has_a_health_check_and_restarts(services):
    for service in (service for name, service in services.items() if name != "models"):
        assert service["healthcheck"]["test"][0] == "CMD"
        assert service["restart"] == "unless-stopped"


def test_no_service_runs_as_root(services):
    for service in services.values():
        user = service.get("user") or image_recipe(service).rpartition("USER ")[2].split()[0]
        assert user in ("rolecast", "redis")


def test_one_service_converts_with_torch_and_the_stages_that_need_its_work_wait_for_it(services):
    assert with_torch(services) == {"models"}
    assert {name for name in services if "models" in services[name].get("depends_on", ())} == MODEL_SERVICES


def test_a_precision_gives_the_stages_torch_in_images_of_another_name(services):
    precise = resolved(ROLECAST_PRECISION="float32")
    assert with_torch(precise) == {"models", *MODEL_SERVICES}
    assert all(precise[name]["image"] != services[name]["image"] for name in MODEL_SERVICES)


def test_the_model_services_share_one_volume_for_all_that_they_download(services):
    for name in MODEL_SERVICES:
        [volume] = services[name]["volumes"]
        assert (volume["type"], volume["source"]) == ("volume", "models")
        for variable in ("HF_HOME", "ROLECAST_CACHE_DIR"):
            assert services[name]["environment"][variable].startswith(f"{volume['target']}/")


def test_the_precision_reaches_every_model_service():
    services = resolved(ROLECAST_PRECISION="float32")
    assert {services[name]["environment"]["ROLECAST_PRECISION"] for name in MODEL_SERVICES} == {"float32"}


def test_jobs_and_the_queue_are_in_volumes_and_a_worker_has_none(services):
    [jobs] = services["gateway"]["volumes"]
    assert (jobs["type"], jobs["target"]) == (
        "volume",
        services["gateway"]["environment"]["ROLECAST_DATA_DIR"],
    )
    assert ("volume", "/data") in [(each["type"], each["target"]) for each in services["redis"]["volumes"]]
    assert "volumes" not in services["worker"]


def test_workers_and_stages_have_nothing_that_stops_them_scaling(services):
    for name in ("worker", *CORE_STAGES):
        assert not {"container_name", "ports", "hostname"} & set(services[name])


def test_only_the_gateway_is_published_and_only_on_the_loopback(services):
    [(name, [port])] = published(services).items()
    assert (name, port["host_ip"], port["target"]) == ("gateway", "127.0.0.1", 8000)


def test_every_service_answers_to_the_name_that_the_others_call_it_by(services):
    urls = [url for name, url in services["worker"]["environment"].items() if name.endswith("_URL") and url]
    hosts = {urlsplit(url).hostname for url in urls} - {"redis"}
    assert hosts == {"gateway", "fast", *CORE_STAGES}
    for host in hosts:
        assert host in services[host]["environment"]["ROLECAST_ALLOWED_HOSTS"].split()


def test_the_gpu_override_gives_a_gpu_to_the_model_services_alone():
    services = resolved("docker-compose.yml", "deploy/compose.gpu.yml")
    assert {
        name for name, service in services.items() if service.get("deploy", {}).get("resources")
    } == MODEL_SERVICES - {"translator"}
    for name in MODEL_SERVICES - {"translator"}:
        [device] = services[name]["deploy"]["resources"]["reservations"]["devices"]
        assert device["capabilities"] == ["gpu"]
        assert "cuda" in image_locks(services[name])
        assert services[name]["environment"]["ROLECAST_DEVICE"] == "auto"


def test_the_hosts_override_publishes_the_rest_and_gives_each_its_secret():
    services = resolved(*HOSTS, **SECRETS)
    ports = published(services)
    assert set(ports) == {"gateway", "redis", "fast", *CORE_STAGES}
    assert {port["target"]: port["host_ip"] for port in ports["gateway"]} == {
        8000: "127.0.0.1",
        8001: "0.0.0.0",
    }
    assert services["redis"]["command"][-2:] == ["--requirepass", "redis-secret"]
    for name in set(services) - {"redis"}:
        assert services[name]["environment"]["ROLECAST_SERVICE_SECRET"] == "stage-secret"


def test_workers_on_another_host_read_the_env_file_at_the_root(tmp_path):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    settings = SECRETS | {"ROLECAST_MAIN_HOST": "main-host"}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    worker = resolved(tmp_path / "deploy" / "compose.worker.yml", env_file=None)["worker"]
    assert worker["environment"]["ROLECAST_REDIS_URL"] == "redis://:redis-secret@main-host:6379"
    assert worker["build"]["context"] == str(tmp_path)


@pytest.mark.parametrize("missing", SECRETS)
@pytest.mark.parametrize("value", [None, ""])
def test_the_hosts_override_refuses_to_start_without_a_secret(missing, value):
    config = compose_config(*HOSTS, **SECRETS | {missing: value})
    assert config.returncode != 0
    assert missing in config.stderr
