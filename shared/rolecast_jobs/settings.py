"""The settings of corpus jobs."""

from pydantic import PositiveFloat, PositiveInt

from rolecast_core.settings import EnvironmentSettings


class JobSettings(EnvironmentSettings):
    redis_url: str | None = None
    internal_url: str = "http://127.0.0.1:8001"
    chunk_documents: PositiveInt | None = None
    lease_seconds: PositiveFloat = 20
    max_active_jobs: PositiveInt = 100

    @property
    def retry_seconds(self) -> float:
        """The pause before something that was down is tried again."""
        return min(self.lease_seconds / 10, 2)
