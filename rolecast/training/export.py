"""Writes the files of a model folder, each of which appears once it is whole."""

import gzip
import hashlib
from pathlib import Path

from rolecast_models.folder import FORMAT_VERSION, LEXICON, MANIFEST, WEIGHTS, Lexicon, Manifest


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)


def write_model(manifest: Manifest, lexicon: Lexicon, weights: bytes | None, folder: Path) -> None:
    """A distilled model's weights are in its graphs, which come first."""
    write_whole(folder / LEXICON, gzip.compress(lexicon.model_dump_json().encode(), mtime=0))
    if weights:
        write_whole(folder / WEIGHTS, weights)
    write_manifest(manifest, folder)


def write_manifest(manifest: Manifest, folder: Path) -> None:
    """It names the model after all that decides its labels."""
    weights = sorted(folder.glob("*.weights")) if manifest.body else [folder / WEIGHTS]
    parts = [path.read_bytes() for path in (*weights, folder / LEXICON)]
    digest = hashlib.sha256(b"".join([*parts, manifest.calibration.model_dump_json().encode()])).hexdigest()
    name = f"rolecast-{'fast-' * bool(manifest.body)}{digest[:8]}"
    named = manifest.model_copy(update={"format_version": FORMAT_VERSION, "name": name})
    write_whole(folder / MANIFEST, named.model_dump_json().encode())
