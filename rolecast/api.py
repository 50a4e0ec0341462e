"""The functions of the Python API. Models load on first use, and settings come from the environment."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from pydantic import ValidationError

from rolecast.assembly import build_pipeline
from rolecast.files import finished_file
from rolecast.keywords import Documents, LabelKeywords, ReadKeywords, changed
from rolecast_core.document import DEFAULT_LANG, Document, Options, Record, TextLang
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_core.trace import Explanation
from rolecast_formats import bilingual, labelled
from rolecast_formats.alias_file import Aliases, attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import Corpus, read_paths
from rolecast_formats.registry import FormatName, format_for
from rolecast_formats.rows import mapping_record
from rolecast_service.errors import error_from

AnyPath = str | PathLike[str]

_pipeline = cache(build_pipeline)


def label(text: str, *, english: str | None = None, **options: Unpack[LabelKeywords]) -> Document:
    """Label one text. Raises a RolecastError if it cannot be labelled.

    The options are `lang` ("fr"), `method` ("projection"), `check` (True) and `min_confidence` (0).
    """
    return explain(text, english=english, **options).document


def explain(text: str, *, english: str | None = None, **options: Unpack[LabelKeywords]) -> Explanation:
    """Label one text, and keep every step that led to each label."""
    if not isinstance(text, str) or not isinstance(english, str | None):
        raise BadInput("The text and its English must be strings. Use stream() for many texts.")
    [explanation] = _pipeline(Settings()).explain([Record(text=text, english=english)], _options(options))
    if failure := explanation.document.error:
        raise error_from(failure.code, failure.detail)
    return explanation


def stream(
    texts: Iterable[str | Record | Mapping[str, Any]], **options: Unpack[LabelKeywords]
) -> Iterator[Document]:
    """Label many texts lazily, in batches and in order. One that fails is a document with an `error`.

    A mapping is read as a file's row is: a text, perhaps an id and `english`, and the rest for `meta`.
    """
    if isinstance(texts, str | Mapping) or hasattr(texts, "columns"):
        raise BadInput(
            'stream() takes many texts. Use label() for one, and to_dict("records") on a data frame.'
        )
    records = (_record(each, position) for position, each in enumerate(texts, start=1))
    return _pipeline(Settings()).stream(records, _options(options))


def read(path: AnyPath | Iterable[AnyPath], **options: Unpack[ReadKeywords]) -> Corpus:
    """Read a file, a folder or several lazily, for `stream`. A broken row is a record with an `error`.

    Afterwards, the result's `summary` says what was read. The options are `text_field`, `id_field`,
    `author_field`, `date_field`, `date_order`, `encoding` and `input_format`.
    """
    paths = [Path(path)] if isinstance(path, str | PathLike) else list(map(Path, path))
    return read_paths(paths, ReadOptions(**changed(options, ReadOptions)), Settings().max_upload_bytes)


def read_labelled(
    path: AnyPath,
    *,
    treebank: AnyPath | None = None,
    lang: TextLang = DEFAULT_LANG,
    encoding: str | None = None,
) -> Iterator[Document]:
    """Read our JSON or CoNLL-U results back, or Universal Propositions with its `treebank`."""
    return labelled.read_labelled(Path(path), Path(treebank) if treebank else None, lang, encoding)


def read_bilingual(path: AnyPath) -> Iterator[bilingual.SentencePair]:
    """Read the sentence pairs of a `bilingual` corpus lazily. Documents that failed have none."""
    return bilingual.read_bilingual(Path(path))


def write(
    documents: Documents,
    path: AnyPath,
    format: FormatName | None = None,
    *,
    author_field: str | None = None,
    aliases: Aliases | None = None,
) -> None:
    """Write a file that appears once it is whole. With no format, the suffix chooses."""
    pieces = _pieces(documents, format_for(format, Path(path)).name, author_field, aliases)
    with finished_file(Path(path)) as file:
        file.writelines(pieces)


def dumps(
    documents: Documents,
    format: FormatName = "conllu",
    *,
    author_field: str | None = None,
    aliases: Aliases | None = None,
) -> str:
    """One document or several, in any output format that is text."""
    if format in ("xlsx", "parquet"):
        raise BadInput(f"{format} is not text. Use write() to put it in a file.")
    return b"".join(_pieces(documents, format, author_field, aliases)).decode()


def _options(keywords: LabelKeywords) -> Options:
    try:
        return Options(**changed(keywords, Options))
    except ValidationError as error:
        raise BadInput(" ".join(f"{each['loc'][0]}: {each['msg']}." for each in error.errors())) from None


def _record(item: object, position: int) -> Record:
    if isinstance(item, Record):
        return item if "id" in item.model_fields_set else item.model_copy(update={"id": str(position)})
    given = item if isinstance(item, Mapping) else {"text": item}
    fields = {str(name): None if _is_empty_cell(value) else value for name, value in given.items()}
    return mapping_record(fields, position, ReadOptions())


def _is_empty_cell(value: object) -> bool:
    """pandas has three ways to say so, and JSON can hold none of them."""
    return type(value).__name__ in ("NaTType", "NAType") or (isinstance(value, float) and math.isnan(value))


def _pieces(
    documents: Documents, name: str, author_field: str | None, aliases: Aliases | None
) -> Iterable[bytes]:
    writer = format_for(name)
    attribution = attribution_of(author_field, aliases)
    if isinstance(documents, Document):
        return [writer.write_one(each, attribution) for each in attribution.checked([documents])]
    return writer.write(attribution.checked(documents), attribution)
