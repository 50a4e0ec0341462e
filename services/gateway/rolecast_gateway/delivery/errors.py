from rolecast_core.errors import BadInput, RolecastError


class UnknownDestination(BadInput):
    """The operator's settings have no destination of this name."""

    code = "unknown-destination"


class NoEnglish(BadInput):
    """The destination reads English, and the method makes none."""

    code = "no-english"


class NoAnswers(RolecastError):
    """The job does not send its sentences to a detector of this name."""

    code = "no-answers"
    status = 404
