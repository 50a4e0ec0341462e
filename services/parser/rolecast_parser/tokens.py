"""Cuts text into tokens as a language's Universal Dependencies treebanks do."""

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import Dictionary
from rolecast_core.tokens import Token, find_tokens
from rolecast_parser.tables import can_be_verb, known_words


def tokenize(text: str, lang: Lang) -> list[Token]:
    dictionary = Dictionary(
        knows=lambda word: word in known_words(lang), can_be_verb=lambda word: can_be_verb(word, lang)
    )
    cut = LANGUAGES[lang].writing.cut
    return find_tokens(text, lambda word: cut(word, dictionary))
