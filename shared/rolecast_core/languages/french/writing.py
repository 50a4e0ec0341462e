"""French tokens, contractions and small words, as the Universal Dependencies treebanks have them."""

import re
from collections.abc import Iterator

from rolecast_core.languages.description import APOSTROPHES, Dictionary, Writing
from rolecast_core.languages.french.chat import spell_out, unglue
from rolecast_core.word_sets import lemma_table, numerals, word_set

_ELIDED = "[cdjlmnstyç]|(?:jus|lors|puis|quoi|parce)?qu"
_ELISION = re.compile(rf"(?i:{_ELIDED})[{APOSTROPHES}]")
_ENCLITIC = re.compile(
    rf"(?i)[-‑](?:(?:t[-‑{APOSTROPHES}])?(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|les?|la|lui|leur|en|y)"
    rf"|m[{APOSTROPHES}]en)$"
)
# An ending that is also a word, as "le" is, must follow the letter that it doubles or replaces.
_FEMININE = (
    r"(?:e|E|[eè]re|i[eè]re|euse|t?rice|ice|ive|i?enne|esse|(?<=[nN].)ne|(?<=l.)le|(?<=[tu].)te|(?<=[xrs].)se"
    r"|(?<=f.)ve|(?<=(?:eux|el|eau).)elle|(?<=(?:aux|al).)ale)"
)
_INCLUSIVE = (
    rf"(?<=\p{{L}}{{2}})(?:[-.·•⋅‧∙/]{_FEMININE}|\({_FEMININE}s?\)|(?=\(s\)))"
    r"(?:[-.·•⋅‧∙/]?s|\(s\))?(?![\w'’])"
)
_FUNCTION_WORDS = word_set(
    "le la les l' un une des du de d' au aux à en et ou pour par sur sous avec sans dans chez contre vers"
    " entre selon que qu' ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
    " comme pas plus"
)
_OTHER_CLAUSE_OPENERS = word_set(
    "je j' j tu il elle on nous vous ils elles c' c ce ça ca cela oui non mais merci bravo si quand"
    " puis ensuite enfin alors donc car or pourtant cependant toutefois ainsi aussi après avant depuis lors"
    " pendant malgré pourquoi comment où qui quel quelle voici voilà tout tous toutes chaque aucun aucune"
    " plusieurs certains beaucoup rien personne celui-ci celle-ci ceux-ci hier demain aujourd'hui"
)
_SMALL_LEMMAS = lemma_table(
    le="l'/DET la/DET les/DET", un="une des/DET de/DET d'/DET unes uns", de="d'", à="a/ADP", ne="n'",
    ce="c' ç' cet cette ces", son="mon ma mes ton ta tes sa ses notre nos votre vos leur/DET leurs/DET",
    moi="je j' me m'", toi="tu te t'", soi="se s'", lui="il elle le/PRON la/PRON l'/PRON",
    eux="ils elles les/PRON leur/PRON", on="l'on", celui="celle celles ceux", que="qu'", si="s'/SCONJ s'/ADV",
    lequel="laquelle lesquels lesquelles", quel="quelle quels quelles", tout="toute tous toutes", et="&",
    aucun="aucune", chacun="chacune", certain="certaine certains certaines", quelque="quelques",
    tel="telle tels telles", autre="autres", jusque="jusqu'", lorsque="lorsqu'", puisque="puisqu'",
    quoique="quoiqu'", monsieur="m./NOUN", œil="yeux/NOUN", voilà="voilà/VERB voila/VERB", voici="voici/VERB",
    **{"celui-ci": "celle-ci celles-ci ceux-ci", "celui-là": "celle-là celles-là ceux-là"},
)  # fmt: skip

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


def _is_compound(chunk: str, dictionary: Dictionary) -> bool:
    """As "rendez-vous" and "qu'en-dira-t-on" are. The treebanks cut "est-ce" and "c'est-à-dire"."""
    return "-" in chunk and dictionary.is_noun(chunk.lower().replace("’", "'"))


