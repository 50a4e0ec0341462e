"""Texts a second, from Python, against spaCy and against release 0.2.0."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from rig import ROOT

from speed.limit import share_of_limit
from speed.texts import WARM_UP, Data, Row, Skipped, ratio, spacy_model

_RELEASE = "3f6c166"
_GENRES = ("tweets", "news")
_FAST_TEXTS = (2048, 1024)
_BATCHES = (32, 64, 256)


def cpus() -> int:
    return len(os.sched_getaffinity(0))


def _rates(
    contestant: str, corpora: Sequence[list[str]], settings: Sequence[dict[str, int]] = (), **variables: str
) -> list[float]:
    passes = [(texts[WARM_UP:], settings[at] if settings else {}) for at, texts in enumerate(corpora)]
    printed = subprocess.check_output(
        [sys.executable, "-P", Path(__file__).with_name("contestant.py")],
        input=json.dumps([contestant, corpora[0][: WARM_UP // 4], passes]).encode(),
        env=os.environ | variables,
    )
    return list(json.loads(printed))


def against_spacy(data: Data) -> Iterator[Row]:
    model, corpora = spacy_model(), list(map(data.texts, _GENRES, _FAST_TEXTS))
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"), "1")
    settings = [{"n_process": cpus(), "batch_size": size} for size in _BATCHES]
    settings.append({"n_process": 1, "batch_size": 64})
    tweets = [corpora[0]] * len(_BATCHES) + [data.texts("tweets", _FAST_TEXTS[0] // 8)]
    tried = _rates(model, tweets, settings, **one_thread)
    best = settings[tried.index(max(tried))]
    theirs = [max(tried), *_rates(model, corpora[1:], [best], **one_thread)]
    for genre, texts, our, their in zip(_GENRES, corpora, _rates("fast", corpora), theirs, strict=True):
        yield ratio(f"`fast` against `fr_core_news_md`, {genre}", our, their, 2)
        yield share_of_limit("fast", genre, texts[WARM_UP:], our / cpus())
    named = ("{n_process} × {batch_size}".format(**each) for each in settings)
    found = ", ".join(f"{name}: {rate:.0f}" for name, rate in zip(named, tried, strict=True))
    yield Row("spaCy's tweets a second, by processes × batch size", found)


def against_release(data: Data) -> Iterator[Row]:
    archive = subprocess.run(["git", "archive", _RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Skipped(f"this copy's git history lacks {_RELEASE}")
    (old := data.scratch / "release").mkdir(exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=old, input=archive.stdout, check=True)
    packages = os.pathsep.join(map(str, [old, old / "shared", *old.glob("services/*")]))
    for method, counts, least in (("direct", (256, 96), 1.5), ("projection", (48, 24), 1)):
        corpora = list(map(data.texts, _GENRES, counts))
        ours, theirs = _rates(method, corpora), _rates(method, corpora, PYTHONPATH=packages)
        for genre, texts, our, their in zip(_GENRES, corpora, ours, theirs, strict=True):
            yield ratio(f"`{method}` against 0.2.0, {genre}", our, their, least)
            if method == "direct":
                yield share_of_limit(method, genre, texts[WARM_UP:], our / cpus())


def scaling(data: Data) -> Iterator[Row]:
    mine = os.sched_getaffinity(0)
    try:
        for count in sorted({min(2**power, len(mine)) for power in range(10)}):
            os.sched_setaffinity(0, sorted(mine)[:count])
            for method, texts in (("fast", 2048), ("direct", 192)):
                [rate] = _rates(method, [data.texts("tweets", texts * count)], ROLECAST_THREADS=str(count))
                yield Row(f"Tweets a second by `{method}`, CPUs: {count}", f"{rate:.0f}")
    finally:
        os.sched_setaffinity(0, mine)
