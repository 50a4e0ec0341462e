"""Times one library in a process of its own. It uses only what release 0.2.0 has too.

It reads a method or a spaCy model, and passes of texts, as JSON. It prints each pass's texts a second.
"""

import json
import sys
import time
from typing import Any


def main(contestant: str, warm_up: list[str], passes: list[tuple[list[str], dict[str, Any]]]) -> None:
    if "/" in contestant:
        import spacy

        nlp = spacy.load(contestant)
    else:
        import rolecast

    rates = []
    for texts, setting in [(warm_up, {}), *passes]:
        began = time.perf_counter()
        if "/" in contestant:
            done = sum(each is not None for each in nlp.pipe(texts, **setting))
        else:
            done = sum(not each.error for each in rolecast.stream(texts, method=contestant))  # type: ignore[arg-type]
        rates.append(done / (time.perf_counter() - began))
        if done < len(texts):
            sys.exit("A text failed, which would pass for speed.")
    print(json.dumps(rates[1:]))


if __name__ == "__main__":
    main(*json.load(sys.stdin))
