"""Which columns hold the text, the id and the English, whatever their letter case or spacing."""

import re
import unicodedata
from collections.abc import Iterable

from rolecast_formats.errors import AmbiguousColumns
from rolecast_formats.read_options import ReadOptions

# The names in one group are versions of one text, the fullest first. Two groups in one tier are rivals.
_TEXT_TIERS = (
    (
        ("extended_tweet.full_text", "note_tweet.text", "full_text", "tweet.full_text", "text"),
        ("texte",),
        ("tweet",),
        ("tweet_text",),
    ),
    tuple((name,) for name in ("content", "contenu", "raw_content", "message", "body", "sentence", "phrase")),
)
_IDS = ("id_str", "tweet.id_str", "id", "status_id", "tweet_id", "doc_id", "identifiant")
_IGNORED = re.compile(r"[\s_\ufeff-]")
_REPEAT_MARK = re.compile(r" \(\d+\)$")


def text_columns(names: tuple[str, ...], options: ReadOptions) -> tuple[str, ...]:
    """The columns to take a row's text from, best first."""
    if options.text_field is not None:
        return (_requested(names, options.text_field, "--text-field"),)
    for tier in _TEXT_TIERS:
        groups = [found for group in tier if (found := _matching(names, group))]
        rivals = [name for group in groups for name in group]
        if len(groups) > 1 or len(set(map(_key, rivals))) < len(rivals):
            listed = " and ".join(map(repr, rivals))
            raise AmbiguousColumns(f"{listed} could each be the text: choose with --text-field.", names)
        if rivals:
            return tuple(rivals)
    raise AmbiguousColumns(
        "No column has a usual name for the text: choose one with --text-field. A translation is read only "
        "from a column named english. If there is no header, pass --input-format text where each line is a "
        "document, or --input-format parallel where it is French, a tab and English.",
        names,
    )


def id_columns(names: tuple[str, ...], options: ReadOptions) -> tuple[str, ...]:
    """The columns to take a row's id from, best first. There may be none."""
    if options.id_field is not None:
        return (_requested(names, options.id_field, "--id-field"),)
    return tuple(_matching(names, _IDS))


def english_columns(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_matching(names, ("english",)))


def names_text(cells: Iterable[str], options: ReadOptions) -> bool:
    usual = (name for tier in _TEXT_TIERS for group in tier for name in group)
    return bool(_matching(tuple(cells), usual if options.text_field is None else (options.text_field,)))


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


def _requested(names: tuple[str, ...], wanted: str, option: str) -> str:
    found = [wanted] if wanted in names else _matching(names, (wanted,))
    if len(found) != 1:
        raise AmbiguousColumns(
            f"{option} {wanted!r} names {'several columns' if found else 'no column'}.", names
        )
    return found[0]


def _matching(names: tuple[str, ...], wanted: Iterable[str]) -> list[str]:
    keys = [_key(name) for name in names]
    return [name for each in map(_key, wanted) for name, key in zip(names, keys, strict=True) if key == each]


def _key(name: str) -> str:
    return _IGNORED.sub("", _REPEAT_MARK.sub("", unicodedata.normalize("NFKC", name))).casefold()
