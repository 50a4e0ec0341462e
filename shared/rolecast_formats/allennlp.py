"""Results in the shape that AllenNLP's semantic role predictor gave them."""

from collections.abc import Sequence

from pydantic import Field

from rolecast_core.document import DEFAULT_LANG, Document, Frame, Frozen, Lang, Sentence, TextLang, Word
from rolecast_core.languages.identifier import likeliest
from rolecast_core.spans import is_verbal, positioned
from rolecast_formats.json_lines import json_line

_VERB_TAGS = ("VERB", "AUX")


class Verb(Frozen):
    verb: str
    description: str = Field(examples=["[ARG0: Nous] [V: soutenons] [ARG1: votre projet] ."])
    tags: list[str] = Field(description="A BIO tag for each word.")


class Prediction(Frozen):
    verbs: list[Verb]
    words: list[str]


def allennlp_lines(document: Document) -> str:
    """A sentence a line. A failed document has one line, with no words and with its reason."""
    if document.error:
        return json_line({"verbs": [], "words": []} | document.model_dump(include={"id", "error"}))
    return "".join(json_line(prediction(document, [each]).model_dump()) for each in document.sentences)


def prediction(document: Document, sentences: Sequence[Sentence]) -> Prediction:
    """These sentences as one. The words are the text's own, so "au" is one word."""
    spans = list(dict.fromkeys((word.start, word.end) for each in sentences for word in each.words))
    positions = {start: position for position, (start, _) in enumerate(spans)}
    words = [document.text[start:end] for start, end in spans]
    verbs = []
    for sentence in sentences:
        for verb, frame in _verbs(sentence, document.lang):
            tags = ["O"] * len(words)
            for argument in frame.arguments if frame else ():
                first, last = (positions[sentence.words[word - 1].start] for word in argument.words)
                # Two arguments can each hold half of a contraction.
                free = [at for at in range(first, last + 1) if tags[at] == "O"]
                for at in free:
                    tags[at] = ("B-" if at == free[0] else "I-") + argument.role
            tags[positions[verb.start]] = "B-V"
            verbs.append(
                Verb(verb=words[positions[verb.start]], description=describe(words, tags), tags=tags)
            )
    return Prediction(verbs=verbs, words=words)


def _verbs(sentence: Sentence, lang: TextLang) -> list[tuple[Word, Frame | None]]:
    """AllenNLP had an entry for no noun or adjective, and in English for every verb and auxiliary."""
    frames = {
        frame.predicate.word: frame
        for frame in sentence.frames
        if lang == "hi-en" or is_verbal(positioned(frame), sentence.words)
    }
    return [
        (word, frames.get(word.id))
        for word in sentence.words
        if (word.upos in _VERB_TAGS if lang == "en" else word.id in frames)
    ]


def describe(words: Sequence[str], tags: Sequence[str]) -> str:
    """The words, with each labelled span in brackets."""
    pieces = []
    for word, tag, following in zip(words, tags, [*tags[1:], "O"], strict=False):
        opening = f"[{tag[2:]}: " if tag.startswith("B-") else ""
        closing = "]" if tag != "O" and not following.startswith("I-") else ""
        pieces.append(opening + word + closing)
    return " ".join(pieces)


def language_of(sentence: str) -> Lang:
    """AllenNLP's callers name no language, so it is read from the sentence."""
    return "en" if likeliest(sentence, DEFAULT_LANG, "en") == "en" else DEFAULT_LANG
