"""Closed lists of words, written as plain text."""

Words = frozenset[str]


def word_set(words: str) -> Words:
    return frozenset(words.split())


def lemma_table(**forms_by_lemma: str) -> dict[str, str]:
    """From each form to its lemma. A form can be held to one word class, as in "les/DET"."""
    return {form: lemma for lemma, forms in forms_by_lemma.items() for form in forms.split()}
