"""A Hindi-English model folder: an ordinary model folder, with word lists and two linear classifiers."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError

from rolecast_core.document import Frozen
from rolecast_core.errors import ModelError
from rolecast_hindi.lexicon import Lexicon, WordLists

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent / "weights"
MANIFEST = "hindi-english.json"
WORDS = {1: "lexicon.json.gz", 2: "words.json.gz"}
"""By the folder's version."""


class Manifest(Frozen):
    format_version: int
    name: str = ""
    """In version 1, what results cite."""


@contextmanager
def reading(folder: Path) -> Iterator[Manifest]:
    """Checks the folder's version, and names the folder in any fault of the reading that follows."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
        if manifest.format_version not in WORDS:
            raise ModelError(
                f"{folder} has Hindi-English model format {manifest.format_version}, and this release "
                f"reads up to {FORMAT_VERSION}. Upgrade Rolecast."
            )
        yield manifest
    except (OSError, EOFError, KeyError, ValueError, RuntimeError, SafetensorError) as error:
        cause = str(error).splitlines()[0]
        raise ModelError(f"{folder} is not a Hindi-English model folder: {cause}") from error


def load_lexicon(folder: Path) -> Lexicon:
    with reading(folder) as manifest:
        packed = (folder / WORDS[manifest.format_version]).read_bytes()
        return Lexicon(WordLists.model_validate_json(gzip.decompress(packed)))


def seal(folder: Path, lexicon: Lexicon) -> None:
    """Write the word lists, then the manifest, which makes the folder one that loads."""
    packed = gzip.compress(lexicon.lists.model_dump_json().encode(), mtime=0)
    (folder / WORDS[FORMAT_VERSION]).write_bytes(packed)
    (folder / MANIFEST).write_text(f'{{"format_version": {FORMAT_VERSION}}}\n')
