"""Settings, each read from a `ROLECAST_*` variable."""

import os
import re
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class EnvironmentSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROLECAST_", env_ignore_empty=True, frozen=True)


class Settings(EnvironmentSettings):
    """Besides these, each stage has a `<stage>_url`."""

    model_config = SettingsConfigDict(extra="allow")

    data_dir: Path = Field(default_factory=lambda: user_data_path("rolecast"))
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("rolecast"))

    model_dir: Path | None = None
    fast_model_dir: Path | None = None
    hindi_model_dir: Path | None = None
    encoder: str | None = None
    translator: str | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "int8", "bfloat16", "float16", "float32"] = "auto"
    threads: PositiveInt | None = None

    max_document_chars: PositiveInt = 100_000
    max_request_bytes: PositiveInt = 1_000_000
    max_upload_bytes: PositiveInt = 2_000_000_000

    def __init__(self, **given: Any) -> None:
        urls = {
            found[1].lower(): url
            for name, url in os.environ.items()
            if url and (found := re.fullmatch(r"ROLECAST_(\w+_URL)", name, re.IGNORECASE))
        }
        for name in given:
            if name not in type(self).model_fields and not name.endswith("_url"):
                raise TypeError(f"There is no setting called {name}.")
        super().__init__(**urls | given)

    def url_of(self, stage: str) -> str | None:
        return (self.model_extra or {}).get(f"{stage.replace('-', '_')}_url")


def url_variable(stage: str) -> str:
    return f"ROLECAST_{stage.replace('-', '_').upper()}_URL"
