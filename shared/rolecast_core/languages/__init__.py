"""What is particular to each language, a package each. The stages look it up here."""

from collections.abc import Mapping

from rolecast_core.document import Lang
from rolecast_core.languages.description import Language
from rolecast_core.languages.english import ENGLISH
from rolecast_core.languages.french import FRENCH
from rolecast_core.languages.hindi_english import HINDI_ENGLISH

TARGET = FRENCH
"""The language that is translated, and that English roles are projected onto."""

LANGUAGES: Mapping[Lang, Language] = {each.code: each for each in (TARGET, ENGLISH, HINDI_ENGLISH)}
"""Those that the parser and the labellers read."""
