"""Lemmas from the treebanks' lexicon first, then from spaCy's tables and rules."""

from collections.abc import Mapping

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_parser.tables import dictionary_forms, looked_up, table

_PARTS = {
    "VERB": "verb",
    "AUX": "verb",
    "NOUN": "noun",
    "ADJ": "adj",
    "ADV": "adv",
    "DET": "det",
    "PRON": "pron",
}


def lexicon_key(form: str, upos: str) -> str:
    return f"{form if upos == 'PROPN' else form.lower()} {upos}"


def lemmatize(form: str, upos: str, lang: Lang, lexicon: Mapping[str, str]) -> str:
    if known := lexicon.get(lexicon_key(form, upos)):
        return known
    if upos in ("PROPN", "X", "SYM", "NUM") or (form.isupper() and len(form) > 1):
        return form
    lower, part = form.lower(), _PARTS.get(upos, "")
    lemmas = dictionary_forms(lang, part)
    irregular: list[str] = table(lang, "exc").get(part, {}).get(lower, [])
    if lower in lemmas and not (irregular and part != "noun"):
        return lower
    if irregular:
        return irregular[0]
    if looked_up(lower, lang) in lemmas:
        return looked_up(lower, lang)
    for ending, replacement in table(lang, "rules").get(part, ()):
        if lower.endswith(ending) and (lemma := lower.removesuffix(ending) + replacement) in lemmas:
            return str(lemma)
    for ending, replacement in LANGUAGES[lang].writing.regular_endings.get(part, ()):
        if lower.endswith(ending) and len(lower) > len(ending) + 2:
            return lower.removesuffix(ending) + replacement
    return lower
