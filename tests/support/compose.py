"""Resolves the Compose files, and runs their services as processes with only their images' packages."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

from huggingface_hub.constants import HF_HOME

from build_images import compose_command
from rolecast_core.settings import Settings
from support.installs import build_wheel, environment_with
from support.processes import ROOT, environment, free_port

_LOOPBACK = "127.0.0.1"


def compose_config(*files, profile=None, env_file=os.devnull, **variables):
    command = compose_command()
    command += [word for file in files or ["docker-compose.yml"] for word in ("--file", file)]
    command += [*(["--env-file", env_file] if env_file else []), *(["--profile", profile] if profile else [])]
    return subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=ROOT,
        env=environment(without_settings() | variables),
        capture_output=True,
        text=True,
        check=False,
    )


def resolved(*files, **options):
    config = compose_config(*files, **options)
    assert config.returncode == 0, config.stderr
    return json.loads(config.stdout)["services"]


def image_recipe(service):
    """The Dockerfile's lines for this service's image, from its base on."""
    text = (ROOT / service["build"]["dockerfile"]).read_text()
    stages = {name: rest for name, *rest in _stages(text)}
    name, recipe = service["build"]["target"], ""
    while name in stages:
        name, lines = stages[name]
        recipe = lines + recipe
    return recipe


def _stages(dockerfile):
    parts = re.split(r"^FROM (\S+) AS (\S+)$", dockerfile, flags=re.M)
    return zip(parts[2::3], parts[1::3], parts[3::3], strict=True)


def image_locks(service):
    return set(re.findall(r"locks/(\w+)\.txt", image_recipe(service)))


class Images:
    def __init__(self, folder):
        self._folder = folder
        self._wheel = build_wheel(folder / "wheel")

    def programs(self, service):
        """The folder that stands for the image's own programs."""
        if "build" not in service:
            return ROOT / ".tools" / "bin"
        folder, recipe = self._folder / service["build"]["target"], image_recipe(service)
        if not folder.exists():
            environment_with(folder, image_locks(service), self._wheel if "/code" in recipe else None)
            for source, target in re.findall(r"^COPY (examples/\S+) (\S+)$", recipe, flags=re.M):
                (next(folder.glob("lib/*/site-packages")) / target).symlink_to(ROOT / source)
        return folder / "bin"


class LocalStack:
    """Only addresses and mount points change: each becomes a loopback port or a local folder."""

    def __init__(self, services, images, processes, folder):
        self.services = services
        self.running = {}
        self._images, self._processes, self._folder = images, processes, folder
        self._ports = {}

    def port(self, name, port):
        return self._ports.setdefault((name, str(port)), free_port())

    def url(self, name, port=8000):
        return f"http://{_LOOPBACK}:{self.port(name, port)}"

    def borrow(self, other, stages):
        """Use another stack's stages, which are slow to load."""
        self._ports |= {(name, "8000"): other.port(name, 8000) for name in stages}

    def start(self, name, service=None):
        service = service or self.services[name]
        variables = without_settings() | {
            variable: self._local(value, name, service)
            for variable, value in service.get("environment", {}).items()
        }
        variables["PATH"] = f"{self._images.programs(service)}:{os.environ['PATH']}"
        check = [self._local(word, name, service) for word in service["healthcheck"].get("test", ())[1:]]

        def is_healthy():
            failed = subprocess.run(check, env=environment(variables), capture_output=True).returncode
            # Each check starts a program, which takes processor time from the services that are loading.
            time.sleep(1 if failed else 0)
            return not failed

        command = [self._local(word, name, service) for word in service["command"]]
        self.running[name] = self._processes.start(command, variables, is_up=is_healthy)
        return self.running[name]

    def _local(self, word, name, service):
        if word == "0.0.0.0":
            return _LOOPBACK
        if word in ("6379", "8000", "8001", "8100"):
            return str(self.port(name, word))
        for volume in service.get("volumes", ()):
            if Path(word).is_relative_to(volume["target"]):
                return str(self._mounted(volume, Path(word).relative_to(volume["target"])))

        def address(match):
            host, port = self._listener(name if match[1] == _LOOPBACK else match[1], match[2])
            return f"{_LOOPBACK}:{self.port(host, port)}"

        return re.sub(r"(?<=[/@])([\w.-]+):(\d{4})\b", address, word)

    def _listener(self, host, port):
        """A name that is no service's stands for the host that publishes the stack's ports."""
        if host in self.services:
            return host, port
        [found] = [
            (name, published["target"])
            for name, service in self.services.items()
            for published in service.get("ports", ())
            if published["published"] == port
        ]
        return found

    def _mounted(self, volume, inside):
        if volume["type"] == "bind":
            return volume["source"]
        if volume["source"] == "models":
            return {"hub": HF_HOME, "converted": Settings().cache_dir}[str(inside)]
        return self._folder / volume["source"] / inside


def without_settings():
    return {name: None for name in os.environ if name.startswith(("ROLECAST_", "STANCE_", "COMPOSE_"))}
