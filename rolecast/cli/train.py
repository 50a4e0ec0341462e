"""`rolecast train`: trains a model folder from data paths."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rolecast.cli.train_hindi import train_hindi_english
from rolecast.cli.train_progress import shown_steps
from rolecast.training.recipe import Recipe
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings

_CORRECTIONS = "corrections.checkpoint.jsonl"
_JOINT_EPOCHS, _FRENCH_EPOCHS, _HINDI_EPOCHS = 4.0, 2.0, 20.0

Files = list[Path] | None


def _files(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=f"{help} Repeatable.")


def _path(help: str, is_folder: bool = False) -> Any:
    return typer.Option(exists=True, file_okay=not is_folder, help=help)


def train(
    context: typer.Context,
    output: Annotated[Path, typer.Option(file_okay=False, help="The model folder to write.")],
    projected: Annotated[Files, _files("A projected corpus, in the bilingual format.")] = None,
    french: Annotated[Files, _files("French frames: JSON Lines, or typed in a .txt file.")] = None,
    corrections: Annotated[
        bool, typer.Option(help="Learn from the corrections saved under ROLECAST_DATA_DIR too.")
    ] = True,
    english: Annotated[Files, _files("English PropBank with trees, as CoNLL-U Plus.")] = None,
    treebank: Annotated[Files, _files("A French treebank. An earlier one counts for more.")] = None,
    parallel: Annotated[
        Files, _files("For the roleset lexicon: French, a tab, English; or a bilingual .jsonl.")
    ] = None,
    dictionary: Annotated[
        Files, _files("For the roleset lexicon: a word or expression, a bar, its rolesets.")
    ] = None,
    frame_files: Annotated[
        Path | None, _path("An archive of PropBank frame files, for their examples.")
    ] = None,
    deep: Annotated[Files, _files("Deep-Sequoia, for names, subjects and objects.")] = None,
    coreference: Annotated[Files, _files("CoNLL-U with a last column of chains.")] = None,
    texts: Annotated[Path | None, _path("The folder of the texts that --french gives by id.")] = None,
    distil: Annotated[Files, _files("Unlabelled French, to make a `fast` model on.")] = None,
    layers: Annotated[int | None, typer.Option(min=1, help="Of a new or a distilled model.")] = None,
    width: Annotated[int, typer.Option(min=32, help="Of a distilled model.")] = 256,
    minutes: Annotated[
        float | None, typer.Option(min=0, help="Finish within this, with fewer epochs.")
    ] = None,
    start_from: Annotated[
        Path | None, _path("Go on from this model folder, more slowly.", is_folder=True)
    ] = None,
    epochs: Annotated[
        float | None,
        typer.Option(min=0, show_default="2, or 4 with --english", help="0 builds only the lexicon."),
    ] = None,
    seed: int = 1,
    checkpoint_seconds: Annotated[float, typer.Option(min=0)] = 180,
    lang: Literal["fr", "hi-en"] = "fr",
    data: Annotated[
        Files, typer.Option(exists=True, help="With --lang hi-en: a file or a folder. Repeatable.")
    ] = None,
) -> None:
    """Train the French labeller; with --english and --treebank, every stage. Run it again to resume."""
    if lang == "hi-en":
        corpora = projected, french, english, treebank, deep, coreference, frame_files, texts, distil
        if any((*corpora, parallel, dictionary, start_from)):
            raise BadInput(
                "With --lang hi-en, give the data by --data. The other data options are for French."
            )
        recipe = Recipe(epochs=epochs or _HINDI_EPOCHS, minutes=minutes, layers=layers, seed=seed)
        train_hindi_english(output, data or (), recipe)
        return
    if data:
        raise BadInput("--data is for --lang hi-en. For French, give --projected or --french.")
    from rolecast.corpora.labelled_texts import read_offset_documents
    from rolecast.training import calibrating, distillation, mixture, trainer
    from rolecast.training.loop import CHECKPOINT, Run
    from rolecast_models.folder import MANIFEST, SHIPPED, ModelFolder

    is_resumed = (output / CHECKPOINT).exists()
    if (output / MANIFEST).exists() and not is_resumed:
        raise BadInput(f"{output} already holds a finished model. Choose another --output.")
    if bool(english) != bool(treebank):
        raise BadInput("Give --english and --treebank together to train every stage, or neither.")
    if (frame_files or deep or coreference) and not english:
        raise BadInput(
            "--frame-files, --deep and --coreference train every stage: add --english and --treebank."
        )
    if distil and any((english, projected, parallel, dictionary)):
        raise BadInput(
            "--distil takes no labelled data, but for --french to calibrate on. Train first, then distil."
        )
    corrections = corrections and not distil
    settings = Settings()
    start_from = start_from or (None if english else settings.model_dir or SHIPPED)
    start = ModelFolder.open(start_from).manifest if start_from else None
    # A resumed run reads the corrections that it began with.
    saved = output / _CORRECTIONS
    if corrections and not is_resumed:
        _save_corrections(settings.data_dir, saved)
    decided = {
        "treebanks": treebank,
        "dictionaries": dictionary,
        "corrections": saved if corrections and saved.exists() else None,
        "start_from": start_from,
        "epochs": (_JOINT_EPOCHS if english or distil else _FRENCH_EPOCHS) if epochs is None else epochs,
    }
    # The recipe's other fields are the options of the same names.
    fields = {name: value for name, value in (context.params | decided).items() if value is not None}
    recipe = Recipe.model_validate(fields)
    if recipe.epochs and not (english or french or projected or distil or recipe.corrections):
        raise BadInput(
            "There is nothing to train on. Give --projected or --french, "
            f"or save corrections in {settings.data_dir}."
        )
    if settings.encoder:
        recipe = recipe.model_copy(update={"encoder": settings.encoder, "revision": None})
    elif start:
        recipe = recipe.model_copy(update={"encoder": start.encoder, "revision": start.revision})
    try:
        with shown_steps() as on_step:
            run = Run(recipe, output, on_step, checkpoint_seconds)
            if distil:
                distillation.distil(run)
            else:
                trainer.fit(run, mixture.read_corpora(recipe))
    finally:
        # They are users' text, which a finished folder must not carry to whoever it is shared with.
        if not (output / CHECKPOINT).exists():
            saved.unlink(missing_ok=True)
    dev = [each for path in recipe.french for each in read_offset_documents(path, "dev", texts)]
    calibrating.calibrate(output, dev, settings)
    typer.echo(f"Done. Use it with ROLECAST_{'FAST_' * bool(distil)}MODEL_DIR={output}", err=True)


def _save_corrections(data_dir: Path, path: Path) -> None:
    from rolecast_gateway.review.export import corrected_sentences
    from rolecast_jobs.store import JobStore

    path.unlink(missing_ok=True)
    if not data_dir.expanduser().exists():
        return
    sentences = corrected_sentences(JobStore(data_dir))
    lines = [each.model_dump_json() for each in sentences if each.teaches_french]
    if lines:
        typer.echo(f"Corrected sentences read from {data_dir}: {len(lines):,}.", err=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text("\n".join(lines), encoding="utf-8")
