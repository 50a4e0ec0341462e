"""Gives the words of one typed chunk their languages, their tags and their tree, from the lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rolecast.hindi_english.gold import Phrase
from rolecast_hindi.lexicon import COMMON, Entry, Lexicon
from rolecast_hindi.normal_forms import NEGATION

_MODIFIERS = {"DET": "det", "ADJ": "amod", "NUM": "nummod", "PRON": "nmod", "ADV": "advmod"}
_AS_MODIFIER = ("NUM", "DET", "PRON", "ADJ", "NOUN", "ADV")


class Typed(NamedTuple):
    form: str
    in_english: bool
    """Whether it stands in a stretch that is marked as English."""


@dataclass(frozen=True)
class Known:
    form: str
    lang: str
    entries: Sequence[Entry]
    tags: Sequence[str]

    def has(self, *names: str) -> bool:
        return any(entry.upos in names or entry.sense in names for entry in self.entries)

    def phrase(self, upos: str, deprel: str, role: str = "") -> Phrase:
        return Phrase(self.form, self.lang, upos, deprel, role)

    def tag(self, preferred: Sequence[str]) -> str:
        if self.lang == "ne":
            return "PROPN"
        listed = [entry.upos for entry in self.entries if entry.sense]
        return next((tag for tags in (listed, self.tags) for tag in preferred if tag in tags), "NOUN")


def look_up(word: Typed, lexicon: Lexicon, is_verb: bool = False) -> Known:
    form = word.form.lower()
    if form[0].isdigit():
        return Known(form, "univ", (), ("NUM",))
    if word.form[0].isupper():
        return Known(word.form, "ne", (), ())
    english = lexicon.lists.english_words.get(form)
    if form not in lexicon.hindi and not english and not word.in_english:
        form = next((each.entry.form for each in lexicon.readings(form).hindi if each.distance < 0.2), form)
    hindi = lexicon.hindi.get(form, [])
    # Outside a verb group, "late" and "gate" are not forms of "lana" and "gana".
    is_hindi = any(is_verb or entry.upos != "VERB" for entry in hindi)
    if word.in_english or (english and not is_hindi and (english.band <= COMMON or not hindi)):
        return Known(form, "en", lexicon.english.get(form, ()), english.tags.split() if english else ())
    return Known(form, "hi", hindi, [entry.upos for entry in hindi])


@dataclass
class _Segment:
    """Content words, with what stands before them in English and after them in Hindi."""

    opening: list[Phrase] = field(default_factory=list)
    content: list[Known] = field(default_factory=list)
    closing: list[Phrase] = field(default_factory=list)

    def is_closed_by(self, word: Known) -> bool:
        if not self.content or word.lang != "hi":
            return False
        follows_marker = bool(self.closing) or self.content[-1].has("possessive", "oblique", "ablative")
        is_noun_too = word.has("NOUN") and not follows_marker
        return word.has("focus") or (word.has("ADP") and not is_noun_too)

    def phrase(self, preferred: Sequence[str]) -> Phrase:
        *modifiers, head = self.content
        before = list(self.opening)
        for word in modifiers:
            upos = "PART" if word.has("focus") else word.tag(_AS_MODIFIER)
            if word.has("degree"):
                upos = "ADV"
            elif upos == "PRON" and (not word.has("possessive", "personal") or word.form == "woh"):
                upos = "DET"
            before.append(word.phrase(upos, "advmod" if upos == "PART" else _MODIFIERS.get(upos, "compound")))
        return replace(
            head.phrase(head.tag(preferred), "nmod"), before=tuple(before), after=tuple(self.closing)
        )


def noun_phrase(words: Sequence[Known], preferred: Sequence[str]) -> Phrase:
    """`preferred` orders the tags that its head may have."""
    segments = [_Segment()]
    for at, word in enumerate(words):
        is_last = at == len(words) - 1
        is_preposition = word.lang == "en" and word.has("ADP") and not is_last
        is_conjunction = word.has("CCONJ") and not word.has("ADP", "degree") and 0 < at < len(words) - 1
        if is_preposition or (is_conjunction and not words[at + 1].has("case")):
            segments += [_Segment()] if segments[-1].content else []
            segments[-1].opening.append(
                word.phrase(*(("ADP", "case") if is_preposition else ("CCONJ", "cc")))
            )
        elif segments[-1].is_closed_by(word):
            segments[-1].closing.append(
                word.phrase(*(("PART", "advmod") if word.has("focus") else ("ADP", "case")))
            )
        else:
            segments += [_Segment()] if segments[-1].closing else []
            segments[-1].content.append(word)

    nominal = ("PRON", "NOUN", "NUM", "ADJ", "ADV")
    whole = segments[0].phrase(preferred if len(segments) == 1 or segments[1].opening else nominal)
    for segment in segments[1:]:
        phrase = segment.phrase(preferred if segment is segments[-1] else nominal)
        if not segment.opening:
            whole = replace(phrase, before=(whole, *phrase.before))
        elif segment.opening[0].deprel == "cc":
            # A postposition after the last conjunct marks them all.
            whole = replace(
                whole, after=(*whole.after, replace(phrase, deprel="conj", after=()), *phrase.after)
            )
        else:
            whole = replace(whole, after=(*whole.after, phrase))
    return whole


def verb_group(words: Sequence[Known]) -> Phrase:
    """The main verb comes first in Hindi and last in English."""
    verbs = [at for at, word in enumerate(words) if not word.has(NEGATION)]
    main = verbs[-1] if words[0].lang == "en" else verbs[0]
    parts: list[Phrase] = []
    for at, word in enumerate(words):
        ends_infinitive = at == main + 1 and words[main].has("VERB") and words[main].form.endswith("ne")
        is_prospective = word.has("attributive") and at < len(words) - 1
        if word.has(NEGATION):
            parts.append(word.phrase("PART", "advmod", "ARGM-NEG"))
        elif word.form == "to":
            parts.append(word.phrase("PART", "mark"))
        elif (word.has("focus") and not word.has("AUX")) or word.form == "tak":
            parts.append(word.phrase("PART", "advmod"))
        elif (
            at > main
            and not is_prospective
            and ((ends_infinitive and word.has("ADP")) or parts[-1].deprel == "mark" or word.has("time"))
        ):
            parts.append(word.phrase("SCONJ", "mark"))
        else:
            parts.append(word.phrase("AUX", "aux"))
    return replace(
        words[main].phrase("VERB", "root"), before=tuple(parts[:main]), after=tuple(parts[main + 1 :])
    )
