"""Settings of the servers, and of the processes that call them."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr, field_validator

from rolecast_core.settings import EnvironmentSettings
from rolecast_service.context import BACKGROUND_HEADER, REQUEST_ID_HEADER, is_background, request_id


class ServiceSettings(EnvironmentSettings):
    api_key: SecretStr | None = None
    service_secret: SecretStr | None = None
    allowed_hosts: str = ""
    internal_port: Annotated[int, Field(ge=0, le=65535)] | None = None

    max_pending_requests: PositiveInt = 64
    stage_wait_seconds: NonNegativeFloat = 30
    stage_timeout_seconds: PositiveFloat = 600
    stage_hang_seconds: PositiveFloat = 60

    @field_validator("api_key", "service_secret")
    @classmethod
    def _fits_a_header(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not all("!" <= character <= "~" for character in secret.get_secret_value()):
            raise ValueError("it travels in a header, so it must be ASCII without spaces")
        return secret

    @property
    def host_names(self) -> frozenset[str]:
        return frozenset(self.allowed_hosts.lower().replace(",", " ").split())

    def service_headers(self) -> dict[str, str]:
        """For one call to a stage or to the gateway's internal port."""
        headers = {BACKGROUND_HEADER: "1"} if is_background() else {}
        if self.service_secret:
            headers["Authorization"] = f"Bearer {self.service_secret.get_secret_value()}"
        if current := request_id():
            headers[REQUEST_ID_HEADER] = current
        return headers
