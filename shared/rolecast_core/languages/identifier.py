"""Tells a text's language by naive Bayes on its byte n-grams. `identifier.txt` credits the table."""

import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

TABLE = Path(__file__).with_name("identifier.npz")
STEPS_A_NAT = 4


def likelihoods(text: str) -> dict[str, float]:
    """By ISO 639 code, as logarithms."""
    import numpy as np

    languages, rows, longest, costs, priors = _table()
    spelt = unicodedata.normalize("NFC", text.lower() if text.isupper() else text).encode(errors="replace")
    counts: Counter[int] = Counter()
    for end in range(1, len(spelt) + 1):
        # Only the longest n-gram that ends here counts.
        for start in range(max(end - longest, 0), end):
            if (row := rows.get(spelt[start:end])) is not None:
                counts[row] += 1
                break
    scores = priors - costs[:, list(counts)] @ np.log1p(list(counts.values())) / STEPS_A_NAT
    return dict(zip(languages, scores.tolist(), strict=True))


def likeliest(text: str, *among: str) -> str:
    scores = likelihoods(text)
    return max(among or scores, key=scores.__getitem__)


@cache
def _table() -> tuple[list[str], dict[bytes, int], int, Any, Any]:
    import numpy as np

    with np.load(TABLE) as table:
        ngrams = table["ngrams"]
        rows = {ngram: row for row, ngram in enumerate(ngrams.tolist())}
        return table["languages"].tolist(), rows, ngrams.itemsize, table["costs"], table["priors"]
