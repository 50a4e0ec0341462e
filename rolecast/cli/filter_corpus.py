"""`rolecast corpus filter`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import inputs
from rolecast.cli.bilingual_input import COUNTS_OPTION, CorpusArgument, count_senses, rereadable
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import progress_bar
from rolecast.corpora.parallelism.filters import (
    DEFAULT_THRESHOLD,
    FilterName,
    FrameFilter,
    Verdict,
    with_kept_frames,
)
from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import FailedLine, read_bilingual

_SHOWN_SENSES = 8
_FILTER_HELP = "occurrence weighs the evidence for each frame. The others keep one sense of each lemma."
_THRESHOLD_HELP = f"How likely a frame must be for occurrence to keep it. By default {DEFAULT_THRESHOLD}."


def filter_corpus(
    corpus: CorpusArgument,
    name: Annotated[FilterName, typer.Option("--filter", help=_FILTER_HELP)] = "occurrence",
    others: Annotated[list[Path] | None, COUNTS_OPTION] = None,
    count_itself: Annotated[bool, typer.Option(help="Whether the corpus is counted too.")] = True,
    threshold: Annotated[
        float | None, typer.Option(parser=inputs.probability, metavar="0..1", help=_THRESHOLD_HELP)
    ] = None,
    output: inputs.OutputOption = None,
) -> None:
    """Drop the projected frames that the translation probably did not keep. No model runs."""
    if threshold is not None and name != "occurrence":
        raise BadInput(f"--threshold goes with the occurrence filter. {name} has none.")
    if not count_itself and not others:
        raise BadInput("With --no-count-itself there is nothing to count on. Name a corpus with --counts.")
    path, summary = output_path(output, corpus, *(others or ())), _Summary()
    with rereadable(corpus) as source:
        counted = [*([source] if count_itself else []), *(others or ())]
        counted_itself = any(source.samefile(each) for each in counted)
        counts = count_senses(counted)
        frame_filter = FrameFilter(
            name, counts, counted_itself, DEFAULT_THRESHOLD if threshold is None else threshold
        )
        lines = _filtered_lines(source, frame_filter, summary)
        with progress_bar(lines, None, bool(path) or not sys.stdout.isatty(), "Filtering") as written:
            write_pieces(written, path)
    typer.echo(summary.text(frame_filter), err=True)


def _filtered_lines(corpus: Path, frame_filter: FrameFilter, summary: "_Summary") -> Iterator[str]:
    """Every line stays, in its place: a pair left with no frame, and a document that had failed."""
    failures: list[FailedLine] = []
    for pair in read_bilingual(corpus, failures.append):
        yield from (failure.line() for failure in failures)
        failures.clear()
        verdicts = frame_filter.judge(pair)
        summary.add(verdicts)
        yield with_kept_frames(pair, verdicts).line()
    yield from (failure.line() for failure in failures)


class _Summary:
    def __init__(self) -> None:
        self._pairs = self._projected = self._unjudged = 0
        self._objections: Counter[str] = Counter()
        self._dropped: Counter[str] = Counter()

    def add(self, verdicts: Iterable[Verdict]) -> None:
        self._pairs += 1
        for verdict in verdicts:
            self._projected += verdict.landing is not None
            self._unjudged += verdict.landing is None
            if verdict.landing and verdict.objection:
                self._objections[verdict.objection] += 1
                self._dropped[f"{verdict.landing.roleset} on {verdict.landing.lemma}"] += 1

    def text(self, frame_filter: FrameFilter) -> str:
        dropped = self._objections.total()
        lines = [
            f"Kept {self._projected - dropped:,} of {self._projected:,} projected frames in {self._pairs:,} "
            f"sentences, by the {frame_filter.name} filter. Pairs counted: {frame_filter.counts.pairs:,}."
        ]
        if dropped:
            lines.append(f"Dropped {dropped:,}:")
            lines += [
                f"  {count:>{len(f'{dropped:,}')},}  {why}" for why, count in self._objections.most_common()
            ]
            senses = (f"{sense} ({count:,})" for sense, count in self._dropped.most_common(_SHOWN_SENSES))
            lines.append(f"Most often: {', '.join(senses)}.")
        if self._unjudged:
            lines.append(f"Left alone {self._unjudged:,} frames that did not come from the English.")
        return "\n".join(lines)
