"""French tokens, contractions and small words, as the Universal Dependencies treebanks have them."""

import re
from collections.abc import Iterator

from rolecast_core.languages.description import APOSTROPHES, Dictionary, Elision, Writing
from rolecast_core.languages.french.chat import spell_out, unglue
from rolecast_core.word_sets import word_set

_ELIDED = "[cdjlmnstyç]|(?:jus|lors|puis|quoi|parce)?qu"
_ELISION = re.compile(rf"(?i:{_ELIDED})[{APOSTROPHES}]")
_ENCLITIC = re.compile(
    rf"(?i)[-‑](?:(?:t[-‑{APOSTROPHES}])?(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|les?|la|lui|leur|en|y)"
    rf"|m[{APOSTROPHES}]en)$"
)
_NOT_CLITICS = word_set("rendez-vous chez-moi chez-toi chez-nous garde-à-vous")
_FUNCTION_WORDS = word_set(
    "le la les l' un une des du de d' au aux à en et ou pour par sur sous avec sans dans chez contre vers"
    " entre selon que qu' ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
    " comme pas plus"
)
_OTHER_CLAUSE_OPENERS = word_set(
    "je j' j tu il elle on nous vous ils elles c' c ce ça ca cela oui non mais merci bravo si quand"
)

CONTRACTIONS = {
    "au": ("à", "le"),
    "aux": ("à", "les"),
    "auquel": ("à", "lequel"),
    "auxquels": ("à", "lesquels"),
    "auxquelles": ("à", "lesquelles"),
    "du": ("de", "le"),
    "des": ("de", "les"),
    "duquel": ("de", "lequel"),
    "desquels": ("de", "lesquels"),
    "desquelles": ("de", "lesquelles"),
}
# "Des" is an article in "des amis viennent", and "de les" in "la liste des amis".
AMBIGUOUS_CONTRACTIONS = word_set("du des")


def _cut(chunk: str, dictionary: Dictionary) -> Iterator[str]:
    start, end = 0, len(chunk)
    while elision := _ELISION.match(chunk, start):
        yield elision[0]
        start = elision.end()
    clitics: list[str] = []
    if chunk[start:].lower() not in _NOT_CLITICS:
        while len(clitics) < 2 and (clitic := _ENCLITIC.search(chunk, start + 1, end)):
            clitics.insert(0, clitic[0])
            end = clitic.start()
    if stem := chunk[start:end]:
        yield from unglue(stem, dictionary)
    yield from clitics


WRITING = Writing(
    abbreviations=(
        r"(?:MM|Mme|Mlle|Mr|Dr|Pr|St|Ste|cf|vs|av|apr|env)\.(?!\.)",
        r"(?:[aA]rt|vol|chap|pp?|[nN]o|janv|févr|avr|juil|sept|oct|nov|déc)\.(?=\ ?\d)",
        r"J[A-Z]\.(?=\ ?\p{Lu})",
        "[nN]°",
    ),
    elision=Elision(joined=_ELIDED, loose=r"\b[cdjlmnst]|qu"),
    cut=_cut,
    spell_out=spell_out,
    regular_endings={
        "verb": [(ending, "er") for ending in ("ées", "ée", "és", "é", "ent", "ez", "e")],
        "noun": (("s", ""),),
        "adj": (("ées", "é"), ("ée", "é"), ("s", "")),
    },
    function_words=_FUNCTION_WORDS,
    clause_openers=_FUNCTION_WORDS | _OTHER_CLAUSE_OPENERS,
    conjunctions=word_set("et mais car donc puis ou quand or"),
    and_words=word_set("et"),
    determiners=word_set("le la les l' un une des du au aux cette"),
    titles=word_set("m. mme mr monsieur madame"),
    preverbal=word_set("ne n' me m' te t' se s' nous vous le la les l' lui leur en y"),
    other_person_endings=("s", "ez", "ai", "x", "r"),
)
