"""Makes new sentences from the typed ones, with other words, other phrases and another order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rolecast.hindi_english.gold import Phrase
from rolecast.hindi_english.typed_sentences import marker_of
from rolecast_hindi.lexicon import Entry, Lexicon

_OPEN_SENSES = {
    "PROPN": ("person", "place", "group"),
    "ADJ": ("quality", "result"),
    "ADV": ("time", "manner", "degree", "place", "sentence"),
    "NUM": ("number",),
    "DET": ("quantity",),
    "INTJ": ("cry",),
    "PRON": ("personal", "ergative", "dative", "ablative", "possessive"),
}
_ANIMATE = frozenset({"person", "group", "animal", "personal", "ergative", "dative", "ablative"})
_THINGS = ("food", "thing", "vehicle", "money", "message", "event", "abstract")
_TELLING = ("time", "sending")
"""Classes that decide a role, so that no word from outside them may stand in."""
_FREE_ADJUNCTS = ("ARGM-TMP", "ARGM-TMP", "ARGM-TMP", "ARGM-LOC", "ARGM-LOC", "ARGM-MNR", "ARGM-MNR")
_RARER_ADJUNCTS = ("ARGM-CAU", "ARGM-PRP", "ARGM-ADV")
_NEAR_THE_VERB = frozenset({"ARGM-PRX", "ARGM-NEG", "ARG2-ATTR", ""})
_VECTORS = ("liya", "diya", "li", "di", "liye", "diye")


class Reworder:
    def __init__(self, sentences: Sequence[Phrase], lexicon: Lexicon, random: Random) -> None:
        self._lexicon, self._random = lexicon, random
        self._words: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for lang, entries in (("hi", lexicon.lists.hindi), ("en", lexicon.lists.english)):
            for entry in entries:
                self._words[lang, entry.upos, entry.sense, entry.inflection].append(entry.form)
                if entry.upos in ("VERB", "AUX"):
                    self._words[lang, entry.lemma, entry.inflection].append(entry.form)
        for form, word in lexicon.lists.english_words.items():
            if 2 <= word.band <= 4:
                self._words["any", word.tags.partition(" ")[0]].append(form)
        self._clauses = [each for each in sentences if each.upos == "VERB" and len(list(each.walk())) < 10]
        self._phrases: dict[tuple[object, ...], list[Phrase]] = defaultdict(list)
        for verb in (each for root in sentences for each in root.walk() if each.upos == "VERB"):
            for phrase in (child for child in verb.children if child.role):
                self._phrases[self._slot(phrase, verb)].append(phrase)
                self._phrases[verb.lang, phrase.role].append(phrase)

    def __call__(self, phrase: Phrase) -> Phrase:
        if phrase.upos == "VERB":
            phrase = self._clause(phrase)
        elif phrase.upos == "NOUN" and phrase.role and phrase.role not in ("ARGM-PRX", "ARGM-DIS"):
            phrase = self._with_modifiers(phrase)
        lang, form = self._other_word(phrase)
        before, after = tuple(map(self, phrase.before)), tuple(map(self, phrase.after))
        return Phrase(form, lang, phrase.upos, phrase.deprel, phrase.role, before, after)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _entries(self, phrase: Phrase) -> list[Entry]:
        lexicon, form = self._lexicon, phrase.form.lower()
        entries = (lexicon.english if phrase.lang == "en" else lexicon.hindi).get(form, ())
        tags = ("VERB", "AUX") if phrase.upos == "AUX" else (phrase.upos,)
        return [entry for entry in entries if entry.upos in tags]

    def _slot(self, phrase: Phrase, verb: Phrase) -> tuple[object, ...]:
        """Phrases of one slot can stand for each other."""
        is_animate = any(entry.sense in _ANIMATE for entry in self._entries(phrase))
        return verb.lang, phrase.role, phrase.deprel, marker_of(phrase, self._lexicon), is_animate

    def _clause(self, verb: Phrase) -> Phrase:
        def swapped(phrase: Phrase) -> Phrase:
            marks = tuple(
                child for child in phrase.before if child.deprel == "mark" and child.upos == "SCONJ"
            )
            if (phrase.deprel == "ccomp" or (phrase.deprel == "advcl" and marks)) and self._chance(0.6):
                other = self._random.choice(self._clauses)
                return replace(other, deprel=phrase.deprel, role=phrase.role, before=marks + other.before)
            others = self._phrases.get(self._slot(phrase, verb)) if self._chance(0.35) else None
            return (
                self._random.choice(others)
                if others and phrase.role not in ("ARGM-PRX", "ARGM-NEG")
                else phrase
            )

        is_finite = verb.deprel not in ("xcomp", "csubj", "acl", "advcl")
        optional = ("ARGM-TMP", "ARGM-LOC", "ARGM-MNR", *(("ARG0",) if verb.lang == "hi" else ()))
        before, after = (
            [swapped(child) for child in side if child.role not in optional or not self._chance(0.12)]
            for side in (verb.before, verb.after)
        )
        for roles, chance in ((_FREE_ADJUNCTS, 0.3), (_FREE_ADJUNCTS, 0.1), (_RARER_ADJUNCTS, 0.08)):
            role = self._random.choice(roles)
            others = self._phrases.get((verb.lang, role))
            is_new = all(child.role != role for child in before + after)
            if others and is_new and is_finite and self._chance(chance):
                self._place(self._random.choice(others), before, after, verb)
        if verb.lang == "hi":
            movable = [child for child in before if child.role not in _NEAR_THE_VERB]
            if movable and is_finite and self._chance(0.2):
                before.remove(moved := self._random.choice(movable))
                self._place(moved, before, after, verb, chance_after=0.4)
            verb = self._with_small_words(verb, before, after)
        return replace(verb, before=tuple(before), after=tuple(after))

    def _place(
        self,
        phrase: Phrase,
        before: list[Phrase],
        after: list[Phrase],
        verb: Phrase,
        chance_after: float = 0.08,
    ) -> None:
        if self._chance(0.75 if verb.lang == "en" else chance_after):
            ends = (at for at, child in enumerate(after) if child.upos in ("VERB", "PUNCT"))
            after.insert(next(ends, len(after)), phrase)
            return
        first = sum(child.deprel in ("cc", "mark", "vocative", "discourse") for child in before[:2])
        last = max((at + 1 for at, child in enumerate(before) if child.role not in _NEAR_THE_VERB), default=0)
        before.insert(first if verb.lang == "en" else self._random.randint(first, max(first, last)), phrase)

    def _with_small_words(self, verb: Phrase, before: list[Phrase], after: list[Phrase]) -> Phrase:
        """Negation, a particle, a tense, or a vector verb: "khaya" becomes "kha liya"."""
        if all(child.role != "ARGM-NEG" for child in before + after) and self._chance(0.1):
            before.append(Phrase("nahi", "hi", "PART", "advmod", "ARGM-NEG"))
        if before and self._chance(0.1):
            at = self._random.randrange(len(before))
            if before[at].role not in ("", "ARGM-NEG") and before[at].upos != "VERB":
                particle = Phrase(self._random.choice(("bhi", "hi", "toh")), "hi", "PART", "advmod")
                before[at] = replace(before[at], after=(*before[at].after, particle))
        perfect = next((entry for entry in self._entries(verb) if entry.inflection == "perfect"), None)
        if perfect and all(child.upos != "AUX" for child in after):
            if self._chance(0.25):
                after.insert(
                    0, Phrase(self._random.choice(("hai", "hain", "tha", "thi")), "hi", "AUX", "aux")
                )
            is_ergative = any(marker_of(child, self._lexicon) == "ne" for child in before)
            if is_ergative and self._chance(0.2):
                after.insert(0, Phrase(self._random.choice(_VECTORS), "hi", "AUX", "aux"))
                return replace(verb, form=self._words["hi", perfect.lemma, "stem"][0])
        return verb

    def _with_modifiers(self, noun: Phrase) -> Phrase:
        if noun.before or not self._chance(0.3) or noun.role == "ARGM-TMP":
            return noun
        owner = Phrase(
            self._random.choice(("Rahul", "dost", "office", "company", "Delhi")), "hi", "NOUN", "nmod"
        )
        lang = "ne" if owner.form.istitle() else "hi" if owner.form == "dost" else "en"
        genitive = Phrase(self._random.choice(("ka", "ki", "ke")), "hi", "ADP", "case")
        modifiers = [
            Phrase("naya", "hi", "ADJ", "amod"),
            Phrase("new", "en", "ADJ", "amod"),
            Phrase("mera", "hi", "PRON", "nmod"),
            Phrase(
                self._random.choice(("yeh", "woh", "is", "us", "koi", "kuch", "sab", "har")),
                "hi",
                "DET",
                "det",
            ),
            Phrase(self._random.choice(("ek", "do", "teen")), "hi", "NUM", "nummod"),
            Phrase(self._random.choice(self._words["any", "NOUN"]), "en", "NOUN", "compound"),
            replace(owner, lang=lang, upos="PROPN" if lang == "ne" else "NOUN", after=(genitive,)),
        ]
        return replace(noun, before=(self._random.choice(modifiers),))

    def _other_word(self, phrase: Phrase) -> tuple[str, str]:
        """A word of the same class, often in the other language, with its language."""
        entries = self._entries(phrase)
        if phrase.upos in ("VERB", "AUX"):
            return phrase.lang, self._other_verb(phrase, entries) if entries else phrase.form
        if phrase.lang == "univ" and phrase.upos == "NUM":
            return "univ", str(self._random.choice((2, 3, 4, 5, 10, 25, 100, 500, 2020)))
        is_host = phrase.role == "ARGM-PRX"
        if is_host:
            entries = [entry for entry in entries if entry.sense in ("deed", "sending", "result", "quality")][
                -1:
            ]
        entry = entries[0] if entries else Entry("", "", phrase.upos)
        is_open = phrase.upos == "NOUN" or entry.sense in _OPEN_SENSES.get(phrase.upos, ())
        if (phrase.lang, phrase.upos) == ("en", "PRON"):
            return phrase.lang, phrase.form
        if not is_open or not self._chance(0.15 if phrase.upos == "ADV" else 0.55):
            return phrase.lang, phrase.form
        if phrase.upos == "PROPN":
            return "ne", self._random.choice(self._words["hi", "PROPN", entry.sense, ""]).title()
        sense, lang = entry.sense, phrase.lang
        if phrase.upos in ("NOUN", "ADJ"):
            is_unbound = sense in ("", "quality", "deed", *_THINGS) or (
                sense not in _TELLING and self._chance(0.4)
            )
            if is_unbound and self._chance(0.25):
                return "en", self._random.choice(self._words["any", "VERB" if is_host else phrase.upos])
            if sense in _THINGS and self._chance(0.3):
                sense = self._random.choice(_THINGS)
            lang = self._random.choice(("hi", "en", lang))
        inflection = (
            "plural" if lang == "hi" and phrase.upos == "NOUN" and not is_host and self._chance(0.15) else ""
        )
        others = self._words.get((lang, phrase.upos, sense, inflection))
        return (lang, self._random.choice(others)) if others else (phrase.lang, phrase.form)

    def _other_verb(self, verb: Phrase, entries: Sequence[Entry]) -> str:
        """Another verb that takes the same arguments, or the same verb in another gender or number."""
        has_vector = any(child.upos == "AUX" and child.form[0] not in "ht" for child in verb.after)
        entry = next((each for each in entries if (each.inflection == "stem") == has_vector), entries[0])
        is_bound = entry.sense == "light" or any(
            child.role in ("ARGM-PRX", "ARG2-ATTR") or child.deprel == "xcomp" for child in verb.children
        )
        if verb.upos == "VERB" and not is_bound and self._chance(0.55):
            return self._random.choice(self._words[verb.lang, "VERB", entry.sense, entry.inflection])
        if verb.lang == "hi" and self._chance(0.25):
            return self._random.choice(self._words["hi", entry.lemma, entry.inflection])
        return verb.form
