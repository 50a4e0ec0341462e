"""French as it is typed in a hurry."""

import re

from rolecast_core.languages.description import Dictionary

_CHAT_SPELLINGS = {
    "pk": "pourquoi", "pq": "pourquoi", "pkoi": "pourquoi", "pcq": "parce que", "psk": "parce que",
    "pck": "parce que", "bcp": "beaucoup", "tjs": "toujours", "tjrs": "toujours", "tjr": "toujours",
    "qd": "quand", "ds": "dans", "pr": "pour", "tt": "tout", "ts": "tous", "vs": "vous", "ns": "nous",
    "mm": "même", "mtn": "maintenant", "qqn": "quelqu'un", "qqch": "quelque chose", "qq": "quelques",
    "ptn": "putain", "stp": "s'il te plaît", "svp": "s'il vous plaît", "dsl": "désolé", "ca": "ça",
    "vrmt": "vraiment", "vrm": "vraiment", "jms": "jamais", "avc": "avec", "ms": "mais", "dc": "donc",
    "gvt": "gouvernement", "pb": "problème", "auj": "aujourd'hui", "ajd": "aujourd'hui", "koi": "quoi",
    "ki": "qui", "ke": "que", "chui": "je suis", "chuis": "je suis", "jsp": "je ne sais pas", "st": "sont",
    "ete": "été", "meme": "même",
}  # fmt: skip
_ALSO_BEFORE_NAMES = ("vs", "st", "ms")
_GLUED = re.compile(r"(?i)(?:j|c(?=est$|[ée]tait$)|qu(?=ils?$)|y(?=a$|avai[st]$))")


def unglue(word: str, dictionary: Dictionary) -> list[str]:
    """Chat spelling drops the apostrophe: "jcomprends" is two words."""
    pronoun = _GLUED.match(word)
    if pronoun is None or dictionary.knows(word.lower()) or not word[1:].islower():
        return [word]
    rest = word[pronoun.end() :]
    # "Jean" and "Jade" are names, while no name starts as "Jsuis" does.
    may_be_name = word[0] == "J" and rest[:1] in "aeiouyéè" and not rest.startswith(("ai", "adore", "avais"))
    is_glued = pronoun[0] not in "jJ" or rest in ("me", "te", "le", "en") or dictionary.can_be_verb(rest)
    return [pronoun[0], rest] if is_glued and not may_be_name else [word]


def spell_out(before: str, word: str, after: str) -> str | None:
    """Not in "30 mm", "vitamine D" or "Lyon vs Paris", where a short form means something else."""
    lower = word.lower()
    opens_sentence = not before[-1:].isalnum() and before != "°"
    may_be_chat = word.islower() or (word.istitle() and opens_sentence and after.islower())
    if not may_be_chat or before[-1:].isdigit():
        return None
    if lower in _CHAT_SPELLINGS and not (lower in _ALSO_BEFORE_NAMES and after[:1].isupper()):
        return _CHAT_SPELLINGS[lower] if word.islower() else _CHAT_SPELLINGS[lower].capitalize()
    if lower in ("c", "j", "l", "d", "m", "n", "s", "t", "qu") and after.islower():
        endings = {"j": "e", "qu": "e", "c": "'est"}
        is_elided = after.startswith(("est", "éta", "eta")) if lower == "c" else after[0] in "aeiouyhéèêà"
        return word + ("'" if is_elided else endings.get(lower, ""))
    return None
