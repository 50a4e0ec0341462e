"""Runs the whole example on this machine: the service, a Rolecast gateway, and one job between them."""

import base64
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import httpx
import typer

from rolecast.cli.job_display import status_lines, watching
from rolecast.client import Client, ClientError


def chart(
    export: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file of French texts.")],
    output: Annotated[Path, typer.Option(help="The chart. Every stance goes beside it.")] = Path(
        "stance.png"
    ),
    author_field: Annotated[str | None, typer.Option(help="The column that names the author.")] = None,
    aliases: Annotated[Path | None, typer.Option(exists=True, help="A table of names that are one.")] = None,
) -> None:
    """Draw who supports and opposes what."""
    table = output.with_suffix(".stances.jsonl")
    if output.suffix.lower() != ".png" or not output.parent.is_dir():
        raise typer.BadParameter("It must name a .png file in a folder that exists.", param_hint="--output")
    with tempfile.TemporaryDirectory() as name, _servers(folder := Path(name)) as url, Client(url) as client:
        try:
            job = client.submit(export, author_field=author_field, aliases=aliases, deliver="stance")
        except ClientError as error:
            sys.exit(str(error))
        with watching() as show:
            job = client.wait(job.id, deliveries=True, on_status=show)
        shutil.copyfile(folder / f"{job.id}.png", output)
        shutil.copyfile(folder / f"{job.id}.jsonl", table)
    typer.echo("\n".join([*status_lines(job)[1:3], f"Saved {output} and {table}."]), err=True)


@contextmanager
def _servers(folder: Path) -> Iterator[str]:
    """Gives the gateway's URL. Its jobs are kept in `folder`, apart from the user's own."""
    secret = base64.b64encode(secrets.token_bytes(32)).decode()
    service = [sys.executable, "-m", "uvicorn", "--factory", "stance_example.service:app_from_environment"]
    service += ["--app-dir", str(Path(__file__).parent)]
    gateway = [str(Path(sys.executable).with_name("rolecast")), "serve"]
    service_settings = {"STANCE_SECRET": secret, "STANCE_DATA_DIR": str(folder)}
    with _running(service, service_settings, "/healthz") as service_url:
        gateway_settings = {
            "ROLECAST_DESTINATIONS": json.dumps(
                {"stance": {"url": f"{service_url}/deliveries", "secret": secret}}
            ),
            "ROLECAST_DATA_DIR": str(folder),
            "ROLECAST_REDIS_URL": "",
        }
        typer.echo("Starting Rolecast. The first time, it downloads its models.", err=True)
        with _running(gateway, gateway_settings, "/readyz") as gateway_url:
            yield gateway_url


@contextmanager
def _running(command: Sequence[str], settings: Mapping[str, str], ready_path: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, command = f"http://127.0.0.1:{port}", [*command, "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, env={**os.environ, **settings}, stdout=log, stderr=log) as process,
    ):
        try:
            while not _answers(url + ready_path):
                if process.poll() is not None:
                    log.seek(0)
                    sys.exit(f"`{' '.join(command)}` stopped:\n{log.read()}")
                time.sleep(0.5)
            yield url
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    try:
        return httpx.get(url, timeout=60, trust_env=False).is_success
    except httpx.TransportError:
        return False


if __name__ == "__main__":
    typer.run(chart)