def _cut(chunk: str, dictionary: Dictionary) -> Iterator[str]:
    if chunk.isalpha():
        yield from unglue(chunk, dictionary)
        return
    start, end = 0, len(chunk)
    while (elision := _ELISION.match(chunk, start)) and not _is_compound(chunk[start:], dictionary):
        yield elision[0]
        start = elision.end()
    clitics: list[str] = []
    if not _is_compound(chunk[start:], dictionary):
        while len(clitics) < 2 and (clitic := _ENCLITIC.search(chunk, start + 1, end)):
            clitics.insert(0, clitic[0])
            end = clitic.start()
    if stem := chunk[start:end]:
        yield from unglue(stem, dictionary)
    yield from clitics


WRITING = Writing(
    abbreviations=(
        r"(?:MM?|Mmes?|Mlles?|Mrs?|Mgr|Me|Dre?|Pr|Prof|Gén|St[eé]?|Cie(?=\.\s\p{Ll})|Gal|Cdt|Lt|Cass|[cC]f|vs|av|apr|env|éd|dir|coll|trad|bd"
        r"|op|cit|resp|[CPT]h|Chr|Fr|Cl)\.(?!\.)",
        r"(?:[aA]rt|[aA]l|[vV]ol|[cC]hap|[fF]ig|[tT]ab|[tT]él|[rR]éf|pp?|[tn]|[nN]o|janv?|févr?|avr|juill?|sept|oct|nov"
        r"|déc|min|max)\.(?=\s?(?:\d|[IVX]+\b|[LRD]\.?\s?\d|:))",
        r"(?:(?<=par\s)ex|(?<=p\.\s?)ex|ex(?=\.\s?:)|p(?=\.\s?ex\.)|(?<=et\s)al|c\.?-à-d|hab|sq)\.(?!\.)",
        r"(?:(?<=et\s)s|suiv|[iI]bid|[iI]d|min|max|sec|réf)\.(?=,|\s(?:\p{Ll}|\())",
        r"J[A-Z]\.(?=\s?\p{Lu})",
        "[nN]°",
    ),
    elided=_ELIDED,
    loosely_elided=r"\b[cdjlmnst]|qu",
    inclusive_ending=_INCLUSIVE,
    cut=_cut,
    spell_out=spell_out,
    regular_words={"VERB": "chant-er", "NOUN": "mot", "ADJ": "rouge"},
    small_lemmas=_SMALL_LEMMAS,
    negation=(
        r"\bn(?:e |')(?:[\w'-]+ ){0,4}?(?:[\w']+')?"
        r"(?:pas|jamais|rien|plus|aucune?|personne|guere|point|ni|nullement)\b"
        r"(?! qu'a\b)|(?<!\bun |\ble |\bce )(?<!\bdes )(?<!\bpremier )\bpas\b(?! mal\b)"
        r"|\bn(?:e |')(?:(?:a|ont|avait|aurait) pu|peu(?:t|vent)|saurai(?:t|ent))\b(?! qu[e'])"
        r"|\b(?:rien|aucune?|personne|nul|jamais)\b[^,.]{0,40}? n(?:e\b|')"
    ),
    negators=word_set("ne pas jamais rien plus aucun aucune ni"),
    numerals=numerals(
        "deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept"
        " dix-huit dix-neuf vingt",
        "trente quarante cinquante soixante soixante-dix quatre-vingt quatre-vingt-dix",
        cent=100,
        mille=1000,
        million=10**6,
        milliard=10**9,
    ),
    function_words=_FUNCTION_WORDS,
    clause_openers=_FUNCTION_WORDS | _OTHER_CLAUSE_OPENERS,
    conjunctions=word_set("et mais car donc puis ou quand or"),
    and_words=word_set("et"),
    determiners=word_set("le la les l' un une des du au aux cette"),
    titles=word_set("m. mme mr monsieur madame"),
    before_letters=word_set(
        "plan vitamine catégorie série groupe permis hépatite grippe ligne point classe génération annexe rer"
        " sur social plateforme compte type jour heure rayons ° bâtiment zone option système poule lettre bac"
    ),
    preverbal=word_set("ne n' me m' te t' se s' nous vous le la les l' lui leur en y"),
    other_person_endings=("s", "ez", "ai", "x", "r"),
)
