"""Writes the language identifier's table from py3langid's model, which is slow and large to load."""

from collections import deque

import numpy as np
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from rolecast_core.languages.identifier import STEPS_A_NAT, TABLE

LANGUAGES = [
    "fr", "en", "es", "pt", "it", "ca", "ro", "de", "nl", "sv", "da", "pl", "cs", "hr", "hu", "fi", "tr",
    "id", "tl", "vi", "sw", "ht", "br", "eu", "kab", "mg", "so", "la", "ru", "uk", "el", "ar", "fa", "he",
    "hi", "bn", "ta", "th", "zh", "ja", "ko",
]  # fmt: skip


def features(model: LanguageIdentifier) -> dict[int, bytes]:
    """The bytes of each feature: the shortest way to a state of the automaton that reports it."""
    found: dict[int, bytes] = {}
    seen, waiting = {0}, deque([(0, b"")])
    while waiting:
        state, path = waiting.popleft()
        if model.tk_output[state] >= 0:
            found.setdefault(model.tk_output[state], path)
        row = model.tk_row[state] * 256
        for byte, following in enumerate(model.tk_nextmove[row : row + 256]):
            if following not in seen:
                seen.add(following)
                waiting.append((following, path + bytes([byte])))
    return found


if __name__ == "__main__":
    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    ngrams = dict(sorted(features(model).items(), key=lambda pair: pair[1]))
    columns = [model.nb_classes.index(lang) for lang in LANGUAGES]
    scores = model.nb_ptc[list(ngrams)][:, columns].astype(np.float32)
    np.savez_compressed(
        TABLE,
        languages=LANGUAGES,
        ngrams=np.array(list(ngrams.values())),
        costs=np.round(-scores.T * STEPS_A_NAT).astype(np.uint8),
        priors=model.nb_pc[columns],
    )
