"""Reads the labelled examples of the PropBank frame files, which cover the rolesets that corpora lack."""

import html
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from rolecast.corpora.gold import GoldSentence, GoldWord, headless_frame
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import rolesets

# Patterns, since two of the files are not well-formed XML.
_EXAMPLE = re.compile(
    r'<text>([^<]*)</text>\s*<propbank>\s*<rel relloc="(\d+)[ \d]*">([^<]*)</rel>(.*?)</propbank>', re.DOTALL
)
_ARGUMENT = re.compile(r'<arg type="([\w-]+)" start="(\d+)" end="(\d+)">([^<]*)<')


def frame_examples(archive: Path) -> Iterator[GoldSentence]:
    try:
        with tarfile.open(archive) as files:
            for member in files:
                if member.name.endswith(".xml") and (file := files.extractfile(member)):
                    for block in file.read().decode().split('<roleset id="')[1:]:
                        yield from _examples(block.partition('"')[0], block)
    except tarfile.TarError as error:
        raise BadInput(f"{archive} is not an archive of frame files: {error}") from error


def _examples(roleset: str, block: str) -> Iterator[GoldSentence]:
    """Those whose word numbers agree with the words that they quote."""
    for text, place, predicate, body in _EXAMPLE.findall(block) if roleset in rolesets() else ():
        forms = text.split()
        found = [
            (role, int(start), int(end) + 1, quoted) for role, start, end, quoted in _ARGUMENT.findall(body)
        ]
        is_sound = (
            len(found) == body.count("<arg ") and forms[int(place) : int(place) + 1] == predicate.split()[:1]
        )
        if (
            is_sound
            and "*" not in text
            and all(forms[start:end] == quoted.split() for _, start, end, quoted in found)
        ):
            words = tuple(
                GoldWord(form, form, at, at + 1) for at, form in enumerate(map(html.unescape, forms))
            )
            frame = headless_frame(int(place), roleset, (each[:3] for each in found))
            yield GoldSentence("en", text, words, (frame,), frozenset(range(len(words))) - {int(place)})
