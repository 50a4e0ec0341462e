"""Generates the forms of romanised Hindi verbs, nouns and adjectives."""

import regex

Forms = list[tuple[str, str]]
"""Each a form and the name of its inflection."""

_SHORT_A = regex.compile(r"(?<=[aeiou]n?(?:chh|[^aeiou]h?))a(?=(?:ch|[^aeiou])h?$)")
_FUTURE = "unga ungi ega egi enge engi oge ogi"
_IRREGULAR = {
    "kar": {"perfect": "kiya ki kiye kin", "wish": "karo kare karen karein karun kariye kijiye kijiyega"},
    "ja": {"perfect": "gaya gayi gaye gayin", "wish": "jao jaye jayen jayein jaun jaiye"},
    "ho": {"perfect": "hua hui hue", "wish": "hon", "future": "hoga hogi honge hongi hoge hounga houngi"},
    "de": {
        "perfect": "diya di diye din",
        "wish": "do den dein dun dijiye diyo",
        "future": "dunga dungi dega degi denge dengi doge dogi",
    },
    "le": {
        "perfect": "liya li liye",
        "wish": "lo len lein lun lijiye liyo",
        "future": "lunga lungi lega legi lenge lengi loge logi",
    },
    "pi": {"perfect": "piya pi piye", "wish": "piyo piyun pijiye"},
    "ji": {"perfect": "jiya jiye", "wish": "jiyo jiyun"},
    "chah": {"wish": "chahiye chaho chahe chahun"},
}
_TYPED_AS_ONE = {
    "gaya gayi gaye jayega jayegi jao ja": "ho aa so mil lag ban mar bhool",
    "diya di diye do dena liya li lo lena": "kar de le bhej bata dekh kha rakh bol",
    "raha rahi rahe": "ho aa ja kar de le so lag chal dekh bol mil kha",
}


def inflect(word: str, upos: str) -> Forms:
    if upos == "VERB":
        return verb_forms(word)
    if upos == "ADJ" and word.endswith("a"):
        return [(word[:-1] + ending, "") for ending in "aie"]
    return [(word, ""), *((plural, "plural") for plural in _plurals(word) if upos == "NOUN")]


def verb_forms(stem: str) -> Forms:
    """Before a vowel, "nikal" loses its short a and "kha" gains a y."""
    is_open = stem[-1] in "aeiou"
    short = _SHORT_A.sub("", stem)
    long = stem[:-1] + "ee" if stem.endswith("i") else stem

    def ending(base: str, endings: str) -> str:
        glides = "aeiou" if stem.endswith("i") else "aei" if is_open else ""
        return " ".join(base + "y" * (each[0] in glides and each != "iye") + each for each in endings.split())

    forms = {
        "stem": stem,
        "perfect": ending(short, "a i e"),
        "habitual": ending(long, "ta ti te"),
        "infinitive": ending(long, "na ni"),
        "oblique": ending(long, "ne"),
        "wish": ending(short, "o en ein un iye"),
        "future": ending(short, _FUTURE),
        "conjunctive": f"{stem}kar {stem}ke",
    } | _IRREGULAR.get(stem, {})
    joined = (
        (stem + auxiliary, "compound")
        for auxiliaries, stems in _TYPED_AS_ONE.items()
        if stem in stems.split()
        for auxiliary in auxiliaries.split()
    )
    return [*((form, name) for name, spelt in forms.items() for form in spelt.split()), *joined]


def _plurals(noun: str) -> list[str]:
    if noun.endswith("a") and len(noun) > 3:
        return [noun[:-1] + "e", noun[:-1] + "on"]
    if noun.endswith("i"):
        return [noun + "yan", noun + "yon"]
    return [] if noun[-1] in "aeou" else [noun + "on", noun + "ein"]
