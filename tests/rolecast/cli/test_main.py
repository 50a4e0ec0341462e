import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from rolecast.cli.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr("rolecast.cli.main.log_with", lambda formatter: None)

    def run_main(*arguments, **variables):
        monkeypatch.setattr(sys, "argv", ["rolecast", *map(str, arguments)])
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run_main


EXPOSED = ("--host", "127.0.0.1", "--published-on", "192.0.2.1")


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "cause"),
    [
        (["lable"], {}, 2, "Did you mean 'label'"),
        (["serve", "--port", "many"], {}, 2, "--port"),
        (["serve", "tagger"], {}, 2, "'english-srl'"),
        (["label", "--text", "a", "--method", "magic"], {}, 2, "'fcfa'"),
        (
            ["models", "pull"],
            {"ROLECAST_THREADS": "0"},
            1,
            "ROLECAST_THREADS: Input should be greater than 0",
        ),
        (["models", "pull"], {"ROLECAST_MODEL_DIR": "no-such-folder"}, 1, "not a model folder"),
        (["serve"], {"ROLECAST_API_KEY": "two words"}, 1, "ROLECAST_API_KEY"),
        (["serve", "--host", "0.0.0.0"], {}, 1, "ROLECAST_API_KEY"),
        (["serve", "--host", ""], {}, 1, "ROLECAST_API_KEY"),
        (["serve", *EXPOSED], {}, 1, "ROLECAST_API_KEY"),
        (["serve", "projector", "--host", "::"], {}, 1, "ROLECAST_SERVICE_SECRET"),
        (
            ["serve", "--host", "0.0.0.0", "--internal-port", 0],
            {"ROLECAST_API_KEY": "k"},
            1,
            "SERVICE_SECRET",
        ),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_cause(run, monkeypatch, arguments, variables, status, cause):
    monkeypatch.setattr("rolecast.serving.listen", lambda host, port: pytest.fail("It went on to listen"))
    code, output, errors = run(*arguments, **variables)
    assert (code, output, errors.count("\n")) == (status, "", 1)
    assert cause in errors
    assert "two words" not in errors


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, _, errors = run("serve", "projector", "--port", port)
    assert (code, errors) == (
        1,
        f"rolecast: Cannot listen on 127.0.0.1, port {port}: Address already in use.\n",
    )


def test_the_version_and_the_help_are_results(run):
    assert run("--version") == (0, f"{version('rolecast')}\n", "")
    code, output, _ = run()
    assert code == 0
    assert all(command in output for command in ("label", "explain", "serve", "worker", "jobs", "models"))


@pytest.mark.parametrize(
    ("modules", "absent"),
    [
        ("rolecast.cli.main", {"torch", "numpy", "fastapi", "redis", "pandas", "spacy"}),
        (
            "rolecast.client, rolecast.serving, rolecast_gateway.app, rolecast_worker.worker, "
            "rolecast_projector.projector",
            {"torch", "transformers", "spacy"},
        ),
    ],
)
def test_heavy_libraries_load_only_where_they_are_used(modules, absent):
    program = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert absent & set(loaded.stdout.split()) == set()


@pytest.mark.models
def test_the_command_ends_with_its_own_status_while_an_abandoned_thread_computes():
    program = """
import threading, torch
from rolecast.cli.main import run

def multiply():
    while True:
        torch.ones(64, 64) @ torch.ones(64, 64)

threading.Thread(target=multiply, daemon=True).start()
run()
"""
    ended = subprocess.run([sys.executable, "-c", program, "no-such-command"], capture_output=True, text=True)
    assert ended.returncode == 2
    assert "no-such-command" in ended.stderr
