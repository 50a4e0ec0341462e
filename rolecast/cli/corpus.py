"""`rolecast corpus`: prepares a projected corpus for training."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import inputs
from rolecast.cli.bilingual_input import COUNTS_OPTION, CorpusArgument, count_senses, rereadable
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import progress_bar
from rolecast.corpora.parallelism.filters import DEFAULT_THRESHOLD, FilterName, FrameFilter
from rolecast.corpora.splitting import SHARES, assign_parts, family
from rolecast.files import finished_file
from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import FailedLine, read_bilingual

app = typer.Typer(help="Filter and split a projected corpus, in the bilingual format.", no_args_is_help=True)

_SHOWN_SENSES = 8
_FILTER_HELP = "occurrence weighs the evidence for each frame. The others keep one sense of each lemma."
_THRESHOLD_HELP = f"How likely a frame must be for occurrence to keep it. By default {DEFAULT_THRESHOLD}."


@app.command("filter")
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
    path = output_path(output, corpus, *(others or ()))
    threshold = DEFAULT_THRESHOLD if threshold is None else threshold
    with rereadable(corpus) as source:
        counted = [*([source] if count_itself else []), *(others or ())]
        counted_itself = any(source.samefile(each) for each in counted)
        run = _Filtering(FrameFilter(name, count_senses(counted), counted_itself, threshold))
        is_shown = bool(path) or not sys.stdout.isatty()
        with progress_bar(run.lines(source), None, is_shown, "Filtering") as lines:
            write_pieces(lines, path)
    typer.echo(run.summary(), err=True)


class _Filtering:
    def __init__(self, frame_filter: FrameFilter) -> None:
        self._filter, self._pairs, self._projected, self._unjudged = frame_filter, 0, 0, 0
        self._objections, self._dropped = Counter[str](), Counter[str]()

    def lines(self, corpus: Path) -> Iterator[str]:
        """Every line stays, in its place: a pair left with no frame, and a document that had failed."""
        failures: list[FailedLine] = []
        for pair in read_bilingual(corpus, failures.append):
            yield from (failure.line() for failure in failures)
            failures.clear()
            self._pairs, kept = self._pairs + 1, []
            for frame, landing, objection, _ in self._filter.judge(pair):
                self._projected += landing is not None
                self._unjudged += landing is None
                if landing and objection:
                    self._objections[objection] += 1
                    self._dropped[f"{landing.french.roleset} on {landing.french.lemma}"] += 1
                else:
                    kept.append(frame)
            french = pair.french and pair.french.model_copy(update={"frames": tuple(kept)})
            yield pair.model_copy(update={"french": french}).line()
        yield from (failure.line() for failure in failures)

    def summary(self) -> str:
        dropped = self._objections.total()
        lines = [
            f"Kept {self._projected - dropped:,} of {self._projected:,} projected frames in {self._pairs:,} "
            f"sentences, by the {self._filter.name} filter. Pairs counted: {self._filter.counts.pairs:,}."
        ]
        if dropped:
            reasons = (f"{count:9,}  {why}" for why, count in self._objections.most_common())
            senses = (f"{sense} ({count:,})" for sense, count in self._dropped.most_common(_SHOWN_SENSES))
            lines += [f"Dropped {dropped:,}:", *reasons, f"Most often: {', '.join(senses)}."]
        if self._unjudged:
            lines.append(f"Left alone {self._unjudged:,} frames that did not come from the English.")
        return "\n".join(lines)


@app.command()
def split(
    corpora: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Files in the bilingual format.")
    ],
    output: Annotated[
        Path, typer.Option(file_okay=False, help="The folder for train.jsonl, dev.jsonl and test.jsonl.")
    ],
    seed: int = 1,
) -> None:
    """Split 80/18/2. All the copies of a sentence go to the same part."""
    for path in corpora:
        if not path.is_file():
            raise BadInput(f"{path} is read twice, so it must be a file and not a pipe.")
    failures: list[FailedLine] = []
    families = [family(pair, seed) for path in corpora for pair in read_bilingual(path, failures.append)]
    parts = assign_parts(families)
    counts = Counter(parts[each] for each in families)
    if len(counts) < len(SHARES):
        raise BadInput(f"The corpus has too few distinct sentences ({len(parts):,}) to fill three parts.")
    output.mkdir(parents=True, exist_ok=True)
    paths = {part: output / f"{part}.jsonl" for part in SHARES}
    for path in paths.values():
        output_path(path, *corpora)
    with ExitStack() as stack:
        files = {part: stack.enter_context(finished_file(path)) for part, path in paths.items()}
        pairs = (pair for path in corpora for pair in read_bilingual(path))
        for pair, each in zip(pairs, families, strict=True):
            files[parts[each]].write(pair.line().encode())
    for part in reversed(SHARES):
        typer.echo(f"{paths[part]}: {counts[part]:,} sentences", err=True)
    if failures:
        typer.echo(f"Left out {len(failures):,} documents that had failed to be labelled.", err=True)
