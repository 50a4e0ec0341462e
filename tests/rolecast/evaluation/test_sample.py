import pytest

from rolecast.evaluation.sample import evaluate_sample
from rolecast_core.settings import Settings
from rolecast_gateway.review.drawing import DrawnFrame
from rolecast_gateway.review.samples import Labels, Samples
from rolecast_jobs.store import JobStore
from support.built import clause, finished_job
from support.processes import run_rolecast


def labels(name, second_role):
    spans = [{"role": "ARG0", "start": 0, "end": 1}, {"role": second_role, "start": 2, "end": 3}]
    return Labels(name=name, sentences=[{1: DrawnFrame(roleset="support.01", arguments=spans)}])


@pytest.fixture
def samples():
    """A agrees with the model on four texts. B labels two, and differs on one argument of the four."""
    store = JobStore(Settings().data_dir)
    samples = Samples(finished_job(store, [clause(f"Marie soutient projet{at}") for at in range(8)]))
    samples.draw(5, 1, store)
    for item in range(4):
        samples.label(1, item, labels("A" if item < 2 else "a", "ARG1"))
    samples.label(1, 0, labels("B", "ARG1"))
    samples.label(1, 1, labels("B", "ARGM-LOC"))
    samples.label(1, 2, Labels(name="B", sentences=[{}], finished=False))
    return samples


def test_the_model_and_the_people_are_scored_on_finished_texts(samples):
    report = evaluate_sample(samples, samples.all()[0])
    assert {name: (each.f1, each.documents) for name, each in report.model_by_person.items()} == {
        "A": (100, 4),
        "B": (75, 2),
    }
    assert report.model.f1 == pytest.approx(100 * 11 / 12)
    assert report.model.interval[0] < report.model.f1 < report.model.interval[1]
    [agreement] = report.agreement
    assert (agreement.people, agreement.score.f1, agreement.score.documents) == (("A", "B"), 75, 2)


def test_the_command_prints_the_score_its_interval_and_the_agreement(samples):
    printed = run_rolecast("evaluate", "sample").stdout
    assert "model: F1 91.7 (95% interval " in printed
    assert "agreement of A and B: F1 75.0" in printed


def test_the_command_says_how_to_get_a_sample():
    result = run_rolecast("evaluate", "sample")
    assert result.returncode == 1
    assert "Draw one on a job's page" in result.stderr
