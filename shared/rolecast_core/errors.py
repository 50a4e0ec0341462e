"""One hierarchy of errors, each with a stable code and the HTTP status that it gets."""

from rolecast_core.document import Failure


class RolecastError(Exception):
    """Its message names the cause and, where there is one, what to do next."""

    code = "internal-error"
    status = 500

    @property
    def failure(self) -> Failure:
        return Failure(code=self.code, detail=str(self))


class BadInput(RolecastError):
    code = "bad-input"
    status = 422


class EmptyText(BadInput):
    code = "empty-text"


class TooLarge(BadInput):
    code = "too-large"
    status = 413


class ModelError(RolecastError):
    """A model cannot be fetched or loaded, or does not fit its encoder."""

    code = "model-error"


class ModelMissing(ModelError):
    """A model is not downloaded, and cannot be now."""


class StageUnavailable(RolecastError):
    """A stage cannot be reached. The documents are not at fault, so the work can be tried again."""

    code = "stage-unavailable"
    status = 503

    def __init__(self, stage: str, reason: str) -> None:
        super().__init__(f"The {stage} stage is unavailable: {reason}")
        self.stage = stage
