"""Writes the files of a model folder, each of which appears once it is whole."""

import hashlib
from pathlib import Path

from rolecast_models.folder import FORMAT_VERSION, LEXICON, MANIFEST, WEIGHTS, Manifest


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)


def write_weights(manifest: Manifest, packed: bytes, folder: Path) -> None:
    write_whole(folder / WEIGHTS, packed)
    write_manifest(manifest, folder)


def write_manifest(manifest: Manifest, folder: Path) -> None:
    """It names the model after all that decides its labels."""
    parts = [(folder / name).read_bytes() for name in (WEIGHTS, LEXICON)]
    digest = hashlib.sha256(b"".join([*parts, manifest.calibration.model_dump_json().encode()])).hexdigest()
    named = manifest.model_copy(update={"format_version": FORMAT_VERSION, "name": f"rolecast-{digest[:8]}"})
    write_whole(folder / MANIFEST, named.model_dump_json().encode())
