"""Projects a bilingual corpus's English frames again, by each projector, to score, time or train from."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, get_args

import torch
import typer

from projectors.contestants import Contestant, Name, Projected, load
from rolecast.cli.evaluate_text import MEASURES, estimates, table
from rolecast.cli.output import output_path, write_pieces
from rolecast.evaluation.bootstrap import difference, scores
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.references import read_pairs, read_reference
from rolecast.evaluation.roles import score_document
from rolecast_core.document import Document, Sentence
from rolecast_core.errors import BadInput, RolecastError
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from rolecast_core.spans import locate
from rolecast_formats.bilingual import SentencePair
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS

app = typer.Typer(help=__doc__, no_args_is_help=True, pretty_exceptions_enable=False)

Corpus = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="In the bilingual format.")]


@app.command()
def accuracy(corpus: Corpus, reference: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Score each projector against a French reference, of whose texts the corpus was made."""
    pairs, references = read_pairs(corpus), read_reference(reference)
    texts = {each.id: each.text for each in references}
    for pair in pairs:
        if not pair.french or texts.get(pair.id, "")[pair.start : pair.end] != pair.french.text:
            raise BadInput(f"The document {pair.id} of {corpus} is not in {reference}.")
    counts = {name: _scored(references, pairs, _alone(name, pairs)[0]) for name in get_args(Name)}
    rows = (
        [name, *estimates(scores(each)), difference(each, counts["voting"])] for name, each in counts.items()
    )
    print(f"{len(references):,} documents, {len(pairs):,} sentences")
    print(table(["Projector", *MEASURES, "F1 less voting's"], rows))


@app.command("time")
def time_them(corpus: Corpus, sentences: Annotated[int, typer.Option(min=2)] = 511) -> None:
    """Time alignment and projection on one thread, from parsed sentences and their English frames."""
    # Rolecast's encoder remembers a sentence, so a repeated one would be free for it alone.
    pairs = list({pair.french.text: pair for pair in read_pairs(corpus) if pair.french}.values())[:sentences]
    rows = []
    for name in get_args(Name):
        projected, seconds = _alone(name, pairs)
        frames = [frame for each in projected for frame in each.frames]
        rows.append([name, f"{seconds:.1f}", len(frames), sum(len(frame.arguments) for frame in frames)])
    words = sum(len(pair.french.words) for pair in pairs if pair.french)
    print(f"{len(pairs):,} sentences, {words:,} French words")
    print(table(["Projector", "CPU seconds", "Frames", "Arguments"], rows))


@app.command()
def write(corpus: Corpus, output: Path, projector: Name = "voting") -> None:
    """Write the corpus again with one projector's French frames and links, for `rolecast train`."""
    path, pairs = output_path(output, corpus), read_pairs(corpus)
    contestant = _loaded(projector)

    def lines() -> Iterator[str]:
        for pair, projected in zip(pairs, _run(contestant, pairs), strict=True):
            assert pair.french is not None
            frames = tuple(locate(frame, pair.french.words, pair.french.text) for frame in projected.frames)
            changes = {
                "french": pair.french.model_copy(update={"frames": frames}),
                "links": projected.links,
                "method": "fcfa" if projector.startswith("fcfa") else "projection",
                "checked": False,
                "min_confidence": 0.0,
                "models": pair.models | {"aligner": contestant.aligner, "projector": projector},
            }
            yield pair.model_copy(update=changes).line()

    write_pieces(lines(), path)


def _loaded(name: Name, threads: int | None = None) -> Contestant:
    settings = Settings(threads=threads, device="cpu") if threads else Settings()
    if settings.threads:
        torch.set_num_threads(settings.threads)
    return load(name, settings)


def _run(contestant: Contestant, pairs: Sequence[SentencePair]) -> Iterator[Projected]:
    sides = [(pair.english, pair.french) for pair in pairs if pair.english and pair.french]
    for start in range(0, len(sides), BATCH_DOCUMENTS):
        yield from contestant.run(sides[start : start + BATCH_DOCUMENTS])


def _alone(name: Name, pairs: Sequence[SentencePair]) -> tuple[list[Projected], float]:
    """In a process of its own, so that no projector finds another's vectors remembered."""
    with get_context("fork").Pool(1) as pool:
        return pool.apply(_timed, (name, pairs))


def _timed(name: Name, pairs: Sequence[SentencePair]) -> tuple[list[Projected], float]:
    contestant = _loaded(name, threads=1)
    began = time.process_time()
    return list(_run(contestant, pairs)), time.process_time() - began


def _scored(
    references: Sequence[OffsetDocument], pairs: Sequence[SentencePair], projections: Sequence[Projected]
) -> list[Counts]:
    """What the corpus lacks, such as a sentence whose translation failed, is missed by every projector."""
    texts, sentences = {each.id: each.text for each in references}, defaultdict(list)
    for pair, projected in zip(pairs, projections, strict=True):
        assert pair.french is not None
        words = tuple(
            word.model_copy(update={"start": word.start + pair.start, "end": word.end + pair.start})
            for word in pair.french.words
        )
        frames = tuple(locate(frame, words, texts[pair.id]) for frame in projected.frames)
        sentences[pair.id].append(Sentence(start=pair.start, end=pair.end, words=words, frames=frames))
    return [
        score_document(
            each,
            Document(
                id=each.id, text=each.text, lang="fr", method="fcfa", sentences=tuple(sentences[each.id])
            ),
        )
        for each in references
    ]


if __name__ == "__main__":
    try:
        app()
    except RolecastError as error:
        raise SystemExit(str(error)) from error
