"""`rolecast evaluate`: scores a stage against a reference."""

from typing import Annotated

import typer

from rolecast.cli import evaluate_hindi
from rolecast.cli.evaluate_french import JsonOption, Reference, french, paper
from rolecast.cli.evaluate_sample import sample
from rolecast.cli.evaluate_text import figures_text, json_text
from rolecast.cli.inputs import CheckOption
from rolecast.cli.parallelism import filters
from rolecast_core.document import DEFAULT_LANG, Lang, Method, Options
from rolecast_core.settings import Settings

app = typer.Typer(help="Score the models against a reference. Figures are in percent.", no_args_is_help=True)
app.command()(french)
app.command()(paper)
app.command()(filters)
app.command()(sample)
app.add_typer(evaluate_hindi.app, name="hindi-english")


def _report(figures: dict[str, float], as_json: bool) -> None:
    typer.echo(json_text(figures) if as_json else figures_text(figures))


@app.command()
def framenet(
    reference: Reference,
    method: Method = "projection",
    check: CheckOption = True,
    as_json: JsonOption = False,
) -> None:
    """The share of FrameNet roles that some argument fills."""
    from rolecast.evaluation import measures

    _report(measures.filler_recall(reference, Options(method=method, check=check), Settings()), as_json)


@app.command()
def claims(
    reference: Reference,
    method: Method = "projection",
    check: CheckOption = True,
    as_json: JsonOption = False,
) -> None:
    """Holder, status, polarity, tense and actors, against labelled documents or single cases."""
    from rolecast.assembly import build_pipeline
    from rolecast.evaluation.claims import claim_scores, read_references

    references, records = read_references(reference)
    documents = build_pipeline(Settings()).stream(records, Options(method=method, check=check))
    _report(claim_scores(references, documents), as_json)


@app.command()
def english(reference: Reference, as_json: JsonOption = False) -> None:
    """English roles, with the predicates given and from raw text, against a CoNLL-U Plus file."""
    from rolecast.evaluation import measures

    _report(measures.english_roles(reference, Settings()), as_json)


@app.command()
def syntax(treebank: Reference, lang: Lang = DEFAULT_LANG, as_json: JsonOption = False) -> None:
    """Tags, lemmas and trees, with the words given; then sentences, words and more from raw text."""
    from rolecast.evaluation import measures

    _report(measures.syntax(treebank, lang, Settings()), as_json)


@app.command()
def translations(parallel: Reference, as_json: JsonOption = False) -> None:
    """How many human translations are flagged as doubtful, as they are and once made false."""
    from rolecast.evaluation.translations import flagged_shares

    _report(flagged_shares(parallel), as_json)


@app.command()
def alignment(
    sentences: Reference,
    links: Reference,
    skip: Annotated[int, typer.Option(min=0, help="Leave out this many pairs, which were tuned on.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """The alignment error rate, on lines of `English ||| French` and lines of links."""
    from rolecast.evaluation import measures

    _report(measures.alignment(sentences, links, skip, Settings()), as_json)
