"""The same lexicon on bare English, as an English-only detector would use it. It goes by word order alone."""

import math
import re

from pydantic import BaseModel

from stance_example.lexicon import ATTITUDES, CERTAIN, MODALS

_NEGATIONS = {"not", "n't", "never", "no", "cannot"}
_WORD = re.compile(r"n't|\w+?(?=n't)|[\w'-]+")
_FORMS = {
    form: lemma
    for lemma in ATTITUDES
    for stem in (lemma, lemma.removesuffix("e"))
    for form in (lemma, f"{lemma}s", f"{stem}es", f"{stem}ed", f"{stem}ing")
}


class EnglishStance(BaseModel, frozen=True):
    belief_trigger: str
    belief_content: str
    belief_strength: float
    sentiment_strength: float
    evidence: str


def english_stances(text: str) -> list[EnglishStance]:
    """At most one for each clause: its first trigger, scaled by the words before it."""
    found = []
    for clause in re.split(r"[.,;:!]|\bbut\b", text.lower().replace("’", "'")):
        words = _WORD.findall(clause)
        at = next((at for at, word in enumerate(words[:-1]) if word in _FORMS), None)
        if at is not None and "?" not in clause:
            belief = -CERTAIN if _NEGATIONS.intersection(words[:at]) else CERTAIN
            stance = EnglishStance(
                belief_trigger=_FORMS[words[at]],
                belief_content=" ".join(words[at + 1 :]),
                belief_strength=belief * math.prod(MODALS.get(word, 1) for word in words[:at]),
                sentiment_strength=ATTITUDES[_FORMS[words[at]]],
                evidence=text,
            )
            found.append(stance)
    return found
