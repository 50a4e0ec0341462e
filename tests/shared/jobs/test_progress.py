import pytest

from rolecast_jobs.progress import Progress


def run(progress, start, steps, texts):
    progress.begin(start)
    for second in range(start + 1, start + steps + 1):
        progress.advance(second, texts)
    return progress


def test_time_left_counts_texts_and_the_rate_counts_their_copies_too():
    progress = run(Progress(total=2000, distinct=1000, texts_left=1000, created=0), 1, 10, texts=10)
    assert (progress.rate, progress.seconds_left) == pytest.approx((20, 90))


def test_the_estimate_recovers_from_a_long_outage_and_follows_new_workers():
    progress = run(Progress(total=10**6, distinct=10**6, texts_left=10**6, created=0), 1, 3600, texts=1)
    assert run(progress, 30_000, 600, texts=8).rate == pytest.approx(8, rel=0.05)
