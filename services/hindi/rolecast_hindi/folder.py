"""A Hindi-English model folder: a manifest, the lexicon, the network and three linear classifiers."""

import gzip
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError

from rolecast_core.document import Frozen
from rolecast_core.errors import ModelError
from rolecast_hindi.lexicon import Lexicon, WordLists
from rolecast_hindi.linear import LinearModel

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
MANIFEST = "hindi-english.json"
LEXICON, VOCABULARY, NETWORK = "lexicon.json.gz", "vocabulary.json.gz", "network.safetensors"
ROLES = "roles.safetensors"
RAW_TEXT_FILES = (LEXICON, VOCABULARY, NETWORK, ROLES)
PUBLISHED, TREE_CONTEXT = "published.safetensors", "tree-context.safetensors"
"""The classifiers for given Paninian trees."""


class Manifest(Frozen):
    format_version: int
    name: str = ""
    """Changes with the weights, so that a result can cite them."""


@contextmanager
def reading(folder: Path) -> Iterator[Manifest]:
    """Checks the folder's version, and names the folder in any fault of the reading that follows."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
        if manifest.format_version != FORMAT_VERSION:
            raise ModelError(
                f"{folder} has Hindi-English model format {manifest.format_version}, and this release "
                f"reads {FORMAT_VERSION}. Upgrade Rolecast."
            )
        yield manifest
    except (OSError, EOFError, KeyError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).splitlines()[0]
        raise ModelError(f"{folder} is not a Hindi-English model folder: {cause}") from error


def load_classifier(folder: Path, name: str) -> LinearModel:
    with reading(folder):
        return LinearModel.load(folder / name)


def load_lexicon(folder: Path) -> Lexicon:
    return Lexicon(WordLists.model_validate_json(gzip.decompress((folder / LEXICON).read_bytes())))


def save_packed(path: Path, content: Frozen) -> None:
    path.write_bytes(gzip.compress(content.model_dump_json().encode(), mtime=0))


def seal(folder: Path) -> None:
    """Write the manifest, which makes the folder one that loads."""
    digest = hashlib.sha256(b"".join((folder / name).read_bytes() for name in RAW_TEXT_FILES))
    manifest = Manifest(format_version=FORMAT_VERSION, name=f"hindi-english-{digest.hexdigest()[:8]}")
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n")
