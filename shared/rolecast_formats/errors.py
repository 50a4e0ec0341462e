"""Why a file, a row or a format is refused."""

from collections.abc import Iterable

from rolecast_core.errors import BadInput

_MOST_LISTED = 120


class UnknownFormat(BadInput, code="unknown-format"):
    """There is no output format of that name."""


class BrokenRow(BadInput, code="broken-row"):
    """It becomes the record's `error`, and the rows after it are still read."""


class UnreadableFile(BadInput, code="unreadable-file"):
    """The file is damaged, or of a kind that cannot be read."""


class NoText(UnreadableFile):
    """Of a kind that we cannot read. Among several files, it fails alone."""


class EmptyFile(NoText, code="empty-file"):
    """The file has no documents."""


class CutShort(UnreadableFile):
    """The file ends in the middle of something, as a failed download does."""


class WrongEncoding(UnreadableFile, code="wrong-encoding"):
    """The file is not text in the encoding that was named, or else in UTF-8."""


class AmbiguousDates(UnreadableFile, code="ambiguous-dates"):
    """The user has to say whether the day or the month comes first."""


class AmbiguousLines(UnreadableFile, code="ambiguous-lines"):
    """The user has to say whether a document is a line, a paragraph or the file."""


class AmbiguousColumns(UnreadableFile, code="ambiguous-columns"):
    """The user has to say which column is meant."""

    def __init__(self, cause: str, columns: Iterable[str]) -> None:
        self.columns = tuple(columns)
        listed = ", ".join(repr(column[:60]) for column in self.columns[:_MOST_LISTED])
        more = ", ..." if len(self.columns) > _MOST_LISTED else "."
        super().__init__(f"{cause} The columns are: {listed}{more}")
