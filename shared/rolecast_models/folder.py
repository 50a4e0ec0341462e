"""A model folder: a manifest, the trained weights and the lexicons."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field, ValidationError

from rolecast_core.document import Frozen, Lang
from rolecast_core.errors import ModelError
from rolecast_core.languages import LANGUAGES

FORMAT_VERSION = 3
"""The manifest's defaults describe the networks of versions 1 and 2, which lack the later fields."""
SHIPPED = Path(__file__).parent / "weights"
SHIPPED_FAST = SHIPPED / "fast"
MANIFEST, WEIGHTS, LEXICON = "model.json", "weights.safetensors", "lexicon.json.gz"


class _Versioned(Frozen):
    format_version: int = FORMAT_VERSION


class Calibration(Frozen):
    """A logistic regression on an argument's two log-odds. The default gives the role's own probability."""

    role: float = 1.0
    predicate: float = 0.0
    bias: float = 0.0
    sense: float = 1 / 3
    count: float = 1.5
    """In the choice of a roleset, the weights of the head's score and of the log of the lexicon's count."""


class Body(Frozen):
    """An encoder's shape, besides its depth and width."""

    vocabulary: int
    places: int = 512
    heads: int
    inner: int
    epsilon: float = 1e-5
    reach: int = 0
    """How many pieces away attention still has a learnt preference by distance."""


class Sizes(Frozen):
    """Of the heads' hidden layers."""

    arc: int = 256
    relation: int = 192
    pair: int = 256
    memory: int = 160


class Manifest(_Versioned):
    name: str = ""
    """Changes with the weights, the lexicon and the calibration, so that a result can cite them."""
    encoder: str
    revision: str | None
    fingerprint: str = ""
    """Of the encoder's weights, which the adapters only make sense on."""
    width: int = 0
    layers: int = 9
    inner_layer: int | None = 6
    """The aligner reads it beside the last."""
    frozen_layers: int = 3
    rank: int = 32
    body: Body | None = None
    """Set for a distilled model, whose folder holds its own encoder, as graphs."""
    sizes: Sizes = Sizes()
    languages: tuple[Lang, ...] = ("fr", "en")
    lead_in: bool | dict[Lang, tuple[str, ...]] = True
    """What the encoder reads before a short sentence, to tell its language by. True: the language's own."""
    discourse: tuple[str, ...] = ()
    """The languages in which it has learnt names and claims."""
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

    def lead_in_of(self, lang: Lang) -> tuple[str, ...]:
        if isinstance(self.lead_in, dict):
            return self.lead_in.get(lang, ())
        return LANGUAGES[lang].lead_in if self.lead_in else ()

    def uncalibrated(self) -> "Manifest":
        """For new weights: other weights' confidence would drop arguments that these get right."""
        senses = Calibration(sense=self.calibration.sense, count=self.calibration.count)
        return self.model_copy(update={"calibration": senses})

    def roles_prefix(self, lang: str) -> str:
        """What the names of a language's role weights start with."""
        return "french_roles" if self.french_roles and lang == "fr" else "roles"

    @property
    def role_prefixes(self) -> set[str]:
        return {self.roles_prefix(lang) for lang in self.languages}


class Lexicon(Frozen):
    lemmas: dict[Lang, dict[str, str]] = Field(default_factory=dict)
    """From "form UPOS" to the lemma, where the model overrules the language's lexicon."""
    rolesets: dict[Lang, dict[str, dict[str, float]]]
    """From a lemma, or an expression such as "se rendre compte", to how often it evokes each one."""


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
