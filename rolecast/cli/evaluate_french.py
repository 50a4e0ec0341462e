"""`rolecast evaluate french` and `rolecast evaluate paper`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rolecast.cli import evaluate_text as text
from rolecast.cli.inputs import CheckOption, MinConfidenceOption
from rolecast_core.document import Method, Options
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings

Reference = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AgainstModelOption = Annotated[
    Path | None,
    typer.Option(
        exists=True, file_okay=False, help="Run this model folder too, and give the paired difference."
    ),
]


def french(
    reference: Reference,
    method: Annotated[
        Method | None, typer.Option(help="By default projection, or direct where the reference is projected.")
    ] = None,
    check: CheckOption = True,
    min_confidence: MinConfidenceOption = 0.0,
    split: Annotated[
        Literal["all", "dev"], typer.Option(help="dev is the tenth that training leaves out.")
    ] = "all",
    given_english: Annotated[
        bool, typer.Option(help="Project from the reference's own translations.")
    ] = False,
    against: Annotated[
        Literal["projection", "no-check", "fcfa", "direct"] | None,
        typer.Option(help="Run this method too, and give the paired difference."),
    ] = None,
    against_model: AgainstModelOption = None,
    errors: Annotated[bool, typer.Option("--errors", help="List every error, with its cause.")] = False,
    as_json: JsonOption = False,
) -> None:
    """French roles, against frames by character offsets or a corpus in the bilingual format."""
    from rolecast.evaluation import measures
    from rolecast.evaluation.bootstrap import differences, scores
    from rolecast.evaluation.references import is_bilingual, read_reference
    from rolecast.evaluation.report import french_report
    from rolecast.evaluation.roles import score_document

    # Projection, scored against what it made itself, would say nothing of a trained model.
    method = method or ("direct" if is_bilingual(reference) else "projection")
    settings, options = Settings(), Options(method=method, check=check, min_confidence=min_confidence)
    references = read_reference(reference, split)
    if given_english and not any(each.english for each in references):
        raise BadInput(f"--given-english needs translations, and {reference} has no `english`.")
    report = french_report(
        references, measures.explained(references, options, given_english, settings), min_confidence
    )
    figures = measures.f1_figures(report.overall) | {"Rolesets right": report.rolesets_right}
    fields = {"method": _name(options), **vars(report)}
    del fields["by_document"]
    blocks = [text.figures_text(figures), f"Method: {_name(options)}\n{text.french_text(report)}"]

    if against or against_model:
        rival = _options_of(against, min_confidence) if against else options
        settings = measures.with_model(settings, against_model) if against_model else settings
        explanations = measures.explained(references, rival, given_english, settings)
        counts = list(map(score_document, references, (each.document for each in explanations)))
        name = _name(rival) + (f" with {against_model}" if against_model else "")
        theirs, gaps = scores(counts), differences(report.by_document, counts)
        fields["against"] = {"name": name, "overall": theirs, "difference": gaps}
        rows = [
            [_name(options), *text.estimates(report.overall)],
            [name, *text.estimates(theirs)],
            ["Difference", *gaps.values()],
        ]
        blocks.append(text.table(["Paired", *text.MEASURES], rows))
    if errors:
        blocks += [error.text() for error in report.errors]
    else:
        del fields["errors"]
    typer.echo(text.json_text(fields) if as_json else "\n\n".join(blocks))


def paper(corpus: Reference, against_model: AgainstModelOption = None, as_json: JsonOption = False) -> None:
    """The published measure: the French labeller against the English side of a bilingual corpus."""
    from rolecast.evaluation import measures
    from rolecast.evaluation.bootstrap import differences, scores
    from rolecast.evaluation.references import projected_pairs

    settings = Settings()
    counts, models = measures.agreement(projected_pairs(corpus), settings)
    sentences = len(counts["every frame"])
    readings = {reading: scores(each) for reading, each in counts.items()}
    fields = {"sentences": sentences, "models": models, "readings": readings}
    rows = (
        [
            name,
            *text.estimates(each),
            true := each.counts.right,
            each.counts.predicted - true,
            each.counts.reference - true,
        ]
        for name, each in readings.items()
    )
    blocks = [
        f"Sentences: {sentences:,}\n{text.models_text(models)}",
        text.table(["Frames counted", *text.MEASURES, "TP", "FP", "FN"], rows),
    ]
    if against_model:
        theirs, _ = measures.agreement(projected_pairs(corpus), measures.with_model(settings, against_model))
        rival = {reading: scores(each) for reading, each in theirs.items()}
        gaps = {reading: differences(counts[reading], each) for reading, each in theirs.items()}
        fields["against"] = {"name": against_model, "readings": rival, "difference": gaps}
        header = [f"With {against_model}", *text.MEASURES, "Difference in F1"]
        blocks.append(
            text.table(header, ([name, *text.estimates(rival[name]), gaps[name]["f1"]] for name in gaps))
        )
    typer.echo(text.json_text(fields) if as_json else "\n\n".join(blocks))


def _options_of(name: Method | Literal["no-check"], min_confidence: float) -> Options:
    if name == "no-check":
        return Options(check=False, min_confidence=min_confidence)
    return Options(method=name, min_confidence=min_confidence)


def _name(options: Options) -> str:
    return options.method + (", no check" if options.method == "projection" and not options.check else "")
