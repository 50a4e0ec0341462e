"""Small words that the rules look for."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


DETERMINERS = _words("le la les l' un une des du au aux cette the an")
FUNCTION_WORDS = {
    "fr": _words(
        "le la les l' un une des du de d' au aux à en et ou pour par sur sous avec sans dans chez contre "
        "vers entre selon que qu' ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos "
        "leur leurs comme pas plus"
    ),
    "en": _words(
        "the a an of to in on at for by with without from about and or that this these my your his her "
        "our their as like against"
    ),
}
CLAUSE_OPENERS = {
    "fr": FUNCTION_WORDS["fr"]
    | _words(
        "je j' j tu il elle on nous vous ils elles c' c ce ça ca cela oui non mais merci bravo si quand"
    ),
    "en": FUNCTION_WORDS["en"] | _words("i you he she it we they yes no but thanks if when"),
}
PREVERBAL = _words("ne n' me m' te t' se s' nous vous le la les l' lui leur en y")
"""What can stand between a French subject and its verb."""
TITLES = _words("m. mme mr monsieur madame")
