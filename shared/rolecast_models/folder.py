"""A model folder: a manifest, the trained weights and the lexicons."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from rolecast_core.document import Frozen, Lang
from rolecast_core.errors import ModelError

FORMAT_VERSION = 2
"""Version 1 lacks only `french_roles` and `calibration`, so it opens as it is."""
SHIPPED = Path(__file__).parent / "weights"
MANIFEST, WEIGHTS, LEXICON = "model.json", "weights.safetensors", "lexicon.json.gz"


class _Versioned(Frozen):
    format_version: int = FORMAT_VERSION


class Calibration(Frozen):
    """A logistic regression on an argument's two log-odds. The default gives the role's own probability."""

    role: float = 1.0
    predicate: float = 0.0
    bias: float = 0.0


class Manifest(_Versioned):
    name: str = ""
    """Changes with the weights, the lexicon and the calibration, so that a result can cite them."""
    encoder: str
    revision: str | None
    fingerprint: str = ""
    """Of the encoder's weights, which the adapters only make sense on."""
    width: int = 0
    layers: int = 9
    frozen_layers: int = 3
    rank: int = 32
    upos: tuple[str, ...]
    feats: tuple[str, ...]
    relations: tuple[str, ...]
    roles: tuple[str, ...]
    rolesets: tuple[str, ...]
    """Those frequent enough in training to have weights of their own."""
    french_roles: bool = False
    """Whether French has role heads of its own, beside those that English uses."""
    calibration: Calibration = Calibration()
    """Of French arguments' `confidence`."""

    def roles_prefix(self, lang: Lang) -> str:
        """What the names of a language's role weights start with."""
        return "french_roles" if self.french_roles and lang == "fr" else "roles"


class Lexicon(Frozen):
    lemmas: dict[Lang, dict[str, str]]
    """From "form UPOS" to the lemma."""
    rolesets: dict[Lang, dict[str, dict[str, float]]]
    """From a lemma to how often it evokes each roleset."""


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest
    lexicon: Lexicon

    @classmethod
    def open(cls, path: Path | None = None) -> "ModelFolder":
        path = path or SHIPPED
        try:
            stored = (path / MANIFEST).read_bytes()
            if (version := _Versioned.model_validate_json(stored).format_version) > FORMAT_VERSION:
                raise ModelError(
                    f"{path} has model format {version}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade Rolecast."
                )
            manifest = Manifest.model_validate_json(stored)
            lexicon = Lexicon.model_validate_json(gzip.decompress((path / LEXICON).read_bytes()))
        except (OSError, EOFError, ValidationError) as error:
            raise ModelError(f"{path} is not a model folder: {str(error).splitlines()[0]}") from error
        return cls(path, manifest, lexicon)
