import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from rolecast_models.folder import MANIFEST, SHIPPED
from support.processes import PATIENCE


def test_weights_that_do_not_fit_the_encoder_stop_the_start_up(processes, stage_env, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "weights")
    manifest = json.loads((folder / MANIFEST).read_text())
    (folder / MANIFEST).write_text(json.dumps(manifest | {"fingerprint": "of another encoder"}))
    variables = stage_env | {"ROLECAST_PARSER_URL": None, "ROLECAST_MODEL_DIR": folder}
    gateway = processes.serve(env=variables, ready=None)
    assert gateway.wait() == 1
    assert "trained on" in json.loads(gateway.log.splitlines()[-1])["message"]


def test_a_data_folder_that_cannot_be_made_stops_the_start_up(processes, stage_env, tmp_path):
    (tmp_path / "file").touch()
    gateway = processes.serve(env=stage_env | {"ROLECAST_DATA_DIR": tmp_path / "file" / "data"}, ready=None)
    assert gateway.wait() == 1
    [line] = gateway.log.splitlines()
    assert str(tmp_path / "file") in line


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_burst_of_clients_gets_no_5xx_and_a_signal_ends_it_cleanly(processes, stage_env, stop):
    gateway = processes.serve(env=stage_env)

    def label(number):
        body = {"text": f"Marie achète {number} pommes.", "method": "direct"}
        return client.post("/v1/label?format=json", json=body).json()["text"]

    with httpx.Client(base_url=gateway.url, timeout=PATIENCE) as client, ThreadPoolExecutor(32) as pool:
        assert list(pool.map(label, range(32))) == [f"Marie achète {number} pommes." for number in range(32)]
    gateway.popen.send_signal(stop)
    assert gateway.wait() == 0
    assert {json.loads(line)["level"] for line in gateway.log.splitlines()} == {"info"}
