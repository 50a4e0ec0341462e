"""Writes Devanagari in Latin letters, as people type it."""

import unicodedata

import regex

_SCRIPT = regex.compile(r"\p{Devanagari}")
_LETTER = regex.compile(r"(?s)ज्ञ|.\N{DEVANAGARI SIGN NUKTA}?")
_SCHWA = "ə"
_VIRAMA = "\N{DEVANAGARI SIGN VIRAMA}"
_NUKTA = "\N{DEVANAGARI SIGN NUKTA}"


def _table(letters: str, sounds: str) -> dict[str, str]:
    return dict(zip(letters, sounds.split(), strict=True))


_CONSONANTS = {
    **_table("कखगघङचछजझञटठडढण", "k kh g gh n ch chh j jh n t th d dh n"),
    **_table("तथदधनपफबभमयरलळवशषसह", "t th d dh n p ph b bh m y r l l v sh sh s h"),
    **{letter + _NUKTA: sound for letter, sound in _table("कजफ", "q z f").items()},
    "ज्ञ": "gy",
}
_VOWEL_SIGNS = _table("ािीुूृेैोौॉॅ", "aa i ee u oo ri e ai o au o e")
_VOWELS = _table("अआइईउऊऋएऐओऔऑ", "a aa i ee u oo ri e ai o au o")
_OTHERS = _table("ंँः।॥०१२३४५६७८९", "n n h . . 0 1 2 3 4 5 6 7 8 9")
_SILENT_SCHWA = regex.compile(r"(?r)(?<=[aeiouə]n?(?:chh|[^aeiouə]h?))ə(?=(?:chh|[^aeiouə]h?)[aeiouə])")
_LAST_SCHWA = regex.compile(r"(?<=[aeiouə].*)ə\b")
_LAST_VOWEL = regex.compile(r"(?<=\w)(aa|ee|oo)(?=n?\b)")
_SHORT = {"aa": "a", "ee": "i", "oo": "u"}


def is_devanagari(word: str) -> bool:
    return bool(_SCRIPT.search(word))


def romanise(word: str) -> str:
    """A consonant's own vowel is silent at the end of a word, and between two spoken syllables."""
    spelt = ""
    for letter in _LETTER.findall(unicodedata.normalize("NFD", word)):
        if consonant := _CONSONANTS.get(letter) or _CONSONANTS.get(letter[0]):
            spelt += consonant + _SCHWA
        elif letter in _VOWEL_SIGNS or letter == _VIRAMA:
            spelt = spelt.removesuffix(_SCHWA) + _VOWEL_SIGNS.get(letter, "")
        else:
            spelt += _VOWELS.get(letter) or _OTHERS.get(letter) or letter
    spelt = _LAST_VOWEL.sub(lambda vowel: _SHORT[vowel[0]], _LAST_SCHWA.sub("", spelt))
    while silent := _SILENT_SCHWA.search(spelt):
        spelt = spelt[: silent.start()] + spelt[silent.end() :]
    return regex.sub("n(?=[pb])", "m", spelt.replace(_SCHWA, "a"))
