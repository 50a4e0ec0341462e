"""`rolecast models`."""

from typing import Annotated, Literal

import typer

app = typer.Typer(help="Fetch the models that Rolecast builds on.")


@app.command()
def pull(
    only: Annotated[
        Literal["encoder", "translator"] | None, typer.Option(help="Fetch just this one.")
    ] = None,
) -> None:
    """Fetch the encoder and the translator, and print where they are. After it, no network is needed."""
    from rolecast_core.settings import Settings

    settings = Settings()
    if only != "translator":
        from rolecast_encoder.folder import ModelFolder
        from rolecast_encoder.hub import fetch_encoder

        manifest = ModelFolder.open(settings.model_dir).manifest
        name = settings.encoder or manifest.encoder
        path = fetch_encoder(name, manifest.revision if name == manifest.encoder else None)
        typer.echo(f"encoder\t{name}\t{path}")
    if only != "encoder":
        from rolecast_translator.models import prepare_model

        model = prepare_model(settings)
        typer.echo(f"translator\t{model.name}\t{model.path}")
