"""`rolecast evaluate hindi-english`: scores on given trees, and apart from them on raw text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolecast.cli.evaluate_french import JsonOption, Reference
from rolecast.cli.evaluate_text import MEASURES, estimates, figures_text, json_text, models_text, table
from rolecast.corpora.hindi_english.data_files import DataFiles, numbered_lines
from rolecast.corpora.hindi_english.tweets import read_tweets
from rolecast_core.settings import Settings

if TYPE_CHECKING:
    from rolecast.evaluation.counts import Counts
    from rolecast.evaluation.hindi_english.text_scores import TextReport
    from rolecast.evaluation.hindi_english.tree_scores import LabelScores, TreeReport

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
    from rolecast.evaluation.hindi_english.tree_scores import score_trees
    from rolecast_hindi.folder import SHIPPED

    report = score_trees(read_tweets(DataFiles(data))[0], Settings().hindi_model_dir or SHIPPED)
    typer.echo(json_text(report) if as_json else _trees_text(report))


@app.command()
def paper(data: Data, as_json: JsonOption = False) -> None:
    """Every cell of the paper's table of features, for both steps, beside the paper's own F1."""
    from rolecast.evaluation.hindi_english.tree_scores import score_table

    rows = score_table(read_tweets(DataFiles(data))[0])
    header = ["Features", "Identify: paper", "weighted", "macro", "Classify: paper", "weighted", "macro"]
    cells = (
        [row.features, *_step(row.paper_identify, row.identify), *_step(row.paper_classify, row.classify)]
        for row in rows
    )
    typer.echo(json_text(rows) if as_json else f"{table(header, cells)}\n\n{_UNMEASURED}")


@app.command()
def text(reference: Reference, as_json: JsonOption = False) -> None:
    """Roles from raw text, against JSON Lines that name each argument by one of its words."""
    from rolecast.corpora.hindi_english.word_frames import read_word_frames
    from rolecast.evaluation.hindi_english.text_scores import by_words, score_texts

    report = score_texts(read_word_frames(reference), by_words)
    typer.echo(json_text(report) if as_json else _raw_text(report))


@app.command()
def labels(
    reference: Reference,
    raw: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The tweets, one a line.")],
    dev: Annotated[bool, typer.Option(help="Only the tenth that training leaves out.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Roles from raw text, against labels by line and offsets."""
    from rolecast.corpora.hindi_english.real_tweets import read_labels
    from rolecast.corpora.labelled_texts import is_dev
    from rolecast.evaluation.hindi_english.text_scores import by_offsets, score_texts

    documents = read_labels(reference, numbered_lines(raw))
    report = score_texts([(each.text, each) for each in documents if not dev or is_dev(each)], by_offsets)
    typer.echo(json_text(report) if as_json else _raw_text(report))


@app.command()
def tweets(data: Data, as_json: JsonOption = False) -> None:
    """Languages, tags, trees and roles from raw text, on the test tweets that the data gives unmasked."""
    from rolecast.evaluation.hindi_english.text_scores import score_tweets

    report = score_tweets(*read_tweets(DataFiles(data)))
    for_people = f"Tweets: {report.tweets}\n{figures_text(report.words)}\n\n{_raw_text(report.roles)}"
    typer.echo(json_text(report) if as_json else for_people)


def _step(paper: int | None, ours: "LabelScores") -> list[object]:
    return [paper or "", *_f1s(ours)]


def _f1s(scores: "LabelScores") -> list[str]:
    return [f"{scores.weighted_f1:.1f}", f"{scores.macro_f1:.1f}"]


def _measures(counts: "Counts") -> list[str]:
    return [f"{figure:.1f}" for figure in (counts.precision, counts.recall, counts.f1)]


def _trees_text(report: "TreeReport") -> str:
    rule, folds = report.identification, report.cross_validated
    blocks = [
        f"Tweets: {report.tweets:,}\nIdentification rule: accuracy {rule.accuracy:.2f} (paper: 96.74), "
        f"F1 on arguments {rule.labels['argument'].f1:.1f}"
    ]
    for title, classifiers in (("Test fifth", report.test_fifth), ("Five folds, by tweet", folds)):
        rows = ([name, f"{scores.accuracy:.1f}", *_f1s(scores)] for name, scores in classifiers.items())
        blocks.append(table([title, "Accuracy", "Weighted F1", "Macro F1"], rows))
    blocks.append("The paper's rules have accuracy 73.93, and its SVM has F1 84.")
    rivals = folds["rules"].labels, folds["published"].labels
    by_label = (
        [label, counts.reference, *(f"{each[label].f1:.1f}" for each in rivals), *_measures(counts)]
        for label, counts in folds["tree context"].labels.items()
    )
    header = ["Label", "Expected", "Rules F1", "Published F1", "Context: precision", "recall", "F1"]
    return "\n\n".join([*blocks, table(header, by_label)])


def _raw_text(report: "TextReport") -> str:
    totals = {"Arguments": report.arguments, "Predicates": report.predicates}.items()
    rows = [[name, each.counts.reference, each.counts.predicted, *estimates(each)] for name, each in totals]
    rows += [[role, each.reference, each.predicted, *_measures(each)] for role, each in report.roles.items()]
    scored = table(["", "Expected", "Got", *MEASURES], rows)
    return f"Texts: {report.texts:,}\n{models_text(report.models)}\n\n{scored}"
