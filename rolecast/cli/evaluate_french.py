"""`rolecast evaluate french`, `paper` and `filters`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rolecast.cli import evaluate_text as text
from rolecast.cli.bilingual_input import COUNTS_OPTION, count_senses
from rolecast.cli.inputs import CheckOption, MinConfidenceOption
from rolecast_core.document import Method, Options, Record
from rolecast_core.errors import BadInput

Reference = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
TextsOption = Annotated[
    Path | None, typer.Option(exists=True, file_okay=False, help="The folder of texts that are given by id.")
]
AgainstModelOption = Annotated[
    Path | None, typer.Option(exists=True, file_okay=False, help="Compare with this model folder.")
]


def french(
    reference: Reference,
    method: Annotated[
        Method | None, typer.Option(help="By default projection, or direct where the reference is projected.")
    ] = None,
    check: CheckOption = True,
    min_confidence: MinConfidenceOption = 0.0,
    split: Annotated[Literal["all", "dev"], typer.Option(help="dev is the tenth not trained on.")] = "all",
    texts: TextsOption = None,
    given_english: Annotated[bool, typer.Option(help="Project from the reference's translations.")] = False,
    against: Annotated[
        Literal["projection", "no-check", "fcfa", "direct", "fast"] | None,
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
    from rolecast.evaluation.report import FrenchReport
    from rolecast.evaluation.roles import compare

    # Projection, scored against what it made itself, would say nothing of a trained model.
    method = method or ("direct" if is_bilingual(reference) else "projection")
    options = Options(method=method, check=check, min_confidence=min_confidence)
    references = read_reference(reference, split, texts)
    if given_english and not any(each.english for each in references):
        raise BadInput(f"--given-english needs translations, and {reference} has no `english`.")
    records = [
        Record(id=each.id, text=each.text, english=each.english if given_english else None)
        for each in references
    ]
    runs = zip(references, measures.explained(records, options), strict=True)
    report = FrenchReport(runs, min_confidence)
    figures = report.overall.figures() | {"Rolesets right": report.rolesets_right}
    figures |= {"Noun and adjective F1": report.nouns.f1.value} if report.nouns else {}
    fields = {"method": _name(options), **vars(report)}
    del fields["compared"]
    blocks = [text.figures_text(figures), f"Method: {_name(options)}\n{text.french_text(report)}"]

    if against or against_model:
        changes = {"method": "projection", "check": False} if against == "no-check" else {"check": True}
        rival = options.model_copy(update={"method": against} | changes) if against else options
        documents = (each.document for each in measures.explained(records, rival, against_model))
        both = report.compared, list(map(compare, references, documents))
        name = _name(rival) + (f" with {against_model}" if against_model else "")
        roles, rival_roles = ([each.counts for each in run] for run in both)
        theirs, gaps = scores(rival_roles), differences(roles, rival_roles)
        gain = differences(*([each.rolesets for each in run] for run in both))["precision"]
        fields["against"] = {"name": name, "overall": theirs, "difference": gaps, "rolesets_difference": gain}
        rows = [
            [_name(options), *text.estimates(report.overall), f"{report.rolesets_right:.1f}"],
            [name, *text.estimates(theirs), f"{report.rolesets_right - gain.value:.1f}"],
            ["Difference", *gaps.values(), gain],
        ]
        blocks.append(text.table(["Paired", *text.MEASURES, "Rolesets right"], rows))
    if errors:
        blocks += [error.text() for error in report.errors]
    else:
        del fields["errors"]
    typer.echo(text.json_text(fields) if as_json else "\n\n".join(blocks))


def paper(
    corpus: Reference,
    method: Literal["direct", "fast"] = "direct",
    against_model: AgainstModelOption = None,
    as_json: JsonOption = False,
) -> None:
    """The published measure: the French labeller against the English side of a bilingual corpus."""
    from rolecast.evaluation import measures
    from rolecast.evaluation.bootstrap import differences, scores

    counts, models = measures.paper(corpus, Options(method=method), None)
    sentences = len(counts["every frame"])
    readings = {reading: scores(each) for reading, each in counts.items()}
    fields = {"sentences": sentences, "models": models, "readings": readings}
    rows = ([name, *text.estimates(each), *each.counts.outcomes] for name, each in readings.items())
    blocks = [
        f"Sentences: {sentences:,}\n{text.models_text(models)}",
        text.table(["Frames counted", *text.MEASURES, "TP", "FP", "FN"], rows),
    ]
    if against_model:
        theirs, _ = measures.paper(corpus, Options(method=method), against_model)
        rival = {reading: scores(each) for reading, each in theirs.items()}
        gaps = {reading: differences(counts[reading], each) for reading, each in theirs.items()}
        fields["against"] = {"name": against_model, "readings": rival, "difference": gaps}
        header = [f"With {against_model}", *text.MEASURES, "Difference in F1"]
        rows = ([name, *text.estimates(rival[name]), gaps[name]["f1"]] for name in gaps)
        blocks.append(text.table(header, rows))
    typer.echo(text.json_text(fields) if as_json else "\n\n".join(blocks))


def filters(
    reference: Reference, corpora: Annotated[list[Path], COUNTS_OPTION], as_json: JsonOption = False
) -> None:
    """The three filters, and none, on a French reference that has its English. The check is off."""
    from rolecast.evaluation.filters import judge_document, score_filters
    from rolecast.evaluation.measures import explained
    from rolecast.evaluation.references import read_reference

    references = read_reference(reference)
    if not (expected := sum(len(each.frames) for each in references)):
        raise BadInput(f"{reference} has no frames to score against.")
    if untranslated := next((each for each in references if not (each.english or "").strip()), None):
        raise BadInput(f"{reference}, document {untranslated.id}: it has no `english` to project from.")
    counts = count_senses(corpora)
    records = [Record(id=each.id, text=each.text, english=each.english) for each in references]
    documents = [each.document for each in explained(records, Options(check=False))]
    models = {kind: name for each in documents for kind, name in each.models.items()}
    judged = [judge_document(*two, counts) for two in zip(references, documents, strict=True)]
    scored, gains = score_filters(judged)
    rows = ([name, at.counts.predicted, at.counts.right, *text.estimates(at)] for name, at in scored.items())
    typer.echo(
        text.json_text({"counted_pairs": counts.pairs, "models": models, "filters": scored, **gains})
        if as_json
        else f"Reference: {expected:,} frames. Pairs counted: {counts.pairs:,}.\n"
        f"{text.models_text(models)}\n\n"
        f"{text.table(['Filter', 'Kept', 'Right', *text.MEASURES], rows)}\n\n"
        f"Recall of occurrence at best-frame's precision: {gains['recall_at_best_frame_precision']}\n"
        f"Points above best-frame's recall: {gains['gain']}\n"
        f"Points that a filter with no mistakes would gain: {gains['greatest_gain']}"
    )


def _name(options: Options) -> str:
    return options.method + (", no check" if options.method == "projection" and not options.check else "")
