"""The places that a job may deliver to. Only the operator's settings can give a URL."""

import base64
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Discriminator, Field, HttpUrl, PositiveFloat, SecretStr, Tag, field_validator
from pydantic_settings import SettingsConfigDict

from rolecast_core.document import Frozen, Options
from rolecast_core.errors import BadInput, RolecastError
from rolecast_core.settings import EnvironmentSettings
from rolecast_pipeline.routes import route_of

_SHORTEST_SECRET_BYTES = 16


class UnknownDestination(BadInput, code="unknown-destination"):
    """The operator's settings have no destination of this name."""


class NoEnglish(BadInput, code="no-english"):
    """The destination reads English, and the method makes none."""


class NoAnswers(RolecastError, code="no-answers", status=404):
    """The job does not send its sentences to a detector of this name."""


class Endpoint(Frozen):
    model_config = ConfigDict(extra="forbid")

    url: HttpUrl
    authorization: SecretStr | None = None
    timeout_seconds: PositiveFloat = 60

    @field_validator("authorization")
    @classmethod
    def _is_a_header_value(cls, authorization: SecretStr | None) -> SecretStr | None:
        if authorization and not re.fullmatch(r"[!-~]+( [!-~]+)*", authorization.get_secret_value()):
            raise ValueError("it must be printable ASCII on one line, such as `Bearer TOKEN`")
        return authorization


class Subscriber(Endpoint):
    """Takes signed batches of propositions, then a signed notice."""

    kind: Literal["propositions"] = "propositions"
    secret: SecretStr
    batch_size: int = Field(100, gt=0)

    @field_validator("secret")
    @classmethod
    def _is_a_signing_key(cls, secret: SecretStr) -> SecretStr:
        try:
            key = base64.b64decode(secret.get_secret_value().removeprefix("whsec_"), validate=True)
        except ValueError:
            key = b""
        if len(key) < _SHORTEST_SECRET_BYTES:
            raise ValueError(
                f"it must be {_SHORTEST_SECRET_BYTES} bytes or more in base64: try `openssl rand -base64 32`"
            )
        return secret


class Detector(Endpoint):
    """Takes one English sentence at a time, and answers it."""

    kind: Literal["sentences"]
    domain: str

    @property
    def sentence_url(self) -> str:
        """The setting may hold the service's address or the route's."""
        return str(self.url).rstrip("/").removesuffix("/stance/sentence") + "/stance/sentence"


def _kind(destination: Any) -> object:
    if isinstance(destination, dict):
        return destination.get("kind", "propositions")
    return getattr(destination, "kind", None)


Destination = Annotated[
    Annotated[Subscriber, Tag("propositions")] | Annotated[Detector, Tag("sentences")],
    Discriminator(
        _kind,
        custom_error_type="kind",
        custom_error_message='it must be an object whose kind is "propositions" or "sentences"',
    ),
]
DestinationName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class DeliverySettings(EnvironmentSettings):
    model_config = SettingsConfigDict(env_nested_delimiter="__", hide_input_in_errors=True)

    destinations: dict[DestinationName, Destination] = Field(default_factory=dict)
    delivery_backoff_seconds: PositiveFloat = 1
    delivery_max_backoff_seconds: PositiveFloat = 60

    def check(self, names: Iterable[str], options: Options) -> None:
        """Refuses a job whose deliveries could never be made."""
        for name in names:
            if name not in self.destinations:
                known = ", ".join(self.destinations) or "none"
                raise UnknownDestination(
                    f"No destination is named {name[:80]!r}. This server has: {known}."
                    " A job gives a name from the server's ROLECAST_DESTINATIONS, never a URL."
                )
            is_translated = "english-srl" in route_of(options).stages
            if isinstance(self.destinations[name], Detector) and not is_translated:
                raise NoEnglish(
                    f"{name} reads English, which this job would not make. "
                    "Use projection, with French or English text."
                )
