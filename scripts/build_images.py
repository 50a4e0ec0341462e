"""Builds the Compose files' images, with Docker's engine or else Buildah, and prints their sizes.

Arguments: the Dockerfile's targets, by default all. BASE_IMAGE replaces the pinned base.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
_PIP_SOURCES = ("PIP_CERT", "PIP_FIND_LINKS", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL")


def builder() -> str:
    if shutil.which("docker") and not subprocess.run(["docker", "info"], capture_output=True).returncode:
        return "docker"
    if shutil.which("buildah"):
        return "buildah"
    sys.exit("Building images needs a running Docker engine, or Buildah.")


def compose_command() -> list[str]:
    program = shutil.which("docker-compose", path=f"{os.environ['PATH']}:{ROOT / '.tools' / 'bin'}")
    return [program] if program else ["docker", "compose"]


def names_by_target() -> dict[str, set[str]]:
    names = defaultdict(set)
    for overrides in ([], ["--file", "deploy/compose.gpu.yml"]):
        command = [*compose_command(), "--file", "docker-compose.yml", *overrides, "--profile", "*"]
        config = json.loads(subprocess.check_output([*command, "config", "--format", "json"], cwd=ROOT))
        for name, service in config["services"].items():
            if "build" in service:
                names[service["build"]["target"]].add(service.get("image", f"{config['name']}-{name}"))
    return names


def _buildah_options(scratch: Path) -> list[str]:
    """A machine with no engine may allow no runtime either. pip gets this machine's package sources."""
    sources = {name: os.environ[name] for name in _PIP_SOURCES if name in os.environ}
    settings = [f"{name[4:].lower().replace('_', '-')} = {value}" for name, value in sources.items()]
    (scratch / "pip.conf").write_text("\n".join(["[global]", *settings]))
    mounts = {path: path for path in sources.values() if Path(path).exists()}
    mounts[str(scratch / "pip.conf")] = "/etc/pip.conf"
    volumes = [f"--volume={source}:{target}:ro" for source, target in mounts.items()]
    return ["--layers", "--isolation=chroot", *volumes]


def _megabytes(tool: str, image: str) -> int:
    if tool == "docker":
        return json.loads(subprocess.check_output([tool, "image", "inspect", image]))[0]["Size"] // 10**6
    manifest = json.loads(subprocess.check_output([tool, "inspect", "--type=image", image]))["Manifest"]
    return sum(layer["size"] for layer in json.loads(manifest)["layers"]) // 10**6


def main(targets: list[str]) -> None:
    tool, names, report = builder(), names_by_target(), []
    if unknown := set(targets) - set(names):
        sys.exit(f"There is no image {unknown.pop()}. There are: {', '.join(names)}.")
    with tempfile.TemporaryDirectory() as scratch:
        options = _buildah_options(Path(scratch)) if tool == "buildah" else []
        options += [f"--build-arg=BASE_IMAGE={base}"] if (base := os.environ.get("BASE_IMAGE")) else []
        for target in targets or names:
            tags = sorted(names[target])
            command = [tool, "build", "--file=deploy/Dockerfile", f"--target={target}", *options]
            if subprocess.run([*command, *(f"--tag={tag}" for tag in tags), "."], cwd=ROOT).returncode:
                sys.exit(f"Building {target} failed.")
            report.append(f"{target:<14}{_megabytes(tool, tags[0]):>6} MB  {' '.join(tags)}")
    print(*report, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
