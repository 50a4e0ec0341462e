"""What is particular to each language. No other part of the package names a word."""

from rolecast_core.document import Lang
from rolecast_core.stance.language import Language
from rolecast_core.stance.languages.english import ENGLISH
from rolecast_core.stance.languages.french import FRENCH

LANGUAGES: dict[Lang, Language] = {"fr": FRENCH, "en": ENGLISH}
