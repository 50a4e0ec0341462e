"""All that the stance rules need to know about a language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rolecast_core.word_sets import Words

if TYPE_CHECKING:
    from rolecast_claims.clause import Clause


@dataclass(frozen=True)
class Cues:
    """Verbs are lemmas, and other words are spellings in lower case. Each modal cue maps to its English."""

    is_negated: Callable[["Clause"], bool]

    auxiliaries: Words
    """Verbs that lend tense or modality to the next one, and form one clause with it."""
    group_words: Words
    """Besides adverbs, what may stand between those verbs."""
    modals: Mapping[str, str]
    """Auxiliaries, and verbs and adjectives that govern a clause."""
    modal_forms: Mapping[str, str]
    """The lemmas of forms that can only be a modal verb, whatever the tagger says."""
    modal_adverbs: Mapping[str, tuple[str, str]]
    """By each way of typing it, in one word or two: its lemma and its English."""
    conditional: re.Pattern[str] | None
    """Forms that are in the conditional mood, whatever the tagger says."""

    complementisers: Words
    contrast: Words
    """Conjunctions whose clause escapes an earlier negation."""
    whether: Words
    question_openers: tuple[str, ...]
    is_inverted: Callable[["Clause"], bool]
    """Whether the subject follows the verb as it does in a question."""

    first_person: Words
    titles: Words
    name_particles: Words
    speech_verbs: Words
    according_to: tuple[str, ...]
    addressing: Words
    """Prepositions that end a speaker's name, before the audience or the place."""
