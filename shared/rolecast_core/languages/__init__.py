"""What is particular to each language, a package each. The stages look it up here."""

from collections.abc import Mapping
from dataclasses import replace

from rolecast_core.document import Lang
from rolecast_core.languages.description import Language
from rolecast_core.languages.english import ENGLISH
from rolecast_core.languages.french import FRENCH

TARGET = FRENCH
"""The language that is translated, and that English roles are projected onto."""

_HINDI_ENGLISH = replace(ENGLISH, code="hi-en", name="Hindi-English")
"""Its stage cuts and respells the words, with the lexicon of its model folder."""

LANGUAGES: Mapping[Lang, Language] = {each.code: each for each in (TARGET, ENGLISH, _HINDI_ENGLISH)}
"""Those that the parser and the labellers read."""
