"""Chooses the translation model, fetches it, and converts it for CTranslate2 once."""

import hashlib
import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings

logger = logging.getLogger(__name__)

PREFERRED = "Helsinki-NLP/opus-mt-fr-en"
FALLBACK = "google/flan-t5-base"
_CHOICE = "chosen.txt"


@dataclass(frozen=True)
class TranslationModel:
    name: str
    path: Path
    """Holds the converted weights, and the tokenizer with the original configuration."""


def prepare_model(settings: Settings) -> TranslationModel:
    """Needs no network once it has succeeded. Processes that share the cache download only once."""
    home = settings.cache_dir / "translators"
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            return _converted(settings.translator, home) if settings.translator else _default(home)
    except ModelError:
        raise
    except Exception as error:  # The hub client, transformers and the converter share no base error.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelError(
            f"Cannot prepare the translator: {cause} "
            "Run `rolecast models pull` with a network, or set ROLECAST_TRANSLATOR to a folder."
        ) from error


def _default(home: Path) -> TranslationModel:
    choice = home / _CHOICE
    if choice.exists():
        return _converted(choice.read_text().strip(), home)
    try:
        model = _converted(PREFERRED, home)
    except Exception as error:
        if not _is_refusal(error):
            raise
        logger.warning(
            "The hub refuses %s, so Rolecast will use %s. This is kept in %s.", PREFERRED, FALLBACK, choice
        )
        model = _converted(FALLBACK, home)
    choice.write_text(model.name + "\n")
    return model


def _is_refusal(error: BaseException | None) -> bool:
    """Only a definite answer changes the model: a timeout must not."""
    while error is not None:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (403, 404):
            return True
        error = error.__cause__
    return False


def _converted(name: str, home: Path) -> TranslationModel:
    folder = Path(name)
    stamps = sorted((str(file.resolve()), file.stat().st_mtime_ns) for file in folder.glob("*"))
    target = home / f"{folder.name}-{hashlib.sha256(repr(stamps or name).encode()).hexdigest()[:12]}"
    if not target.exists():
        logger.info("Fetching and converting %s. This happens once.", name)
        _convert(folder if folder.is_dir() else _download(name), target)
    return TranslationModel(name, target)


def _download(name: str) -> Path:
    wanted = ["*.json", "*.spm", "*.model", "model*.safetensors"]
    path = Path(str(snapshot_download(name, allow_patterns=wanted)))
    if not any(path.glob("*.safetensors")):
        snapshot_download(name, allow_patterns=["pytorch_model*.bin"])
    return path


def _convert(source: Path, target: Path) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer
    from transformers.utils import logging as transformers_logging

    transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    draft = target.with_name(f"{target.name}.draft")
    TransformersConverter(str(source)).convert(str(draft), quantization="int8", force=True)
    AutoTokenizer.from_pretrained(source).save_pretrained(draft / "tokenizer")
    shutil.copyfile(source / "config.json", draft / "tokenizer" / "config.json")
    draft.rename(target)
