"""Closed lists of words, written as plain text, and the spelling that they are looked up by."""

import unicodedata

Words = frozenset[str]


def word_set(words: str) -> Words:
    return frozenset(words.split())


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def numerals(two_to_twenty: str, tens: str, **others: int) -> dict[str, int]:
    values = (*range(2, 21), *range(30, 100, 10))
    return dict(zip(f"{two_to_twenty} {tens}".split(), values, strict=True)) | others


def lemma_table(**forms_by_lemma: str) -> dict[str, str]:
    """From each form to its lemma. A form can be held to one word class, as in "les/DET"."""
    return {form: lemma for lemma, forms in forms_by_lemma.items() for form in forms.split()}
