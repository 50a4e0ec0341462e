"""One hierarchy of errors, each with a stable code and the HTTP status that it gets.

A kind of error is declared as `class Busy(RolecastError, code="busy", status=429, retry_after=1)`, and
inherits what it does not name. Its docstring describes it in the OpenAPI document.
"""

from pydantic import ValidationError

from rolecast_core.document import Failure


class RolecastError(Exception):
    """Its message names the cause and, where there is one, what to do next."""

    code = "internal-error"
    status = 500
    retry_after: float | None = None
    """Seconds."""

    def __init_subclass__(cls, code: str = "", status: int = 0, retry_after: int = 0) -> None:
        cls.code = code or cls.code
        cls.status = status or cls.status
        cls.retry_after = retry_after or cls.retry_after

    @property
    def failure(self) -> Failure:
        return Failure(code=self.code, detail=str(self))


class BadInput(RolecastError, code="bad-input", status=422):
    """The input cannot be used, for the reason that the detail gives."""


class EmptyText(BadInput, code="empty-text"):
    """The text has no words."""


class TooLarge(BadInput, code="too-large", status=413):
    """The request is past a limit, which the detail names."""


class ModelError(RolecastError, code="model-error"):
    """A model cannot be loaded, or labels the probe sentence wrongly."""


class ModelMissing(ModelError):
    """A model is not downloaded, and cannot be now."""


class StageUnavailable(RolecastError, code="stage-unavailable", status=503):
    """A stage, which the detail names, cannot be reached. The request can be sent again."""

    def __init__(self, stage: str, reason: str) -> None:
        super().__init__(f"The {stage} stage is unavailable: {reason}")
        self.stage = stage


def first_fault(error: ValidationError) -> str:
    """Where it is, if in a field, and what is wrong."""
    fault = error.errors()[0]
    place, message = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message
