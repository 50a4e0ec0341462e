"""`rolecast models`."""

from typing import Annotated, Literal

import typer

from rolecast_core.document import DEFAULT_LANG, Options, TextLang
from rolecast_core.settings import Settings

app = typer.Typer(help="Fetch the models that Rolecast builds on.")


@app.command()
def pull(
    only: Annotated[
        Literal["encoder", "translator"] | None, typer.Option(help="Fetch just this one.")
    ] = None,
    lang: Annotated[TextLang, typer.Option(help="The language to get ready for.")] = DEFAULT_LANG,
) -> None:
    """Fetch and convert the models, and print where they are. After it, no network is needed."""
    from rolecast.assembly import load_stage
    from rolecast_pipeline.routes import route_of

    settings, stages = Settings(), route_of(Options(lang=lang)).stages
    if only != "translator":
        if {"parser", "hindi-english"} & set(stages):
            _fetch_encoder(settings)
        # A stage's first load converts its weights into the cache, and shows that they fit.
        for stage in stages:
            if stage != "translator":
                load_stage(stage, settings)
    if only == "translator" or (only is None and "translator" in stages):
        from rolecast_translator.models import prepare_model

        model = prepare_model(settings)
        load_stage("translator", settings)
        typer.echo(f"translator\t{model.name}\t{model.path}")
    if only is None:
        typer.echo(f"The models for {lang} are ready.", err=True)


def _fetch_encoder(settings: Settings) -> None:
    from rolecast_models.folder import ModelFolder
    from rolecast_models.hub import fetch_encoder

    manifest = ModelFolder.open(settings.model_dir).manifest
    name = settings.encoder or manifest.encoder
    path = fetch_encoder(name, manifest.revision if name == manifest.encoder else None)
    typer.echo(f"encoder\t{name}\t{path}")
