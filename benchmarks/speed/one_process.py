"""Rolecast in one process, from texts to CoNLL-U, as `rolecast label` runs it."""

import resource
from collections.abc import Sequence
from itertools import tee

from rolecast.api import dumps
from rolecast.assembly import build_pipeline, build_stages
from rolecast_core.document import Document, Method, Options, Record
from rolecast_core.settings import Settings
from rolecast_models.hardware import collect_garbage_rarely
from rolecast_pipeline.pipeline import Pipeline
from speed.measurements import DirectThroughput, Profile, Stopwatch, Throughput, Timing
from speed.shares import StageClock, model_clock
from speed.texts import Data, Genre

_FOREIGN = "dieser satz ist nicht französisch"
"""It makes the warm-up load the language identifier, which is paid for once and not for each text."""


def projection(data: Data) -> Throughput:
    throughput, _ = _throughput(data, "projection")
    return throughput


def direct(data: Data) -> DirectThroughput:
    from speed.limit import measure_limit  # Its libraries must not count in the memory of `projection`.

    throughput, documents = _throughput(data, "direct")
    return DirectThroughput(**dict(throughput), limit=measure_limit(documents, Settings()))


def latency(data: Data) -> dict[Genre, Timing]:
    """The baseline's own texts, one at a time."""
    pipeline = build_pipeline(Settings())
    for text in data.corpora["tweets"].warm_up[:2]:
        _label(pipeline, [text], "projection")
    timings = {}
    for genre, corpus in data.corpora.items():
        with (watch := Stopwatch()).running():
            for text in corpus.small:
                _label(pipeline, [text], "projection")
        timings[genre] = watch.timing(corpus.small)
    return timings


def _throughput(data: Data, method: Method) -> tuple[Throughput, dict[Genre, list[Document]]]:
    collect_garbage_rarely()
    pipeline, passes, documents = build_pipeline(Settings()), {}, {}
    _label(pipeline, [_FOREIGN, *(text for each in data.corpora.values() for text in each.warm_up)], method)
    for genre, corpus in data.corpora.items():
        texts = corpus.large if method == "direct" else corpus.medium
        with (watch := Stopwatch()).running():
            documents[genre] = _label(pipeline, texts, method)
        passes[genre] = watch.timing(texts)
    # Read before profiling, whose one batch grows with `--scale` past any that a corpus is cut into.
    peak_gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    throughput = Throughput(
        passes=passes,
        profiles={genre: _profile(corpus.profiled, method) for genre, corpus in data.corpora.items()},
        peak_gigabytes=peak_gigabytes,
        models=documents["news"][0].models,
    )
    return throughput, documents


def _profile(texts: Sequence[str], method: Method) -> Profile:
    """In one lane, since lanes would hide each other's time outside the models."""
    stages, settings = StageClock(), Settings()
    pipeline = Pipeline(build_stages(settings, stages.wrap), settings.max_document_chars, lanes=1)
    with model_clock() as models, (watch := Stopwatch()).running():
        dumps(pipeline.label([Record(text=text) for text in texts], Options(method=method)))
    return Profile(seconds=watch.seconds, stage_seconds=stages.seconds(), model_seconds=models.seconds)


def _label(pipeline: Pipeline, texts: Sequence[str], method: Method) -> list[Document]:
    records = (Record(id=str(at), text=text) for at, text in enumerate(texts))
    written, kept = tee(pipeline.stream(records, Options(method=method)))
    dumps(written)
    documents = list(kept)
    if failure := next((document.error for document in documents if document.error), None):
        raise RuntimeError(f"A text failed, which would pass for speed: {failure.detail}")
    return documents
