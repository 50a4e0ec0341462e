"""Builds the glossary for checking translations: see shared/rolecast_pipeline/glossaries/README.md."""

import gzip
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from rolecast_core.languages import LANGUAGES
from rolecast_core.word_sets import unaccented
from rolecast_pipeline.faithfulness import NEGATION, CheckedText, is_rendered, stem, with_prefixes

Pair = tuple[CheckedText, CheckedText]


def aligned_counts(pairs: list[tuple[set[str], set[str]]]) -> dict[tuple[str, str], float]:
    """IBM model 1 in each direction. A pair of stems counts by the mean of the two."""
    names = [sorted({word for pair in pairs for word in pair[side]}) for side in (0, 1)]
    ids = [{word: at for at, word in enumerate(words)} for words in names]
    cells, tokens, totals = [], ([], []), [0, 0]  # type: ignore[var-annotated]
    for pair in pairs:
        rows, columns = (np.array([ids[side][word] for word in pair[side]], np.int64) for side in (0, 1))
        cells.append((rows[:, None] * len(names[1]) + columns).ravel())
        for side, places in enumerate(np.indices((len(rows), len(columns)), np.int32)):
            tokens[side].append(places.ravel() + totals[side])
            totals[side] += len(pair[side])
    links, of_cell = np.unique(np.concatenate(cells), return_inverse=True)
    words: tuple[NDArray[np.int64], ...] = np.divmod(links, len(names[1]))
    mean = np.zeros(len(links))
    for side in (0, 1):
        token, table = np.concatenate(tokens[1 - side]), np.ones(len(links))
        for _ in range(5):
            shares = table[of_cell]
            counts = np.bincount(of_cell, shares / (np.bincount(token, shares) + 0.01)[token])
            table = counts / (np.bincount(words[side], counts) + 1)[words[side]]
        mean += counts / 2
    return {(names[0][words[0][at]], names[1][words[1][at]]): mean[at] for at in np.flatnonzero(mean > 0.6)}


def negative_stems(pairs: list[Pair], side: int) -> set[str]:
    """Those that often stand, with no negation, where the other side has one."""
    plain = [pair for pair in pairs if not pair[side].negations]
    seen = Counter(word for pair in plain for word in set(pair[side].stems))
    denied = Counter(word for pair in plain if pair[1 - side].negations for word in set(pair[side].stems))
    return {word for word, count in denied.items() if count > 2 and count / (seen[word] + 5) > 0.14}


def main(parallel: list[Path], lang: str = "fr") -> None:
    lines = [line.split("\t")[:2] for path in parallel for line in path.read_text("utf-8").splitlines()]
    lines = [line for line in lines if len(line) == 2 and len(line[0]) < 300]
    pairs = [(CheckedText.of(source, lang), CheckedText.of(english, "en")) for source, english in lines]  # type: ignore[arg-type]
    openers = (LANGUAGES[each].writing.clause_openers for each in (lang, "en"))  # type: ignore[index]
    small = [{stem(unaccented(word)) for word in each} for each in openers]
    counts = aligned_counts(
        [(set(one.stems) - small[0], set(other.stems) - small[1]) for one, other in pairs]
    )
    seen = [Counter(word for pair in pairs for word in set(pair[side].stems)) for side in (0, 1)]
    found = defaultdict(list)
    for (source, english), count in sorted(counts.items()):
        if count > 0.015 * seen[0][source] or count > 0.1 * seen[1][english]:
            found[source].append(english)
    for word in negative_stems(pairs, 0):
        found[word].append(NEGATION)
    translations = {word: " ".join(english) for word, english in sorted(found.items()) if seen[0][word] > 1}
    rendered: Counter[str] = Counter()
    for source_side, english_side in pairs:
        stems = with_prefixes(english_side.stems)
        rendered.update(word for word in set(source_side.stems) if is_rendered(word, stems, translations))
    kept = {word: round(0.9 * (rendered[word] + 2) / (seen[0][word] + 4), 2) for word in translations}
    cases = Counter(
        (stem(unaccented(word.lower())), word.islower())
        for line in lines
        for word in re.findall(r"(?<=[\w,] |\w')[^\W\d_]{2,}", " ".join(line))
    )
    content = {
        "version": 1,
        "translations": translations,
        "kept": kept | dict.fromkeys(sorted(small[0]), 0),
        "negative": sorted(negative_stems(pairs, 1)),
        "common": sorted(
            word
            for (word, is_lower), count in cases.items()
            if is_lower and count > max(1, cases[word, False] / 3)
        ),
    }
    path = Path(__file__).parents[1] / f"shared/rolecast_pipeline/glossaries/{lang}.json.gz"
    path.write_bytes(gzip.compress(json.dumps(content, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    typer.run(main)
