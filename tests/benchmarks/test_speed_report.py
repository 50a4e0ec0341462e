import pytest

from speed.measurements import Measurements
from speed.report import markdown, rows_of


def timing(seconds, texts=10, characters=1000, **more):
    stages = {"stage_seconds": {"translator": seconds / 2}, "verbs": 1}
    return {"texts": texts, "characters": characters, "seconds": seconds} | stages | more


def both(tweets, news=None):
    return {"tweets": tweets, "news": news or tweets}


def throughput(passes, **more):
    profile = {"seconds": 10, "stage_seconds": {"parser": 9}, "model_seconds": 8}
    return {"passes": passes, "profiles": both(profile), "peak_gigabytes": 2, "models": {}} | more


def row(beginning, **parts):
    return next(each for each in rows_of(Measurements(**parts)) if each.name.startswith(beginning))


def test_with_nothing_measured_no_target_is_reached():
    rows = rows_of(Measurements())
    assert {each.reached for each in rows} == {None}
    assert markdown(rows).count("| not measured |") == len(rows)


def test_a_target_is_missed_when_one_genre_misses_it():
    found = row(
        "`projection` against", baseline=both(timing(60)), projection=throughput(both(timing(10), timing(15)))
    )
    assert (found.figures, found.reached) == (pytest.approx({"tweets": 6, "news": 4}), False)
    assert markdown([found]).endswith("| tweets 6.0×, news 4.0× | at least 5.0× | **no** |")


def test_shorter_texts_on_our_side_gain_nothing():
    ours = throughput(both(timing(5, characters=500)))
    found = row("`projection` against", baseline=both(timing(60)), projection=ours)
    assert found.figures["tweets"] == pytest.approx(6)


@pytest.mark.parametrize(("error_rate", "reached"), [(5.0, True), (5.1, False)])
def test_a_faster_aligner_counts_only_at_no_worse_an_error_rate(error_rate, reached):
    found = row("The aligner", aligner=timing(1, error_rate=error_rate), simalign=timing(9, error_rate=5.0))
    assert found.reached is reached


def test_twice_the_least_possible_time_is_half_of_the_limit():
    limit = {
        "precision": "int8",
        "operations": both(1000),
        "operations_per_second": 200,
    }
    found = row("`direct` against the limit", direct=throughput(both(timing(10)), limit=limit))
    assert (found.figures, found.reached) == (both(0.5), False)


@pytest.mark.parametrize(
    ("name", "parts", "figure"),
    [
        ("One text's latency", {"baseline": both(timing(10)), "latency": both(timing(4))}, 0.4),
        ("Start-up", {"start_up": {"revision": "abc", "earlier_seconds": [60, 10], "seconds": [7, 6]}}, 0.6),
        ("Time outside the models", {"projection": throughput(both(timing(10)))}, 0.2),
        (
            "A job",
            {
                "projection": throughput(both(timing(7))),
                "job": {"timings": both(timing(10)), "peak_gigabytes": {}, "bytes_per_tweet": 1},
            },
            0.7,
        ),
        (
            "F1 lost",
            {
                "f1": {method: both([(8, 10, 10)]) for method in ("projection", "direct")},
                "float32_f1": {method: both([(9, 10, 10)]) for method in ("projection", "direct")},
            },
            10,
        ),
    ],
)
def test_a_poor_result_misses_its_target(name, parts, figure):
    found = row(name, **parts)
    assert (next(iter(found.figures.values())), found.reached) == (pytest.approx(figure), False)
