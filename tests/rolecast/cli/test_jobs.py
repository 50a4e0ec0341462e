import json
import sys
import threading
from datetime import UTC, datetime

import pytest

from rolecast.cli.job_display import status_lines, table_lines
from rolecast.cli.main import main
from rolecast.client import Client
from rolecast.evaluation.sample import evaluate_sample
from rolecast_core.job import JobStatus
from rolecast_core.settings import Settings
from rolecast_gateway.app import create_app
from rolecast_pipeline.pipeline import Pipeline
from support.processes import PATIENCE
from support.threads import serving


@pytest.fixture
def labelling(pipeline, monkeypatch):
    """A real gateway, whose labelling waits while this event is clear."""
    allowed, label = threading.Event(), Pipeline.label
    monkeypatch.setattr(Pipeline, "label", lambda *args: allowed.wait(PATIENCE) and label(*args))
    allowed.set()
    with serving(create_app(pipeline, Settings(), evaluate_sample)) as url:
        monkeypatch.setenv("ROLECAST_URL", url)
        yield allowed
        allowed.set()


@pytest.fixture
def jobs(labelling, tmp_path, monkeypatch, capfd):
    """Runs `rolecast jobs` beside a corpus, and gives what it printed."""
    (tmp_path / "tweets.csv").write_text("id,text\n007,Nous soutenons votre projet.\n008,\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rolecast.cli.main.log_with", lambda formatter: None)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["rolecast", "jobs", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capfd.readouterr()
        assert (ended.value.code or 0) == status, printed.err
        return printed

    return run


def test_a_corpus_goes_from_submit_to_a_file_of_results(jobs, tmp_path):
    submitted = jobs("submit", "tweets.csv", "--method", "direct", "--wait")
    job = submitted.out.strip()

    assert "done: 2 of 2 documents, 1 failed" in submitted.err
    assert jobs("list").out.splitlines()[1].split()[:4] == [job, "done", "2/2", "1"]
    assert json.loads(jobs("status", job, "--json").out)["done"] == 1
    assert "Roleset=support.01" in jobs("results", job).out
    jobs("results", job, "--output", "out.jsonl")
    assert [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").open()] == ["007", "008"]
    assert jobs("failures", job).out.split("\t")[:2] == ["008", "empty-text"]
    jobs("delete", job)
    assert jobs("list", "--json").out == ""


def test_an_unfinished_job_gives_a_file_only_when_asked_and_can_be_resumed(jobs, labelling, tmp_path):
    labelling.clear()
    job = jobs("submit", "tweets.csv", "--method", "direct").out.strip()

    assert "--wait" in jobs("results", job, "-o", "out.conllu", status=1).err
    assert "cancelled" in jobs("cancel", job).err
    assert "rolecast jobs retry" in jobs("results", job, "-o", "out.conllu", "--wait", status=1).err
    assert "cancelled" in jobs("status", job, "--wait", status=1).out
    assert [file.name for file in tmp_path.iterdir()] == ["tweets.csv"]
    assert "cancelled" in jobs("results", job, "--partial").err
    labelling.set()
    assert "done: 2 of 2" in jobs("retry", job, "--wait").err


def test_a_key_makes_a_repeated_command_give_the_same_job(jobs):
    command = ("submit", "tweets.csv", "--method", "direct", "--idempotency-key", "march")

    assert jobs(*command).out == jobs(*command).out
    with Client() as client:
        assert len(list(client.jobs())) == 1


def test_each_mistake_gets_one_line_that_names_it(jobs):
    mistakes = {
        ("submit", "missing.csv"): "missing.csv",
        ("submit", "tweets.csv", "--text-field", "texto"): "texto",
        ("submit", "tweets.csv", "--deliver", "nowhere"): "nowhere",
        ("status", "0" * 24): "job",
        ("results", "0" * 24, "-o", "missing/out.csv"): "folder",
    }
    for arguments, cause in mistakes.items():
        [line] = jobs(*arguments, status=1).err.splitlines()
        assert cause in line


def test_a_running_job_shows_its_rate_and_time_left_and_its_name_stays_text():
    counts = {"total": 500_000, "done": 1_990, "failed": 10, "distinct": 400_000}
    job = JobStatus(
        id="a",
        status="running",
        name="\x1b[2J\n.csv",
        lang="fr",
        method="direct",
        created=datetime.now(UTC),
        rate=12.34,
        seconds_left=3_725,
        **counts,
    )

    assert status_lines(job)[1] == "running: 2,000 of 500,000 documents, 10 failed, 12.3/s, 1:02:05 left"
    assert table_lines([job])[1].split()[2:6] == ["2,000/500,000", "10", "12.3/s", "1:02:05"]
    assert all(line.isprintable() for line in (*status_lines(job), *table_lines([job])))
