"""All that the stages need to know about a language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rolecast_core.document import Lang
from rolecast_core.tree import Tree
from rolecast_core.word_sets import Words

APOSTROPHES = "'’ʼ‘´`"


@dataclass(frozen=True)
class Dictionary:
    """The parser's word lists, lent to the rules that need them."""

    knows: Callable[[str], bool]
    is_noun: Callable[[str], bool]
    can_be_verb: Callable[[str], bool]


@dataclass(frozen=True, kw_only=True)
class Writing:
    """How text becomes words, before any model has read it. Listed words are in lower case."""

    abbreviations: tuple[str, ...]
    """Patterns for the words that keep a full stop or another sign."""
    elided: str | None = None
    """A pattern for the words that end in an apostrophe before the next word, without it."""
    loosely_elided: str | None = None
    """For those that may also stand before a space or a quotation mark."""
    inclusive_ending: str | None = None
    """A pattern for the second gender's ending, as in "élu·e·s"."""
    cut: Callable[[str, Dictionary], Iterable[str]]
    """Splits a run of letters, hyphens and apostrophes into the treebank's tokens, losing no character."""
    spell_out: Callable[[str, str, str], str | None] | None = None
    """A chat spelling in full, given the word before, the word and the word after."""
    regular_words: Mapping[str, str]
    """By word class, the model for words that the lexicon lacks. A hyphen ends its stem."""
    small_lemmas: Mapping[str, str]
    """The treebanks' lemmas of grammatical words, by "form/UPOS" or by form alone."""

    negation: str
    """A pattern that matches once for each plain negation, in lower case without accents."""
    negators: Words
    """The words that such a match is made of."""
    numerals: Mapping[str, int]
    """Likewise spelt. "One" is left out, since it is so often no number."""

    function_words: Words
    """No sentence ends on one."""
    clause_openers: Words
    conjunctions: Words
    """Where a sentence that is too long may be cut."""
    and_words: Words
    determiners: Words
    titles: Words
    before_letters: Words
    """A capital after one of them is a label and no initial, as in "plan B"."""
    preverbal: Words = frozenset()
    """Besides adverbs, what can stand between a subject and its verb."""
    other_person_endings: tuple[str, ...] = ()
    """A verb with one of them cannot have a name for its subject."""


@dataclass(frozen=True)
class Grammar:
    """What the repairs need beyond a Universal Dependencies tree. Functions take a word's position."""

    copula: str
    light_verbs: Words
    """Lemmas of the verbs that can leave the meaning to a noun."""
    is_semi_auxiliary: Callable[[Tree, int], bool]
    """Whether a verb only lends tense or modality to the infinitive under it."""
    is_modal: Callable[[Tree, int], bool]
    """Whether such a verb is ARGM-MOD of that infinitive."""
    negator: Callable[[Tree, Sequence[int]], int | None]
    """Among a clause's dependents, the one word that takes ARGM-NEG."""
    weak_negators: Words
    """Lemmas that take ARGM-NEG only where no other word does."""
    sides: Mapping[str, str]
    """The rolesets of the words that take a side."""
    answered: Callable[[Tree, int], range]
    """The phrase that such a word says yes or no to, from its preposition on. It may be empty."""
    is_expletive: Callable[[Tree, int], bool]
    is_pronominal: Callable[[Tree, int], bool]
    """Whether a verb has its reflexive pronoun."""
    fixed_roleset: Callable[[Tree, int], str | None]
    """A verb's roleset, where the scheme sets it whatever the translation says."""
    modifier_role: Callable[[Tree, int], str | None]
    """The ARGM role that a dependent shows by its own word or its marker."""


@dataclass(frozen=True)
class Cues:
    """The function words that claims turn on. Verbs are lemmas."""

    auxiliaries: Words
    """Verbs that lend tense or modality to the next one, and form one clause with it."""
    modals: Mapping[str, str]
    """Auxiliaries, adverbs, and verbs and adjectives that govern a clause, each with its English."""
    negators: Words
    """Those that the role ARGM-NEG leaves out, such as a subject or a preposition, among others."""
    only: Words
    """After a negator, they undo it: "pas seulement"."""
    idioms: Words
    """Pairs of words that deny nothing."""
    why: Words
    whether: Words
    against: Words
    me: Words
    us: Words
    you: Words
    titles: Words
    kinds: Words = frozenset()
    """Nouns that say who or what the name after them is."""
    parties: Words = frozenset()
    """Pairs of words that name an organisation, though the first alone names a place."""
    placing: Words = frozenset()
    """Prepositions before a station or a place, which is then no speaker."""
    wanting: Words = frozenset()
    """Verbs whose infinitive is their subject's wish, but in the pairs of `meaning`."""
    meaning: Words = frozenset()
    phrasing: Words = frozenset()
    """A verb and a preposition that make one act with the bare noun after them: "mettre en cause"."""
    causatives: Words = frozenset()
    ne: Words = frozenset()
    """The first half of a negation, which may deny nothing."""
    negators_after_ne: Words = frozenset()
    conditional_endings: tuple[str, ...] = ()
    inversions: tuple[str, ...] = ()
    """How the subject that follows a question's verb starts."""
    modal_lemmas: Mapping[str, str] = field(default_factory=dict)
    """By spelling, where the lemmatiser cannot be relied on."""


@dataclass(frozen=True, kw_only=True)
class Language:
    code: Lang
    name: str
    """In English, as a translator's prompt names it."""
    writing: Writing
    cues: Cues
    grammar: Grammar | None
    lead_in: tuple[str, ...] = ()
    """Tokens that the encoder reads before a sentence too short to tell the language by."""
    for_encoder: Callable[[str], str] = str
    """Respells a token that would mislead the encoder."""
    contractions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Tokens that stand for several words."""
    ambiguous_contractions: Words = frozenset()
    """Those of them that can also be one word. The parser decides."""


@dataclass(frozen=True, kw_only=True)
class TargetLanguage(Language):
    """A language that roles can be projected onto."""

    grammar: Grammar
