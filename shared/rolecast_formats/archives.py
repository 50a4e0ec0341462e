"""The files in a folder, a zip or a tar."""

import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from rolecast_formats.source import Source, open_bytes, unless_damaged

_NOT_THE_USERS = re.compile(r"(?:^|/)(?:\.[^/.]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_POSTS = re.compile(r"(?:^|/)(?:tweets?(?:-part\d+)?\.js|outbox\.json)$")
_ACCOUNT = re.compile(r"(?:^|/)(?:account\.js|actor\.json)$")


class Member(NamedTuple):
    name: str
    open: Callable[[], AbstractContextManager[Source]]
    size: int = 0


def member_of(name: str, source: Source, size: int = 0) -> Member:
    return Member(name, lambda: nullcontext(source), size)


def folder_members(folder: Path) -> list[Member]:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return [member_of(name, paths[name]) for name in paths if not _NOT_THE_USERS.search(name)]


def archive_members(file: IO[bytes], kind: str) -> Iterator[Member]:
    with unless_damaged(f"a {kind} archive"):
        if kind == "tar":
            for item in (tar := tarfile.TarFile(fileobj=file)):
                if item.isfile() and (content := tar.extractfile(item)):
                    yield member_of(item.name.removeprefix("./"), content, item.size)
            return
        archive = zipfile.ZipFile(file)
        opened = unless_damaged("a zip archive")(archive.open)
        for entry in archive.infolist():
            name = entry.filename
            # Many programs write UTF-8 names and do not say so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
            if not entry.is_dir():
                yield Member(name, partial(opened, entry), entry.file_size)


def corpus_members(members: Iterable[Member]) -> tuple[list[Member], str | None]:
    """In order of name. Of an account's archive, only the posts, and the account's name."""
    members = [each for each in members if not _NOT_THE_USERS.search(each.name)]
    members.sort(key=lambda each: each.name)
    posts = [each for each in members if _POSTS.search(each.name)]
    accounts = [each for each in members if _ACCOUNT.search(each.name)]
    if not (posts and accounts):
        return members, None
    with accounts[0].open() as source, open_bytes(source) as file:
        found = re.search(rb'"username"\s*:\s*"(\w+)"', file.read(10_000))
    return posts, found[1].decode() if found and len(accounts) == 1 else None
