"""`rolecast evaluate`: scores a stage against a reference."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import evaluate_hindi
from rolecast.cli.evaluate_french import JsonOption, Reference, TextsOption, filters, french, paper
from rolecast.cli.evaluate_text import figures_text, json_text, sample_text
from rolecast.cli.inputs import CheckOption
from rolecast_core.document import DEFAULT_LANG, Lang, Method, Options
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings

app = typer.Typer(help="Score the models against a reference. Figures are in percent.", no_args_is_help=True)
app.command()(french)
app.command()(paper)
app.command()(filters)
app.add_typer(evaluate_hindi.app, name="hindi-english")


def _report(figures: dict[str, float], as_json: bool) -> None:
    typer.echo(json_text(figures) if as_json else figures_text(figures))


@app.command()
def sample(
    job: Annotated[
        str | None, typer.Argument(help="A job's id. By default, every job that has a sample.")
    ] = None,
) -> None:
    """The model against samples that people labelled blind on the page, and their agreement."""
    from rolecast.evaluation.sample import evaluate_sample
    from rolecast_gateway.review.samples import Samples
    from rolecast_jobs.store import JobStore

    store = JobStore(Settings().data_dir)
    jobs = [store.open(job)] if job else store.jobs()
    if not (found := [(each, drawn) for each in jobs for drawn in Samples(each).all()]):
        advice = "Draw one on a job's page, and run this with the gateway's ROLECAST_DATA_DIR."
        raise BadInput(f"There is no sample in {store.folder}. {advice}")
    for each, drawn in found:
        typer.echo(f"Job {each.id}, sample {drawn.number}: {drawn.size} texts, seed {drawn.seed}")
        typer.echo(sample_text(evaluate_sample(Samples(each), drawn)))


def _add_check(name: str, purpose: str) -> None:
    @app.command(name, help=purpose)
    def command(
        reference: Reference,
        method: Method = "projection",
        check: CheckOption = True,
        as_json: JsonOption = False,
    ) -> None:
        from rolecast.evaluation import measures

        _report(measures.checked(name, reference, Options(method=method, check=check)), as_json)


_add_check("framenet", "The share of FrameNet roles that some argument fills, for verbs and for nouns.")
_add_check("deep", "Canonical subjects and objects, and names, against Deep-Sequoia.")
_add_check("senses", "Single cases of homonyms, idioms and nouns, each with the rolesets that will do.")


@app.command()
def agreement(
    labels: Reference,
    others: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="The other labelling.")],
    texts: TextsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Two labellings, on the texts that both have: frames, roles, rolesets, claims and names."""
    from rolecast.evaluation import measures, references
    from rolecast.evaluation.agreement import score_agreement

    first = {each.text: each for each in references.read_reference(labels, texts=texts)}
    rest = (path for path in others if not path.samefile(labels))
    second = {each.text: each for path in rest for each in references.read_reference(path, texts=texts)}
    if not (shared := [text for text in first if text in second]):
        raise BadInput(f"No other file labels a text of {labels}.")
    typer.echo(f"Texts in both: {len(shared):,}", err=True)
    counts = (each for text in shared for each in score_agreement(first[text], second[text]))
    _report(dict(sorted(measures.totals(counts).items())), as_json)


_add_check(
    "claims", "Holder, status, polarity, tense and actors, against labelled documents or single cases."
)


@app.command()
def english(reference: Reference, as_json: JsonOption = False) -> None:
    """English roles, with the predicates given and from raw text, against a CoNLL-U Plus file."""
    from rolecast.evaluation import measures

    _report(measures.english_roles(reference), as_json)


@app.command()
def syntax(treebank: Reference, lang: Lang = DEFAULT_LANG, as_json: JsonOption = False) -> None:
    """Tags, lemmas and trees, with the words given; then sentences, words and more from raw text."""
    from rolecast.evaluation import measures

    _report(measures.syntax(treebank, lang), as_json)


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

    _report(measures.alignment(sentences, links, skip), as_json)
