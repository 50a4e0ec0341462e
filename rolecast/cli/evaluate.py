"""`rolecast evaluate`: scores a stage against a reference."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rolecast.cli.evaluate_sample import sample
from rolecast_core.document import Lang, Method
from rolecast_core.settings import Settings

app = typer.Typer(help="Score the models against a reference. Figures are in percent.", no_args_is_help=True)
app.command()(sample)

Reference = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def _report(figures: dict[str, float]) -> None:
    width = max(map(len, figures))
    for name, figure in figures.items():
        typer.echo(f"{name:<{width}}  {figure:5.1f}")


@app.command()
def french(
    reference: Reference,
    method: Method = "projection",
    split: Annotated[
        Literal["all", "dev"], typer.Option(help="dev is the tenth that training leaves out.")
    ] = "all",
    given_english: Annotated[
        bool, typer.Option(help="Project from the reference's own translations.")
    ] = False,
) -> None:
    """French roles, against JSON Lines of frames by character offsets."""
    from rolecast.evaluation import measures

    _report(measures.french_roles(reference, method, split, given_english, Settings()))


@app.command()
def framenet(reference: Reference, method: Method = "projection") -> None:
    """The share of FrameNet roles that some argument fills."""
    from rolecast.evaluation import measures

    _report(measures.filler_recall(reference, method, Settings()))


@app.command()
def english(reference: Reference) -> None:
    """English roles, with the predicates given and from raw text, against a CoNLL-U Plus file."""
    from rolecast.evaluation import measures

    _report(measures.english_roles(reference, Settings()))


@app.command()
def syntax(treebank: Reference, lang: Lang = "fr") -> None:
    """Tags, lemmas and trees, with the words given."""
    from rolecast.evaluation import measures

    _report(measures.syntax(treebank, lang, Settings()))


@app.command()
def alignment(
    sentences: Reference,
    links: Reference,
    skip: Annotated[int, typer.Option(min=0, help="Leave out this many pairs, which were tuned on.")] = 0,
) -> None:
    """The alignment error rate, on lines of `English ||| French` and lines of links."""
    from rolecast.evaluation import measures

    _report(measures.alignment(sentences, links, skip, Settings()))
