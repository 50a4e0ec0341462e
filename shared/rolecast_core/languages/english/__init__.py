"""English, the language that roles are projected from."""

from rolecast_core.languages.description import Language
from rolecast_core.languages.english.writing import WRITING

ENGLISH = Language(code="en", name="English", writing=WRITING, lead_in=(), for_encoder=lambda token: token)
