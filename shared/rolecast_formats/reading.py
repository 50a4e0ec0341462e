"""Reads a corpus of one file or several, in any input format and in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from rolecast_core.document import Record
from rolecast_core.errors import BadInput
from rolecast_formats.archives import Member, archive_members, corpus_members, folder_members, member_of
from rolecast_formats.columns import distinct_names
from rolecast_formats.errors import EmptyFile, NoText
from rolecast_formats.opened_file import open_file
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.source import Allowance, Source
from rolecast_formats.summary import Summary

_DEEPEST_ARCHIVE = 2


class Corpus(Iterator[Record]):
    """A broken row is a record with an `error`. A fault of a whole file is raised when it is reached."""

    def __init__(self, files: Iterable[tuple[str, Source]], options: ReadOptions, limit: int | None) -> None:
        self.seen = Summary()
        self._options, self._allowance = options, Allowance(limit)
        self._records = self._read([member_of(name, source) for name, source in files])

    def __next__(self) -> Record:
        self.seen.add_fields((record := next(self._records)).meta)
        return record

    @property
    def summary(self) -> list[str]:
        """What was read so far: the shape, the fields, and how many records had no text."""
        return self.seen.lines()

    def _read(self, members: list[Member], folder: str = "", depth: int = 0) -> Iterator[Record]:
        """With several files, each id starts with its file's name."""
        if not members:
            raise EmptyFile("The folder or the archive holds no file.")
        for name, member in zip(distinct_names(each.name for each in members), members, strict=True):
            prefix = folder + name if folder or len(members) > 1 else ""
            try:
                yield from self._read_one(member, prefix, depth)
            except BadInput as error:
                if prefix and isinstance(error, NoText):
                    self.seen.notes.append(f"{prefix} was not read. {error}")
                    yield Record(id=prefix, text="", error=error.failure)
                    continue
                if prefix and not str(error).startswith(prefix):
                    error.args = (f"{prefix}: {error}",)
                raise

    def _read_one(self, member: Member, prefix: str, depth: int) -> Iterator[Record]:
        with ExitStack() as stack:
            source = stack.enter_context(member.open())
            if isinstance(source, Path) and source.is_dir():
                inner: Iterable[Member] = folder_members(source)
            else:
                opened = stack.enter_context(open_file(source, member.name, self._options, self._allowance))
                if opened.format not in ("zip", "tar"):
                    records = opened.records(self.seen, in_folder=depth > 0, among_several=bool(prefix))
                    yield from _placed(records, opened.name, prefix)
                    return
                if depth >= _DEEPEST_ARCHIVE:
                    raise NoText("The file is an archive inside an archive. Unpack it first.")
                inner = archive_members(opened.file, opened.format)
            members, account = corpus_members(inner)
            self._allowance.check(sum(each.size for each in members))
            for record in self._read(members, prefix and f"{prefix}/", depth + 1):
                yield record.model_copy(update={"author": account}) if account else record


def read_records(
    source: Source, options: ReadOptions | None = None, *, name: str = "", max_bytes: int | None = None
) -> Corpus:
    return Corpus([(name, source)], options or ReadOptions(), max_bytes)


def read_paths(paths: Sequence[Path], options: ReadOptions, max_bytes: int | None) -> Corpus:
    """Files go by their own names, unless two share one."""
    are_distinct = len({path.name for path in paths}) == len(paths)
    files = [(path.name if are_distinct else path.as_posix(), path) for path in paths]
    return Corpus(files, options, max_bytes)


def _placed(records: Iterable[Record], file_name: str, prefix: str) -> Iterator[Record]:
    """A file that is one text has its name for an id."""
    record = None
    for record in records:
        if prefix or not record.id:
            name = prefix or file_name or "1"
            record = record.model_copy(update={"id": f"{name}:{record.id}" if record.id else name})
        yield record
    if record is None:
        raise EmptyFile("The file has no documents: it is empty, or has only a header.")
