"""Settings, each read from a `ROLECAST_*` variable."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from rolecast_core.stages import StageName


class EnvironmentSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROLECAST_", env_ignore_empty=True, frozen=True)


class Settings(EnvironmentSettings):
    data_dir: Path = Field(default_factory=lambda: user_data_path("rolecast"))
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("rolecast"))

    model_dir: Path | None = None
    hindi_model_dir: Path | None = None
    encoder: str | None = None
    translator: str | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    precision: Literal["auto", "int8", "bfloat16", "float16", "float32"] = "auto"
    threads: PositiveInt | None = None

    max_document_chars: PositiveInt = 100_000
    max_request_bytes: PositiveInt = 1_000_000
    max_upload_bytes: PositiveInt = 2_000_000_000

    parser_url: str | None = None
    translator_url: str | None = None
    english_srl_url: str | None = None
    french_srl_url: str | None = None
    aligner_url: str | None = None
    projector_url: str | None = None
    hindi_english_url: str | None = None

    def url_of(self, stage: StageName) -> str | None:
        url: str | None = getattr(self, f"{stage.replace('-', '_')}_url")
        return url
