"""Why a file, a row or a format is refused."""

from collections.abc import Iterable

from rolecast_core.errors import BadInput

_MOST_LISTED = 120


class UnknownFormat(BadInput):
    code = "unknown-format"


class BrokenRow(BadInput):
    """It becomes the record's `error`, and the rows after it are still read."""

    code = "broken-row"


class UnreadableFile(BadInput):
    code = "unreadable-file"


class NoText(UnreadableFile):
    """Of a kind that we cannot read. Among several files, it fails alone."""


class EmptyFile(NoText):
    code = "empty-file"


class CutShort(UnreadableFile):
    """The file ends in the middle of something, as a failed download does."""


class WrongEncoding(UnreadableFile):
    code = "wrong-encoding"


class AmbiguousDates(UnreadableFile):
    code = "ambiguous-dates"


class AmbiguousLines(UnreadableFile):
    code = "ambiguous-lines"


class AmbiguousColumns(UnreadableFile):
    """The user has to say which column is meant."""

    code = "ambiguous-columns"

    def __init__(self, cause: str, columns: Iterable[str]) -> None:
        self.columns = tuple(columns)
        listed = ", ".join(repr(column[:60]) for column in self.columns[:_MOST_LISTED])
        more = ", ..." if len(self.columns) > _MOST_LISTED else "."
        super().__init__(f"{cause} The columns are: {listed}{more}")
