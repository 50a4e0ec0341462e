"""`rolecast evaluate hindi-english`: scores on given trees, and apart from them on raw text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolecast.cli.evaluate_french import JsonOption, Reference
from rolecast.cli.evaluate_text import MEASURES, estimates, figures_text, json_text, models_text, table
from rolecast_core.settings import Settings

if TYPE_CHECKING:
    from rolecast.evaluation.counts import Counts
    from rolecast.hindi_english.text_scores import TextReport
    from rolecast.hindi_english.tree_scores import LabelScores, TreeReport

app = typer.Typer(help="Hindi-English roles, on given trees and from raw text.", no_args_is_help=True)

Data = Annotated[
    list[Path], typer.Argument(exists=True, help="dataset.conll and train-annot.json, or their folder.")
]

_UNMEASURED = (
    "Feature 8 cannot be measured: the data has no entity types, so the language tag `ne` stands in. "
    "Features 1, 2, 5, 6, 10, 13 and 14 are measured in part: most English words are masked to one letter."
)


@app.command()
def trees(data: Data, as_json: JsonOption = False) -> None:
    """The identification rule and three classifiers, on the test fifth and under cross-validation."""
    from rolecast.hindi_english.data_files import DataFiles
    from rolecast.hindi_english.tree_scores import score_trees
    from rolecast_hindi.folder import SHIPPED

    report = score_trees(DataFiles.among(data).tweets()[0], Settings().hindi_model_dir or SHIPPED)
    typer.echo(json_text(report) if as_json else _trees_text(report))


@app.command()
def paper(data: Data, as_json: JsonOption = False) -> None:
    """Every cell of the paper's table of features, for both steps, beside the paper's own F1."""
    from rolecast.hindi_english.data_files import DataFiles
    from rolecast.hindi_english.tree_scores import score_table

    rows = score_table(DataFiles.among(data).tweets()[0])
    header = ["Features", "Identify: paper", "weighted", "macro", "Classify: paper", "weighted", "macro"]
    cells = (
        [
            row.features,
            row.paper_identify or "",
            *_f1s(row.identify),
            row.paper_classify or "",
            *_f1s(row.classify),
        ]
        for row in rows
    )
    typer.echo(json_text(rows) if as_json else f"{table(header, cells)}\n\n{_UNMEASURED}")


@app.command()
def text(reference: Reference, as_json: JsonOption = False) -> None:
    """Roles from raw text, against JSON Lines that name each argument by one of its words."""
    from rolecast.assembly import build_pipeline
    from rolecast.hindi_english.text_scores import score_texts
    from rolecast.hindi_english.word_frames import read_word_frames

    report = score_texts(read_word_frames(reference), build_pipeline(Settings()))
    typer.echo(json_text(report) if as_json else _raw_text(report))


@app.command()
def labels(
    reference: Reference,
    raw: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The tweets, one a line.")],
    dev: Annotated[bool, typer.Option(help="Only the tenth that training leaves out.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Roles from raw text, against labels by line and offsets."""
    from rolecast.assembly import build_pipeline
    from rolecast.corpora.labelled_texts import is_dev
    from rolecast.hindi_english.real_tweets import read_labels, read_raw_tweets
    from rolecast.hindi_english.text_scores import score_labels

    documents = [each for each in read_labels(reference, read_raw_tweets(raw)) if not dev or is_dev(each)]
    report = score_labels(documents, build_pipeline(Settings()))
    typer.echo(json_text(report) if as_json else _raw_text(report))


@app.command()
def tweets(data: Data, as_json: JsonOption = False) -> None:
    """Languages, tags, trees and roles from raw text, on the test tweets that the data gives unmasked."""
    from rolecast.assembly import build_pipeline
    from rolecast.hindi_english import text_scores
    from rolecast.hindi_english.data_files import DataFiles

    labelled, ud_tweets = DataFiles.among(data).tweets()
    unmasked = text_scores.unmasked_test_tweets(ud_tweets)
    pipeline = build_pipeline(Settings())
    words = text_scores.score_words(list(unmasked.values()), pipeline)
    reference = [
        text_scores.as_word_frames(each, each.ud) for each in labelled if each.ud and each.id in unmasked
    ]
    roles = text_scores.score_texts(reference, pipeline)
    for_people = f"Tweets: {len(unmasked)}\n{figures_text(words)}\n\n{_raw_text(roles)}"
    typer.echo(
        json_text({"tweets": len(unmasked), "words": words, "roles": roles}) if as_json else for_people
    )


def _f1s(scores: "LabelScores") -> list[str]:
    return [f"{scores.weighted_f1:.1f}", f"{scores.macro_f1:.1f}"]


def _measures(counts: "Counts") -> list[str]:
    return [f"{figure:.1f}" for figure in (counts.precision, counts.recall, counts.f1)]


def _trees_text(report: "TreeReport") -> str:
    from rolecast.hindi_english.tree_scores import PAPER_RULE_ACCURACY, PAPER_RULE_CLASSIFIER_ACCURACY

    rule, folds = report.identification, report.cross_validated
    summaries = (
        table(
            [title, "Accuracy", "Weighted F1", "Macro F1"],
            ([name, f"{scores.accuracy:.1f}", *_f1s(scores)] for name, scores in classifiers.items()),
        )
        for title, classifiers in (("Test fifth", report.test_fifth), ("Five folds, by tweet", folds))
    )
    best = folds["tree context"].labels
    by_label = (
        [
            label,
            counts.reference,
            *(f"{folds[name].labels[label].f1:.1f}" for name in ("rules", "published")),
            *_measures(counts),
        ]
        for label, counts in best.items()
    )
    return "\n\n".join(
        [
            f"Tweets: {report.tweets:,}\nIdentification rule: accuracy {rule.accuracy:.2f} "
            f"(paper: {PAPER_RULE_ACCURACY}), F1 on arguments {rule.labels['argument'].f1:.1f}",
            *summaries,
            f"The paper's rules have accuracy {PAPER_RULE_CLASSIFIER_ACCURACY}, and its SVM has F1 84.",
            table(
                ["Label", "Expected", "Rules F1", "Published F1", "Context: precision", "recall", "F1"],
                by_label,
            ),
        ]
    )


def _raw_text(report: "TextReport") -> str:
    totals = {"Arguments": report.arguments, "Predicates": report.predicates}
    rows = [
        *(
            [name, each.counts.reference, each.counts.predicted, *estimates(each)]
            for name, each in totals.items()
        ),
        *([role, each.reference, each.predicted, *_measures(each)] for role, each in report.roles.items()),
    ]
    return f"Texts: {report.texts:,}\n{models_text(report.models)}\n\n" + table(
        ["", "Expected", "Got", *MEASURES], rows
    )
