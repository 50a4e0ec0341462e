"""CoNLL-U and CoNLL-U Plus, a sentence at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rolecast_core.document import Failure, GivenWord, Record
from rolecast_formats.conllu_blocks import (
    COLUMNS,
    COLUMNS_COMMENT,
    DEPREL,
    EMPTY,
    FEATS,
    FORM,
    HEAD,
    ID,
    LEMMA,
    MISC,
    NO_SPACE,
    NO_WORDS,
    RUN_COMMENTS,
    UP_COLUMNS,
    UPOS,
    Block,
    add_attribute,
    attributes,
    comment_key,
)
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.json_rows import parse_object
from rolecast_formats.rows import broken_record
from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces, look_ahead

_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_HEAD = re.compile(r"[0-9]{1,9}|_")
_NOT_META = (
    COLUMNS_COMMENT,
    "sent_id",
    "text",
    "text_en",
    "document_text",
    "document_conllu",
    "document_author",
    "document_date",
)


@dataclass(frozen=True)
class ReadBlock:
    block: Block
    """In the ten standard columns, whichever the file has."""
    line: int
    """Where it starts, or where its fault is."""
    columns: tuple[str, ...]
    propositions: dict[str, tuple[str, ...]]
    """The three columns of Universal Propositions, by word id."""
    fault: str | None = None


def read_blocks(lines: Iterable[Line]) -> Iterator[ReadBlock]:
    columns: tuple[str, ...] = COLUMNS
    pending: list[Line] = []
    size = 0
    for line in first_pieces(lines):
        if line.text.startswith("#") and comment_key(line.text) == COLUMNS_COMMENT:
            columns = tuple(line.text.partition("=")[2].split())
            # Blocks have the standard columns, so the comment stays only if it is still true.
            pending += [line] if columns == COLUMNS and size < LONGEST_ROW else []
            size += len(line.text)
        elif line.text.strip():
            pending += [line] if size < LONGEST_ROW else []
            size += len(line.text)
        # Comments that stand alone, such as a title, go with the sentence after them.
        elif pending and (size >= LONGEST_ROW or not pending[-1].text.startswith("#")):
            yield _read_block(pending, columns, size)
            pending, size = [], 0
    if any(not line.text.startswith("#") for line in pending):
        yield _read_block(pending, columns, size)


def conllu_records(lines: Iterable[Line]) -> Iterator[Record]:
    return (record for _, record in block_records(read_blocks(lines)))


def block_records(blocks: Iterable[ReadBlock]) -> Iterator[tuple[ReadBlock, Record]]:
    head, blocks = look_ahead(blocks, lambda read: len(str(read.block)))
    # In a treebank that has features, "_" says that a word has none: the column is not empty.
    has_features = any(_has_features(read.block) for read in head)
    document_meta: dict[str, Any] = {}
    known: dict[str, str | None] = {}
    for position, read in enumerate(blocks, start=1):
        if "FORM" not in read.columns:
            raise UnreadableFile(
                "The file has no words: like those of Universal Propositions, it stands off from a treebank. "
                "Label the treebank, or join the two with `rolecast convert FILE --treebank TREEBANK`."
            )
        notes = read.block.notes
        if any(comment_key(line).startswith("newdoc") for line in read.block.comments):
            document_meta = json_note(notes, "meta") if "rolecast" in notes else {}
            document_meta |= {"newdoc id": id_} if (id_ := _document_id(notes)) is not None else {}
            known = {part: notes.get(f"document_{part}") for part in ("author", "date")}
        has_features = has_features or _has_features(read.block)
        record = _record(read, notes.get("sent_id") or str(position), document_meta, has_features)
        yield read, record.model_copy(update=known)


def json_note(notes: dict[str, str], key: str) -> dict[str, Any]:
    """The object in one of our own comments. A JSON string comes as `{"text": ...}`."""
    return parse_object(notes.get(key, ""))


def _has_features(block: Block) -> bool:
    return any(row[FEATS] != EMPTY for row in block.words)


def _read_block(lines: list[Line], columns: tuple[str, ...], size: int) -> ReadBlock:
    block, propositions = Block([], []), {}
    faults = [(lines[0].number, ROW_TOO_LONG)] if size >= LONGEST_ROW else []
    words = 0
    for number, text in lines:
        if text.startswith("#"):
            block.comments.append(text.rstrip())
            continue
        values = [value.strip(" \n") or EMPTY for value in text.rstrip(" \n").split("\t")]
        cells = dict(zip(columns, values, strict=False))
        row = [cells.pop(column, EMPTY) for column in COLUMNS]
        propositions[row[ID]] = tuple(cells.pop(column, EMPTY) for column in UP_COLUMNS)
        for column, value in cells.items():
            if value != EMPTY:
                add_attribute(row, f"{column}={value.replace('|', ',')}")
        block.rows.append(row)
        words += row[ID].isdecimal()
        if len(values) < len(columns):
            faults.append((number, f"the row has {len(values)} of its {len(columns)} tab-separated columns"))
        elif fault := _row_fault(row, words):
            faults.append((number, fault))
    if not words:
        faults.append((lines[0].number, "the sentence has no words"))
    line, fault = faults[0] if faults else (lines[0].number, None)
    return ReadBlock(block, line, columns, propositions, fault)


def _row_fault(row: list[str], words: int) -> str | None:
    if not _ID.fullmatch(row[ID]):
        return "the row does not start with a word id"
    if row[ID].isdecimal() and row[ID] != str(words):
        return f"word {row[ID]} stands where word {words} should; is an empty line missing?"
    first, _, last = row[ID].partition("-")
    if last and not words + 1 == int(first) < int(last):
        return f"the range {row[ID]} does not stand just before its words"
    return None if _HEAD.fullmatch(row[HEAD]) else "HEAD is neither a word id nor _"


def _record(read: ReadBlock, id_: str, document_meta: dict[str, Any], has_features: bool) -> Record:
    block, notes = read.block, read.block.notes
    if read.fault:
        return broken_record(id_, f"Line {read.line}", read.fault, str(block))
    own: tuple[str, ...] = (*RUN_COMMENTS, "meta") if "rolecast" in notes else ()
    # Our own claims stand on every sentence, where the run is signed on a document's first.
    own += ("claims",) * ("claims" in json_note(notes, "claims"))
    meta = {key: value for key, value in notes.items() if key not in (*_NOT_META, *own)} | document_meta
    if [row[MISC] for row in block.rows] == [NO_WORDS]:
        return _without_words(notes, id_, document_meta)

    tokens = list(_tokens(block))
    forms = [token[FORM] for token, _ in tokens]
    text = notes.get("text", "")
    if (starts := _find(forms, text)) is None:
        text = "".join(token[FORM] + " " * (NO_SPACE not in attributes(token)) for token, _ in tokens)
        text, starts = text.removesuffix(" "), _find(forms, text) or []
    words = tuple(
        _given_word(row, start, start + len(token[FORM]), has_features)
        for (token, rows), start in zip(tokens, starts, strict=True)
        for row in rows
    )
    return Record(id=id_, text=text, english=notes.get("text_en"), meta=meta, words=words, conllu=str(block))


def _without_words(notes: dict[str, str], id_: str, meta: dict[str, Any]) -> Record:
    """The stand-in that we write for a failed document keeps its reason."""
    try:
        error = Failure.model_validate(json_note(notes, "error"))
    except ValidationError:
        error = None
    text = json_note(notes, "document_text").get("text", "")
    return Record(id=id_, text=str(text), meta=meta, error=error)


def _document_id(notes: dict[str, str]) -> str | None:
    id_ = notes.get("newdoc id")
    return str(json_note(notes, "newdoc id").get("text", id_)) if id_ and id_.startswith('"') else id_


def _tokens(block: Block) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each token's row, with the rows of its words."""
    words, covered = block.words, 0
    for row in block.rows:
        first, _, last = row[ID].partition("-")
        if first.isdecimal() and covered < int(first) <= len(words):
            covered = int(last or first)
            yield row, words[int(first) - 1 : covered]


def _find(forms: list[str], text: str) -> list[int] | None:
    """Where each form starts, if the text is made of them and of spaces."""
    starts, at = [], 0
    for form in forms:
        start = text.find(form, at)
        if start < 0 or text[at:start].strip():
            return None
        starts.append(start)
        at = start + len(form)
    return None if text[at:].strip() else starts


def _given_word(row: list[str], start: int, end: int, has_features: bool) -> GivenWord:
    def given(column: int, is_filled: bool = False) -> str | None:
        return row[column] if is_filled or row[column] != EMPTY else None

    return GivenWord(
        form=row[FORM],
        start=start,
        end=end,
        # The later pieces of a word that was typed apart have no lemma.
        lemma=given(LEMMA, row[DEPREL] == "goeswith"),
        upos=given(UPOS),
        feats=given(FEATS, has_features and row[UPOS] != EMPTY),
        head=None if row[HEAD] == EMPTY else int(row[HEAD]),
        deprel=given(DEPREL),
    )
