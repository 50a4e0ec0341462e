"""`rolecast serve`."""

from typing import Annotated

import typer

from rolecast_pipeline.table import STAGES


def serve(
    service: Annotated[
        str,
        typer.Argument(
            help=f"gateway, or a stage: {', '.join(STAGES)}. "
            "The gateway runs every stage that has no ROLECAST_<STAGE>_URL itself."
        ),
    ] = "gateway",
    host: Annotated[str, typer.Option(help="Any address but the loopback needs a key.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    internal_port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="Where the gateway serves workers.", show_default="8001 with Redis"
        ),
    ] = None,
    published_on: Annotated[
        str | None,
        typer.Option(
            help="In a container: the host's address that the port is published on, or 'none'. "
            "It decides whether a key is needed, in place of --host."
        ),
    ] = None,
) -> None:
    """Serve the HTTP API and the web page, or one stage."""
    from rolecast.serving import Binding, serve_gateway, serve_stage

    binding = Binding(host, port, published_on)
    if service == "gateway":
        serve_gateway(binding, internal_port)
    elif service in STAGES:
        serve_stage(service, binding)
    else:
        raise typer.BadParameter(f"{service!r} is not one of {', '.join(map(repr, ['gateway', *STAGES]))}.")
