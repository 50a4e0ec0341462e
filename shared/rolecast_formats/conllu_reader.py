"""The sentences of CoNLL-U and CoNLL-U Plus as records."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from rolecast_core.document import Failure, GivenWord, Record
from rolecast_formats.conllu_blocks import (
    COLUMNS_COMMENT,
    EMPTY,
    NO_SPACE,
    NO_WORDS,
    RUN_COMMENTS,
    Block,
    WordLine,
    comment_key,
)
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.json_rows import parse_object
from rolecast_formats.rows import broken_record
from rolecast_formats.source import look_ahead

_OF_DOCUMENT = ("document_text", "document_conllu", "document_author", "document_date")
_NOT_META = (COLUMNS_COMMENT, "sent_id", "text", "text_en", *_OF_DOCUMENT)


def block_records(blocks: Iterable[Block]) -> Iterator[tuple[Block, Record]]:
    head, blocks = look_ahead(blocks, str)
    # In a treebank that has features, "_" says that a word has none: the column is not empty.
    has_features = any(word.feats != EMPTY for block in head for word in block.words)
    document_meta: dict[str, Any] = {}
    known: dict[str, str | None] = {}
    for position, block in enumerate(blocks, start=1):
        if "FORM" not in block.columns:
            raise UnreadableFile(
                "The file has no words: like those of Universal Propositions, it stands off from a treebank. "
                "Label the treebank, or join the two with `rolecast convert FILE --treebank TREEBANK`."
            )
        notes = block.notes
        if any(comment_key(line).startswith("newdoc") for line in block.comments):
            document_meta = json_note(block, "meta") if "rolecast" in notes else {}
            if (id_ := notes.get("newdoc id")) is not None:
                quoted = json_note(block, "newdoc id") if id_.startswith('"') else {}
                document_meta["newdoc id"] = str(quoted.get("text", id_))
            known = {part: notes.get(f"document_{part}") for part in ("author", "date")}
        has_features = has_features or any(word.feats != EMPTY for word in block.words)
        record = _record(block, notes.get("sent_id") or str(position), document_meta, has_features)
        yield block, record.model_copy(update=known)


def json_note(block: Block, key: str) -> dict[str, Any]:
    """The object in one of our own comments. A JSON string comes as `{"text": ...}`."""
    return parse_object(block.notes.get(key, ""))


def _record(block: Block, id_: str, document_meta: dict[str, Any], has_features: bool) -> Record:
    if block.fault:
        return broken_record(id_, f"Line {block.line}", block.fault, str(block))
    if [row.misc for row in block.rows] == [NO_WORDS]:
        return _without_words(block, id_, document_meta)
    notes = block.notes
    own: tuple[str, ...] = (*RUN_COMMENTS, "meta") if "rolecast" in notes else ()
    # Our own claims stand on every sentence, where the run is signed on a document's first.
    own += ("claims",) * ("claims" in json_note(block, "claims"))
    meta = {key: value for key, value in notes.items() if key not in (*_NOT_META, *own)} | document_meta

    tokens = list(_tokens(block))
    forms = [token.form for token, _ in tokens]
    text = notes.get("text", "")
    if (starts := _find(forms, text)) is None:
        text = "".join(token.form + " " * (NO_SPACE not in token.attributes) for token, _ in tokens)
        text, starts = text.removesuffix(" "), _find(forms, text) or []
    words = tuple(
        _given_word(row, start, start + len(token.form), has_features)
        for (token, rows), start in zip(tokens, starts, strict=True)
        for row in rows
    )
    return Record(id=id_, text=text, english=notes.get("text_en"), meta=meta, words=words, conllu=str(block))


def _without_words(block: Block, id_: str, meta: dict[str, Any]) -> Record:
    """The stand-in that we write for a failed document keeps its reason."""
    try:
        error = Failure.model_validate(json_note(block, "error"))
    except ValidationError:
        error = None
    text = json_note(block, "document_text").get("text", "")
    return Record(id=id_, text=str(text), meta=meta, error=error)


def _tokens(block: Block) -> Iterator[tuple[WordLine, list[WordLine]]]:
    """Each token's row, with the rows of its words."""
    words, covered = block.words, 0
    for row in block.rows:
        first, _, last = row.id.partition("-")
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


def _given_word(row: WordLine, start: int, end: int, has_features: bool) -> GivenWord:
    def given(cell: str, is_filled: bool = False) -> str | None:
        return cell if is_filled or cell != EMPTY else None

    return GivenWord(
        form=row.form,
        start=start,
        end=end,
        # The later pieces of a word that was typed apart have no lemma.
        lemma=given(row.lemma, row.deprel == "goeswith"),
        upos=given(row.upos),
        feats=given(row.feats, has_features and row.upos != EMPTY),
        head=None if row.head == EMPTY else int(row.head),
        deprel=given(row.deprel),
    )
