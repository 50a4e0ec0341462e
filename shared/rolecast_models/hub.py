"""Finds the encoder's files, and downloads them only when they are missing."""

from pathlib import Path

from rolecast_core.errors import ModelMissing

_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def fetch_encoder(name: str, revision: str | None) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download, try_to_load_from_cache  # Slow, and `fast` needs none.

    try:
        cached = [try_to_load_from_cache(name, file, revision=revision) for file in _FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(str(snapshot_download(name, revision=revision, allow_patterns=_FILES)))
    except Exception as error:  # The hub client raises its own, its transport's and the disk's errors.
        raise ModelMissing(
            f"Cannot fetch the encoder {name}: {str(error).splitlines()[0]} "
            "Run `rolecast models pull` with a network, or set ROLECAST_ENCODER to a folder."
        ) from error
