"""spaCy's lemma tables, which double as a list of known words."""

import gzip
import json
from functools import cache
from importlib.resources import files
from typing import Any

from rolecast_core.document import Lang


@cache
def table(lang: Lang, name: str) -> dict[str, Any]:
    packed = files("spacy_lookups_data") / "data" / f"{lang}_lemma_{name}.json.gz"
    entries: dict[str, Any] = json.loads(gzip.decompress(packed.read_bytes()))
    return entries


@cache
def dictionary_forms(lang: Lang, part: str) -> frozenset[str]:
    """The index leaves out the lemmas of irregular words."""
    irregular = (lemma for lemmas in table(lang, "exc").get(part, {}).values() for lemma in lemmas)
    return frozenset((*table(lang, "index").get(part, ()), *irregular))


@cache
def known_words(lang: Lang) -> frozenset[str]:
    inflected = (form for forms in table(lang, "exc").values() for form in forms)
    lemmas = (lemma for part in table(lang, "exc") for lemma in dictionary_forms(lang, part))
    return frozenset((*table(lang, "lookup"), *inflected, *lemmas))


def looked_up(form: str, lang: Lang) -> str:
    """The form's commonest lemma, whatever its word class. The French table holds lists."""
    lemma = table(lang, "lookup").get(form, form)
    return str(lemma[0] if isinstance(lemma, list) else lemma)


def can_be_verb(form: str, lang: Lang) -> bool:
    verbs = dictionary_forms(lang, "verb")
    # The lookup table gives "critique" its noun's lemma only.
    lemmas = {form, form + "r", looked_up(form, lang)}
    return form in table(lang, "exc")["verb"] or not verbs.isdisjoint(lemmas)
