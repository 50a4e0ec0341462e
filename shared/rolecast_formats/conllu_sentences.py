"""A document's sentences as CoNLL-U blocks, before any role is written on them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rolecast_claims.standalone import standalone
from rolecast_core.document import Document, Sentence, Word
from rolecast_formats.conllu_blocks import (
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
    UPOS,
    Block,
    add_attribute,
    as_cell,
    as_json,
    as_name,
    attributes,
    comment_key,
)

_ROLE_ATTRIBUTES = ("Roleset=", "ArgSpans=", "LightVerb=", "Divergences=", "Role=")
_CORRECTED = "# corrected = yes"
_ISO_LANGUAGES = ("hi", "en")
"""UD's `Lang` takes only a language's code, which a name or an emoji lacks."""


def sentence_blocks(document: Document, position: int) -> Iterator[tuple[Block, Sentence | None]]:
    """`position` counts documents from 1. It keeps every `sent_id` unique, even where ids repeat."""
    stem = re.sub(r"[^\w.-]", "_", document.id[:64], flags=re.ASCII) + f"-d{position}"
    if not document.sentences:
        # The format has no empty sentence, and a failed document must still have its place.
        comments = [*_document_comments(document, ""), f"# sent_id = {stem}s1", f"# text = {EMPTY}"]
        yield Block(comments, [["1", EMPTY, EMPTY, "X", EMPTY, EMPTY, "0", "root", EMPTY, NO_WORDS]]), None
    elif document.conllu is not None:
        yield _filled(Block.parse(document.conllu), document, f"{stem}s1"), document.sentences[0]
    else:
        built = [_rows_and_text(sentence.words, document.text) for sentence in document.sentences]
        comments = _document_comments(document, " ".join(text for _, text in built))
        for number, (sentence, (rows, text)) in enumerate(
            zip(document.sentences, built, strict=True), start=1
        ):
            comments += [f"# sent_id = {stem}s{number}", f"# text = {text}", *_english_comment(sentence)]
            yield Block(comments + _sentence_comments(document, sentence), rows), sentence
            comments = []


def _document_comments(document: Document, written_text: str) -> list[str]:
    comments = [f"# newdoc id = {as_name(document.id)}"]
    known = {"document_author": document.author, "document_date": document.date}
    comments += [f"# {key} = {as_cell(value)}" for key, value in known.items() if value]
    if document.meta:
        comments.append(f"# meta = {as_json(document.model_dump(mode='json', include={'meta'})['meta'])}")
    if document.text != written_text:
        comments.append(f"# document_text = {as_json(document.text)}")
    if document.conllu is not None:
        comments.append(f"# document_conllu = {as_json(document.conllu)}")
    return comments + _run_comments(document)


def _run_comments(document: Document) -> list[str]:
    run = document.model_dump(include={"lang", "method", "models"})
    run |= {"checked": False} if document.method == "projection" and not document.checked else {}
    run |= {"min_confidence": document.min_confidence} if document.min_confidence else {}
    comments = [f"# rolecast = {as_json(run)}"]
    if document.flags:
        comments.append(f"# flags = {' '.join(document.flags)}")
    if document.error:
        comments.append(f"# error = {as_json(document.error.model_dump())}")
    return comments


def _sentence_comments(document: Document, sentence: Sentence) -> list[str]:
    claims = [f"# claims = {as_json(standalone(document, sentence))}"] if sentence.claims else []
    return claims + [_CORRECTED] * sentence.corrected


def _english_comment(sentence: Sentence) -> list[str]:
    return [f"# text_en = {as_cell(sentence.english)}"] if sentence.english else []


def _rows_and_text(words: Sequence[Word], text: str) -> tuple[list[list[str]], str]:
    tokens = [list(token) for _, token in groupby(words, lambda word: (word.start, word.end))]
    forms = [as_cell(text[token[0].start : token[0].end]) for token in tokens]
    glued = [
        _touch(text[left[0].end : right[0].start], *pair)
        for (left, right), pair in zip(pairwise(tokens), pairwise(forms), strict=True)
    ] + [False]
    rows = []
    for token, form, is_glued in zip(tokens, forms, glued, strict=True):
        token_rows = [_word_row(word) for word in token]
        if len(token) > 1:
            token_rows.insert(0, [f"{token[0].id}-{token[-1].id}", *[EMPTY] * MISC])
        token_rows[0][FORM] = form
        if is_glued:
            add_attribute(token_rows[0], NO_SPACE)
        rows += token_rows
    return rows, "".join(form + " " * (not is_glued) for form, is_glued in zip(forms, glued, strict=True))[
        :-1
    ]


def _touch(gap: str, left: str, right: str) -> bool:
    """Invisible characters part nothing. Tokens that would compose are kept apart, or the text is not NFC."""
    is_invisible = all(unicodedata.category(character) in ("Cf", "Mn") for character in gap)
    return (
        is_invisible
        and not unicodedata.combining(right[0])
        and unicodedata.is_normalized("NFC", left + right)
    )


def _word_row(word: Word) -> list[str]:
    return [
        str(word.id),
        as_cell(word.form),
        as_cell(word.lemma),
        as_cell(word.upos),
        EMPTY,
        as_cell(word.feats),
        str(word.head),
        as_cell(word.deprel),
        EMPTY,
        f"Lang={word.lang}" if word.lang in _ISO_LANGUAGES else EMPTY,
    ]


def _filled(block: Block, document: Document, sent_id: str) -> Block:
    """A CoNLL-U input, with only its empty columns and its missing comments filled in."""
    [sentence] = document.sentences
    for row, word in zip(block.words, sentence.words, strict=True):
        found = _word_row(word)
        for column in (LEMMA, UPOS, FEATS, HEAD, DEPREL):
            if row[column] == EMPTY:
                row[column] = found[column]
        row[MISC] = (
            "|".join(each for each in attributes(row) if not each.startswith(_ROLE_ATTRIBUTES)) or EMPTY
        )
        if found[MISC] != EMPTY and not any(each.startswith("Lang=") for each in attributes(row)):
            add_attribute(row, found[MISC])
    # A token's first row is the contraction's, if it is one.
    token_rows = {row[ID].partition("-")[0]: row for row in reversed(block.rows)}
    tokens = [next(token) for _, token in groupby(sentence.words, lambda word: word.start)]
    for token, following in pairwise(tokens):
        if token.end == following.start and NO_SPACE not in attributes(row := token_rows[str(token.id)]):
            add_attribute(row, NO_SPACE)

    notes = block.notes
    comments = [
        line
        for line in block.comments
        if not ("rolecast" in notes and comment_key(line) in RUN_COMMENTS)
        and not line.startswith('# claims = {"claims"')
    ]
    comments += [] if "sent_id" in notes else [f"# sent_id = {sent_id}"]
    comments += [] if "text" in notes else [f"# text = {document.text}"]
    comments += [] if "text_en" in notes else _english_comment(sentence)
    comments += _sentence_comments(document, sentence)
    # With no models, the roles were read from someone else's file, and are not ours to sign.
    return Block(comments + (_run_comments(document) if document.models else []), block.rows)
