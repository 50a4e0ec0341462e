"""`fast` through every way in, with no downloaded model and no network."""

import json
import subprocess
import sys

import httpx
import pytest

import rolecast
from rolecast_core.settings import url_variable
from rolecast_pipeline.table import STAGES
from support.processes import PATIENCE, ROLECAST, Processes, environment, run_rolecast, wait_until

TEXTS = [f"Marie soutient le projet numéro {at % 150}." for at in range(170)]


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("offline")
    empty = {"HF_HOME": folder, "HF_HUB_CACHE": folder, "ROLECAST_CACHE_DIR": folder}
    local = dict.fromkeys(map(url_variable, STAGES))
    return local | empty | {"HF_HUB_OFFLINE": 1, "ROLECAST_DATA_DIR": folder / "data", "ROLECAST_THREADS": 2}


@pytest.fixture(scope="module")
def expected():
    return [rolecast.label(text, method="fast").sentences for text in TEXTS]


@pytest.fixture
def corpus(tmp_path):
    (path := tmp_path / "corpus.txt").write_text("\n".join(TEXTS), "utf-8")
    return path


@pytest.fixture(scope="module")
def server(offline, tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("processes")) as processes:
        server = processes.serve(env=offline, ready=False)
        wait_until(lambda: "rolecast models pull" in httpx.get(f"{server.url}/readyz").text)
        yield server


def test_the_command_line_labels_a_corpus_in_order(offline, corpus, expected, tmp_path):
    run = run_rolecast("label", corpus, "--method", "fast", "-o", tmp_path / "out.jsonl", env=offline)
    assert run.returncode == 0, run.stderr
    assert [each.sentences for each in rolecast.read_labelled(tmp_path / "out.jsonl")] == expected


def test_claims_are_counted_from_raw_text(offline, corpus):
    run = run_rolecast("claims", corpus, "--method", "fast", "--format", "jsonl", env=offline)
    assert run.returncode == 0, run.stderr
    assert sum(json.loads(line)["count"] for line in run.stdout.splitlines()) >= len(TEXTS)


def test_a_script_with_no_main_guard_runs_once_and_imports_no_torch(offline, corpus, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, rolecast\n"
        "print('begun')\n"
        "documents = rolecast.stream(rolecast.read(sys.argv[1]), method='fast')\n"
        "print(sum(not each.error for each in documents), 'torch' in sys.modules)\n"
    )
    printed = subprocess.check_output([sys.executable, script, corpus], env=environment(offline), text=True)
    assert printed.split() == ["begun", str(len(TEXTS)), "False"]


def test_a_killed_run_leaves_no_process_behind(offline):
    command = [ROLECAST, "label", "-", "--method", "fast", "--format", "jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(offline), **pipes) as run:
        run.stdin.write("".join(f"Il dort {at} fois.\n" for at in range(400)).encode())
        run.stdin.close()
        assert all(run.stdout.readline() for _ in range(64))
        run.kill()
        run.stdin = None
        # The pipe ends only once every process that inherited it has.
        run.communicate(timeout=PATIENCE)


def test_spacy_gets_the_same_frames_for_each_doc(expected):
    import spacy

    from rolecast.spacy_component import frames_of

    nlp = spacy.blank("fr")
    nlp.add_pipe("rolecast", config={"method": "fast"})
    assert [[(doc.text, frame.roleset) for frame in frames_of(doc)] for doc in nlp.pipe(TEXTS)] == [
        [(text, frame.roleset) for sentence in sentences for frame in sentence.frames]
        for text, sentences in zip(TEXTS, expected, strict=True)
    ]


def test_a_server_that_is_not_ready_answers_fast_and_says_what_the_others_lack(server, expected):
    with rolecast.Client(server.url) as client:
        assert client.label(TEXTS[0], method="fast").sentences == expected[0]
    assert "rolecast models pull" in httpx.post(f"{server.url}/v1/label", json={"text": TEXTS[0]}).text


def test_a_fast_job_passes_one_that_waits_for_its_models(server, corpus, expected):
    with rolecast.Client(server.url) as client:
        client.submit(corpus)
        job = client.wait(client.submit(corpus, method="fast").id, timeout=PATIENCE)
        assert [each.sentences for each in client.results(job.id)] == expected
        assert sum(row.count for row in client.claims(job.id)) >= len(TEXTS)
