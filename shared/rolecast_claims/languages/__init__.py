"""The words that deny, hedge and report, a module for each language."""

from collections.abc import Mapping

from rolecast_claims.cues import Cues
from rolecast_claims.languages import english, french, hindi_english
from rolecast_core.document import TextLang

STANCE_CUES: Mapping[TextLang, Cues] = {"fr": french.CUES, "en": english.CUES, "hi-en": hindi_english.CUES}
