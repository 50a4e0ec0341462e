import json
import subprocess
import sys
from pathlib import Path

from support.processes import ROOT

PROGRAM = """
import io, json, sys
from importlib.metadata import distributions
from rolecast.client import Client

with Client(sys.argv[1]) as client:
    text = "Nous soutenons votre projet."
    job = client.wait(client.submit(io.BytesIO(text.encode()), method="direct").id)
    client.download(job.id, "out.conllu")
    [document] = client.results(job.id)
    assert client.explain(text, method="direct").document.sentences == document.sentences
    [proposition] = client.propositions(job.id)
print(json.dumps([proposition.roleset, [each.name.lower() for each in distributions()]]))
"""


def test_the_client_runs_a_job_with_only_httpx_and_pydantic_installed(processes, stage_env, tmp_path):
    uv, python = Path(sys.executable).with_name("uv"), tmp_path / "venv" / "bin" / "python"
    subprocess.run([uv, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([uv, "pip", "install", "--python", python, "httpx", "pydantic"], check=True)
    subprocess.run([uv, "pip", "install", "--python", python, "--no-deps", ROOT], check=True)
    gateway = processes.serve(env=stage_env)

    printed = subprocess.check_output([python, "-I", "-c", PROGRAM, gateway.url], cwd=tmp_path)

    roleset, installed = json.loads(printed)
    assert roleset == "support.01"
    assert not {"torch", "fastapi", "typer", "pydantic-settings", "pydantic_settings"}.intersection(installed)
    assert "Roleset=support.01" in (tmp_path / "out.conllu").read_text()
