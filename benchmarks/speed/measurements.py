"""What the parts measure. Every ratio is worked out from these, in report.py."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rolecast_core.document import Frozen, Method
from speed.texts import Genre, without_noise


class Timing(Frozen):
    texts: int
    characters: int
    """Without links, mentions and emoji, which cost nothing."""
    seconds: float
    cpu_seconds: float | None = None

    @property
    def rate(self) -> float:
        return self.texts / self.seconds

    def times_as_fast_as(self, other: "Timing") -> float:
        """By the character, so that a sample of slightly shorter texts gains nothing."""
        return (self.characters / self.seconds) / (other.characters / other.seconds)


@dataclass
class Stopwatch:
    seconds: float = 0
    cpu_seconds: float = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        began, cpu_began = time.perf_counter(), time.process_time()
        yield
        self.seconds += time.perf_counter() - began
        self.cpu_seconds += time.process_time() - cpu_began

    def timing(self, texts: Sequence[str]) -> Timing:
        characters = sum(len(without_noise(text)) for text in texts)
        return Timing(
            texts=len(texts), characters=characters, seconds=self.seconds, cpu_seconds=self.cpu_seconds
        )


class BaselinePass(Timing):
    stage_seconds: dict[str, float]
    verbs: int


class Profile(Frozen):
    seconds: float
    stage_seconds: dict[str, float]
    model_seconds: float


class Throughput(Frozen):
    passes: dict[Genre, Timing]
    profiles: dict[Genre, Profile]
    peak_gigabytes: float
    models: dict[str, str]


class Limit(Frozen):
    precision: str
    operations: dict[Genre, int]
    operations_per_second: float


class DirectThroughput(Throughput):
    limit: Limit


class Aligned(Timing):
    error_rate: float


class Job(Frozen):
    timings: dict[Genre, Timing]
    peak_gigabytes: dict[str, float]
    """By process. Pages that several of them map are counted in each."""
    bytes_per_tweet: float


class StartUp(Frozen):
    revision: str
    earlier_seconds: list[float]
    seconds: list[float]


Scores = dict[Method, dict[Genre, list[tuple[int, int, int]]]]
"""For each document, how many arguments are right, predicted, and in the reference."""


class Measurements(Frozen):
    """A field for each part. It is None if the part did not run."""

    baseline: dict[Genre, BaselinePass] | None = None
    projection: Throughput | None = None
    job: Job | None = None
    direct: DirectThroughput | None = None
    latency: dict[Genre, Timing] | None = None
    aligner: Aligned | None = None
    simalign: Aligned | None = None
    start_up: StartUp | None = None
    f1: Scores | None = None
    float32_f1: Scores | None = None
