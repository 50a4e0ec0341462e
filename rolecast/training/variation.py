"""Rewrites training text in the ways that real text differs from it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rolecast.corpora.gold import Passage
from rolecast_core.offsets import OffsetDocument
from rolecast_core.word_sets import unaccented

_TYPING: tuple[tuple[float, Callable[[str], str]], ...] = (
    (0.07, str.lower),
    (0.03, lambda word: unaccented(word.lower())),
    (0.02, unaccented),
)
QUOTING = (
    ("NAME : « ", " »"),
    ('NAME : "', '"'),
    ("NAME: ", ""),
    ("NAME : ", ""),
    ("NAME. – ", ""),
    ("« ", " » NAME"),
    ('"', '" - NAME'),
    ("“", "” (NAME)"),
    ("Pour NAME, « ", " »"),
    ('Selon NAME, "', '"'),
    ("« ", " », selon NAME."),
)
"""What stands before and after someone's words."""


def as_typed(passage: Passage, chance: random.Random) -> Passage:
    """Now and then in lower case or with no accents, and without its full stop, as people type online."""
    retype = next((each for share, each in _TYPING if chance.random() < share), None)
    if retype is None:
        return passage
    sentences = [[word._replace(norm=retype(word.norm)) for word in each.words] for each in passage.sentences]
    if len(sentences[-1]) > 1 and sentences[-1][-1].norm == ".":
        sentences[-1][-1] = sentences[-1][-1]._replace(norm="")
    pairs = zip(passage.sentences, sentences, strict=True)
    return replace(passage, sentences=tuple(replace(each, words=tuple(words)) for each, words in pairs))


def quotations(documents: Sequence[OffsetDocument], chance: random.Random) -> Iterator[OffsetDocument]:
    """Authors' own words, put in a named person's mouth: a third as many as there are of them."""
    people = ((each.text, one) for each in documents for one in each.entities or () if one.type == "PER")
    names = sorted({text[start:end] for text, person in people for start, end in person.names})
    for document in documents if names else ():
        text = document.text.partition("http")[0].rstrip()
        holders = {frame.claim and frame.claim.holder for frame in document.frames}
        is_plain = holders == {"author"} and not set(text) & set('«»"“”:\n@') and len(text) < 300
        if is_plain and chance.random() < 1 / 3:
            yield _quoted(document, text, chance.choice(names), *chance.choice(QUOTING))


def _quoted(document: OffsetDocument, text: str, name: str, before: str, after: str) -> OffsetDocument:
    whole = before.replace("NAME", name) + text + after.replace("NAME", name)
    start = (before + text + after).index("NAME")
    speaker, shift = (start, start + len(name)), len(before.replace("NAME", name))

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: speaker if (key, each) == ("holder", "author") else moved(each)
                for key, each in value.items()
            }
        if isinstance(value, tuple):
            return tuple(
                min(each, len(text)) + shift if isinstance(each, int) else moved(each) for each in value
            )
        return value

    fields = moved(document.model_dump())
    pronouns = [at for each in fields["entities"] if each["type"] == "author" for at in each["pronouns"]]
    others = [each for each in fields["entities"] if each["type"] != "author"]
    entities = [*others, {"type": "PER", "names": [speaker], "pronouns": pronouns}]
    return OffsetDocument.model_validate(fields | {"text": whole, "entities": entities})
