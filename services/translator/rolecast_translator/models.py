"""Chooses the translation model, and fetches it."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError

from rolecast_core.document import DEFAULT_LANG, Lang
from rolecast_core.errors import ModelMissing
from rolecast_core.languages import LANGUAGES
from rolecast_core.settings import Settings
from rolecast_models.cache import cached_folder, stamp

logger = logging.getLogger(__name__)

PREFERRED = "Helsinki-NLP/opus-mt-fr-en"
FALLBACK = "google/flan-t5-base"
_REVISIONS = {FALLBACK: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"}
"""Of the models that were measured. Any other is taken as the hub has it at the first download."""
_CHOICE = Path("translators", "chosen.txt")
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_CONVERSION = 3
"""Raise it with any change to what is converted, so that older conversions are not used."""


@dataclass(frozen=True)
class TranslationModel:
    name: str
    path: Path
    """Its files as they were published."""
    config: dict[str, Any]
    cache_dir: Path

    def prompt(self, lang: Lang = DEFAULT_LANG, again: bool = False) -> str:
        """With {} for the text. Marian takes none."""
        if self.is_marian:
            return "{}"
        name = LANGUAGES[lang].name
        return f"{{}}\n\nTranslate this {name} to English." if again else f"translate {name} to English: {{}}"

    @property
    def is_marian(self) -> bool:
        return self.config.get("model_type") == "marian"

    def converted(self, part: str, make: Callable[[], bytes]) -> bytes:
        """Something made from this model, which the cache keeps for later starts."""
        stamps = [stamp(file) for file in sorted(self.path.iterdir()) if file.is_file()]
        key = _CONVERSION, self.prompt().format(""), stamps
        folder = cached_folder(
            self.cache_dir, f"translator-{part}", key, lambda new: (new / part).write_bytes(make())
        )
        return (folder / part).read_bytes()


def prepare_model(settings: Settings) -> TranslationModel:
    """Needs no network once it has succeeded."""
    try:
        name = settings.translator or _default(settings.cache_dir / _CHOICE)
        path = _fetch(name)
        config = json.loads((path / "config.json").read_bytes())
        return TranslationModel(name, path, config, settings.cache_dir)
    except Exception as error:  # The hub client raises its own, its transport's and the disk's errors.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelMissing(
            f"Cannot prepare the translator: {cause} "
            "Run `rolecast models pull` with a network, or set ROLECAST_TRANSLATOR to a folder."
        ) from error


def _default(choice: Path) -> str:
    if choice.exists() and (name := choice.read_text().strip()):
        return name
    try:
        _fetch(name := PREFERRED)
    except Exception as error:
        if not _is_refusal(error):
            raise
        logger.warning(
            "The hub refuses %s, so Rolecast will use %s. This is kept in %s.", PREFERRED, FALLBACK, choice
        )
        _fetch(name := FALLBACK)
    with suppress(OSError):  # Converting says so if the cache cannot be written.
        choice.parent.mkdir(parents=True, exist_ok=True)
        choice.write_text(name + "\n")
    return name


def _is_refusal(error: BaseException | None) -> bool:
    """Only a definite answer changes the model: a timeout must not."""
    while error is not None:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (403, 404):
            return True
        error = error.__cause__
    return False


def _has_weights(folder: Path) -> bool:
    """A large model comes in files named like `model-00001-of-00002.safetensors`."""
    for pattern in _WEIGHTS:
        if files := list(folder.glob(pattern)):
            _, is_shard, count = files[0].stem.rpartition("-of-")
            if not is_shard or len(files) >= int(count):
                return True
    return False


def _fetch(name: str) -> Path:
    """The weights come last, so a folder that has them is whole."""
    if Path(name).is_dir():
        return Path(name)
    revision = _REVISIONS.get(name)
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if isinstance(config, str) and _has_weights(Path(config).parent):
        return Path(config).parent
    logger.info("Fetching %s. This happens once.", name)
    download = partial(snapshot_download, name, revision=revision)
    path = Path(str(download(allow_patterns=["*.json", "*.spm", "*.model"])))
    for pattern in _WEIGHTS:
        if not _has_weights(path):
            download(allow_patterns=[pattern])
    return path
