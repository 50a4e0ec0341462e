"""Reads the labelled examples of the PropBank frame files, which cover the rolesets that corpora lack."""

import re
import tarfile
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from rolecast.corpora.gold import GoldSentence, GoldWord, headless_frame
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import rolesets

# Patterns, since two of the files are not well-formed XML.
_EXAMPLE = re.compile(
    r'<text>([^<]*)</text>\s*<propbank>\s*<rel relloc="(\d+)[ \d]*">([^<]*)</rel>(.*?)</propbank>', re.DOTALL
)
_ARGUMENT = re.compile(r'<arg type="([\w-]+)" start="(\d+)" end="(\d+)">([^<]*)<')


def roleset_blocks(archive: Path) -> Iterator[tuple[str, str]]:
    """Each file's name, with what follows each opening of a roleset's tag in it."""
    try:
        with tarfile.open(archive) as files:
            for member in files:
                if member.name.endswith(".xml") and (file := files.extractfile(member)):
                    yield from ((member.name, each) for each in file.read().decode().split("<roleset ")[1:])
    except tarfile.TarError as error:
        raise BadInput(f"{archive} is not an archive of frame files: {error}") from error


def frame_examples(archive: Path) -> list[GoldSentence]:
    return [each for _, block in roleset_blocks(archive) for each in _examples(block)]


def _examples(block: str) -> Iterator[GoldSentence]:
    """Those whose word numbers agree with the words that they quote."""
    roleset = block.removeprefix('id="').partition('"')[0]
    for text, place, predicate, body in _EXAMPLE.findall(block) if roleset in rolesets() else ():
        forms, at, found = text.split(), int(place), _ARGUMENT.findall(body)
        spans = [(role, int(start), int(end) + 1) for role, start, end, _ in found]
        is_quoted = [forms[start:end] for _, start, end in spans] == [each[3].split() for each in found]
        is_sound = len(found) == body.count("<arg ") and forms[at : at + 1] == predicate.split()[:1]
        if is_sound and is_quoted and "*" not in text:
            words = tuple(GoldWord(form, form, id_, id_ + 1) for id_, form in enumerate(map(unescape, forms)))
            frames = (headless_frame(at, roleset, spans),)
            yield GoldSentence("en", text, words, frames, frozenset(range(len(words))) - {at})
