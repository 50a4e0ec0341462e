"""The start, jobs against the command line, every way in, and every format."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rig import ROLECAST, Rig, running

import rolecast
from rolecast_core.document import Method
from rolecast_formats.registry import FORMATS
from rolecast_hindi.folder import SHIPPED as SHIPPED_HINDI
from rolecast_models.folder import SHIPPED
from speed.texts import WARM_UP, Data, Row, ratio

_SENTENCE = "Nous soutenons votre projet."
_JOB_TEXTS: dict[Method, int] = {"fast": 1536, "direct": 192, "projection": 64, "fcfa": 32}


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _command(*arguments: str | Path) -> None:
    subprocess.run([ROLECAST, *arguments], check=True, capture_output=True)


def _megabytes(pid: int | str) -> float:
    """Of a process and its children, with a page that they share counted once."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) * 1024 / 1e6
        children = (each.read_text().split() for each in Path(f"/proc/{pid}/task").glob("*/children"))
        return own + sum(_megabytes(child) for each in children for child in each)
    return 0


def _on_command_line(corpus: Path, method: Method) -> tuple[float, float]:
    """Its texts a second after the warm-up, and its peak memory."""
    command = [str(ROLECAST), "label", str(corpus), "--method", method, "--format", "jsonl"]
    arrivals, peak = [], 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        for at, _ in enumerate(run.stdout or ()):
            arrivals.append(time.perf_counter())
            peak = peak if at % 64 else max(peak, _megabytes(run.pid))
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    return (len(arrivals) - WARM_UP) / (arrivals[-1] - arrivals[WARM_UP - 1]), peak


def _in_a_job(rig: Rig, corpus: Path, method: Method = "fast") -> None:
    status = rig.wait(rig.submit(corpus, method))
    if sum(1 for _ in rig.result_lines(status.id)) != status.done or status.failed:
        raise RuntimeError("A text failed, which would pass for speed.")


def start(_: Data) -> Iterator[Row]:
    """The fastest of five counts, since a first run compiles the modules."""
    label = partial(_command, "label", "--method", "fast", "--text", _SENTENCE)
    seconds = min(_seconds(label) for _ in range(5))
    yield Row("From the command to `fast`'s first label", f"{seconds:.2f} s", "1 s", seconds <= 1)
    size = sum(file.stat().st_size for folder in (SHIPPED, SHIPPED_HINDI) for file in folder.rglob("*")) / 1e6
    yield Row("All shipped weights", f"{size:.0f} MB", "60 MB", size <= 60)


def jobs(data: Data) -> Iterator[Row]:
    with running(workers=0, delay=None) as rig, rolecast.Client(str(rig.http.base_url)) as client:
        for method, count in _JOB_TEXTS.items():
            texts = data.texts("tweets", count)
            client.label(texts[0], method=method)
            seconds = _seconds(partial(_in_a_job, rig, data.written(texts[WARM_UP:]), method))
            for job in list(client.jobs()):  # Indexing it for the page would slow what is timed next.
                client.delete(job.id)
            rate, peak = _on_command_line(data.written(texts), method)
            yield ratio(
                f"A job against the command line, `{method}`", len(texts[WARM_UP:]) / seconds, rate, 0.8
            )
            target = ("400 MB", peak <= 400) if method == "fast" else ("", None)
            yield Row(f"Peak memory of the command line, `{method}`", f"{peak:.0f} MB", *target)


def every_way(data: Data) -> Iterator[Row]:
    """By `fast`, since it hides nothing else's cost. Commands pay for their start."""
    import spacy

    (nlp := spacy.blank("fr")).add_pipe("rolecast", config={"method": "fast"})
    article, tweets = " ".join(data.texts("news", 68)[:100]), data.texts("tweets", 512 - WARM_UP)
    with running(workers=0, delay=None) as rig, rolecast.Client(str(rig.http.base_url)) as client:

        def posted(route: str, texts: Sequence[str]) -> None:
            for text in texts:
                rig.http.post(route, json={"text": text, "method": "fast"}).raise_for_status()

        ways: dict[str, Callable[[Sequence[str]], object]] = {
            "`rolecast label`": lambda texts: _command("label", data.written(texts), "--method", "fast"),
            "`rolecast claims`": lambda texts: _command("claims", data.written(texts), "--method", "fast"),
            "Python": lambda texts: list(rolecast.stream(texts, method="fast")),
            "spaCy": lambda texts: list(nlp.pipe(texts)),
            "HTTP, a text at a time": partial(posted, "/v1/label"),
            "The client, a text at a time": lambda texts: [
                client.label(each, method="fast") for each in texts
            ],
            "The page's request, a text at a time": partial(posted, "/v1/explain"),
            "A job": lambda texts: _in_a_job(rig, data.written(texts)),
        }
        for name, way in ways.items():
            way(["Il dort."])
            corpus = tweets[:128] if "at a time" in name else tweets
            short, long, many = (_seconds(partial(way, texts)) for texts in ([_SENTENCE], [article], corpus))
            measured = (
                f"a sentence {short:.3f} s, an article {long:.2f} s, {len(corpus) / many:.0f} tweets a second"
            )
            yield Row(name, measured)


def formats(data: Data) -> Iterator[Row]:
    documents = list(rolecast.stream(data.texts("tweets", 2048), method="fast"))
    for name in FORMATS:
        seconds = _seconds(partial(rolecast.write, documents, data.scratch / "written", name))
        yield Row(f"Tweets written a second, as `{name}`", f"{len(documents) / seconds:.0f}")
