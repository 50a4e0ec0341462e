"""Reads docker-compose.yml as processes for this machine. Only addresses and mount points change."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

_ADDRESS = re.compile(r"(?<=//)([\w-]+):(\d+)")
_VARIABLE = re.compile(r"\$\{(\w+):([-+])([^}]*)\}")
_MODEL_FOLDERS = ("HF_HOME", "ROLECAST_CACHE_DIR")
"""Left as the user has them, so that nothing is downloaded again."""


@dataclass(frozen=True)
class Service:
    name: str
    command: list[str]
    variables: dict[str, str]
    replicas: int
    url: str | None
    """None for a service that serves no HTTP."""


def local_services(compose: Path, data_folder: Path, free_ports: Iterator[int]) -> list[Service]:
    """Those that a plain `docker compose up` starts."""
    ports: dict[tuple[str, str], int] = {}

    def port(host: str, inside: str) -> int:
        if (host, inside) not in ports:
            ports[host, inside] = next(free_ports)
        return ports[host, inside]

    def service(name: str, entry: dict[str, Any]) -> Service:
        mounts = {
            target: compose.parent / source if source.startswith(".") else data_folder
            for source, target, *_ in (volume.split(":") for volume in entry.get("volumes", ()))
        }

        def local(value: object) -> str:
            text = _VARIABLE.sub(_interpolated, str(value)).replace("0.0.0.0", "127.0.0.1")
            return _ADDRESS.sub(lambda at: f"127.0.0.1:{port(at[1], at[2])}", str(mounts.get(text, text)))

        words = entry["command"]
        return Service(
            name=name,
            command=[
                str(port(name, word)) if before.endswith("-port") else local(word)
                for before, word in zip(["", *words], words, strict=False)
            ],
            variables={
                variable: local(value)
                for variable, value in entry.get("environment", {}).items()
                if variable not in _MODEL_FOLDERS
            },
            replicas=int(local(entry.get("deploy", {}).get("replicas", 1))),
            url=f"http://127.0.0.1:{port(name, '8000')}" if "serve" in words else None,
        )

    entries = yaml.safe_load(compose.read_text())["services"]
    return [service(name, entry) for name, entry in entries.items() if "profiles" not in entry]


def _interpolated(variable: re.Match[str]) -> str:
    name, operator, other = variable.groups()
    value = os.environ.get(name, "")
    return (value or other) if operator == "-" else (value and other)
