"""Which columns hold the text, the id, the author and the date, whatever their letter case or spacing."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from rolecast_formats.errors import AmbiguousColumns
from rolecast_formats.platforms import PLATFORMS, Paths, Shape
from rolecast_formats.read_options import ReadOptions

_VERSIONS = ("extended_tweet.full_text", "note_tweet.text", "full_text", "tweet.full_text", "text")
"""Of one text, the fullest first. Any other two names in one tier are rivals."""
_TEXT_TIERS = (
    (*_VERSIONS, "texte", "tweet", "tweet_text"),
    ("content", "contenu", "raw_content", "message", "body", "sentence", "phrase"),
)
_IDS = ("id_str", "tweet.id_str", "id", "status_id", "tweet_id", "doc_id", "identifiant")
_AUTHORS = (
    *("author", "auteur", "screen_name", "user.screen_name", "username", "author.username", "user.username"),
    *("user_screen_name", "author_username", "user_handle", "author.handle", "handle", "from_user"),
    *("author_name", "author.name", "authors", "auteurs", "autrice", "pseudo"),
    *("speaker", "locuteur", "orateur"),
)
_DATES = (
    *("date", "created_at", "published_at", "published", "publication_date", "date_published", "pub_date"),
    *("date_publication", "date_de_publication", "posted_at", "datetime", "timestamp", "created_utc"),
    *("created_time", "created", "horodateur", "horodatage"),
)
_LONGEST_NAME = 300
_IGNORED = re.compile(r"[\s_\ufeff-]")
_REPEAT_MARK = re.compile(r" \(\d+\)$")


def shape_of(names: tuple[str, ...], options: ReadOptions, known: Shape | None = None) -> Shape:
    """The user's word comes first, then the platform's, then the usual names. `text` may be empty."""
    shape = known or _platform_of(names) or Shape(text=_usual_text(names)[0])
    if options.text_field is not None:
        text = _named(names, options.text_field)
        first_author = shape.first_author if set(text) & set(shape.text) else ()
        shape = replace(shape, text=text, title=(), original=(), first_author=first_author)

    def paths(stated: str | None, own: Paths, usual: Paths) -> Paths:
        return _named(names, stated) if stated is not None else own or _matching(names, usual)

    return replace(
        shape,
        id=paths(options.id_field, shape.id, _IDS),
        author=paths(options.author_field, shape.author, _AUTHORS),
        date=paths(options.date_field, shape.date, _DATES),
        english=_matching(names, ("english",)),
        reposter=() if options.author_field else shape.reposter,
    )


def check_columns(names: tuple[str, ...], shape: Shape, options: ReadOptions) -> None:
    stated = {"text": options.text_field, "id": options.id_field, "date": options.date_field}
    for option, wanted in stated.items():
        if wanted is not None and not _named(names, wanted):
            found = "several columns" if _matching(names, (wanted,)) else "no column"
            raise AmbiguousColumns(f"--{option}-field {wanted!r} names {found}.", names)
    if shape.text:
        return
    if rivals := " and ".join(map(repr, _usual_text(names)[1])):
        raise AmbiguousColumns(f"{rivals} could each be the text: choose with --text-field.", names)
    raise AmbiguousColumns(
        "No column has a usual name for the text: choose one with --text-field. A translation is read only "
        "from a column named english. If there is no header, add one, or pass --input-format text where each "
        "line is a document, or --input-format parallel where it is French, a tab and English.",
        names,
    )


def names_text(cells: Iterable[str], options: ReadOptions) -> bool:
    if options.text_field is not None:
        return bool(_matching(tuple(cells), (options.text_field,)))
    return bool(_matching(names := tuple(cells), chain(*_TEXT_TIERS)) or _platform_of(names))


def names_id(cells: Iterable[str], options: ReadOptions) -> bool:
    return bool(_matching(tuple(cells), _IDS if options.id_field is None else (options.id_field,)))


def distinct_names(header: Iterable[str]) -> tuple[str, ...]:
    """A repeated name is numbered, "text (2)", so that neither column is lost. An empty one stays empty."""
    seen: dict[str, int] = {}
    names = []
    for name in map(str.strip, header):
        seen[name] = seen.get(name, 0) + 1
        names.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return tuple(names)


def _platform_of(names: tuple[str, ...]) -> Shape | None:
    """With its fields as this file spells them. Of two alike, the last: minet puts its input's first."""
    spellings = {_key(name): name for name in names}
    for shape in PLATFORMS:
        if all(any(_key(name) in spellings for name in mark.split("|")) for mark in shape.marks.split()):
            respelt: dict[str, Any] = {
                part: tuple(spellings.get(_key(path), path) for path in paths)
                for part, paths in vars(shape).items()
                if isinstance(paths, tuple)
            }
            return replace(shape, **respelt)
    return None


def _usual_text(names: tuple[str, ...]) -> tuple[Paths, Paths]:
    """The columns to take the text from, best first; or else those that are rivals for it."""
    for tier in _TEXT_TIERS:
        if found := _matching(names, tier):
            are_versions = len(set(map(_key, found))) == len(found) and found == _matching(names, _VERSIONS)
            return (found, ()) if are_versions or len(found) == 1 else ((), found)
    return (), ()


def _named(names: tuple[str, ...], wanted: str) -> Paths:
    found = (wanted,) if wanted in names else _matching(names, (wanted,))
    return found if len(found) == 1 else ()


def _matching(names: tuple[str, ...], wanted: Iterable[str]) -> Paths:
    by_key: dict[str, list[str]] = {}
    for name in names:
        by_key.setdefault(_key(name), []).append(name)
    return tuple(name for each in wanted for name in by_key.get(_key(each), ()))


def _key(name: str) -> str:
    return _short_key(name) if len(name) <= _LONGEST_NAME else name


@lru_cache(maxsize=4096)
def _short_key(name: str) -> str:
    return _IGNORED.sub("", _REPEAT_MARK.sub("", unicodedata.normalize("NFKC", name))).casefold()
