"""Writes the text that the shipped models project and distil on, without any that measures them.

python scripts/training_texts.py DATA OUTPUT
"""

import json
import lzma
import re
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from rolecast.corpora.text_ids import as_passage, texts_of

_RUN = 7
"""Words. A text that shares as many in a row with one that measures is left out."""
_PAIRS = {"europarl.tsv.xz": 30_000, "news.tsv": 12_000, "tatoeba-large.tsv.xz": 18_000}


def runs(text: str) -> set[str]:
    words = re.findall(r"\w+", re.sub(r"https?://\S+", "", text).lower())
    return {" ".join(words[at : at + _RUN]) for at in range(max(len(words) - _RUN + 1, 1))}


def held_out(data: Path) -> set[str]:
    labelled = [
        *data.glob("french-claims/*.jsonl"),
        *data.glob("french-*/dev.jsonl"),
        *data.glob("../cases/*.jsonl"),
    ]
    labelled += [data / "french-reference" / name for name in ("news.jsonl", "tweets.jsonl")]
    texts = [json.loads(line).get("text", "") for path in labelled for line in path.open()]
    texts += [
        each
        for name in ("tweets/debate-march.csv", "parallel/news-test.tsv")
        for each in texts_of(data / name).values()
    ]
    for name in ("fr_pud-ud-test", "fr_sequoia-ud-dev", "fr_sequoia-ud-test"):
        texts += sentences(data / "treebanks" / f"{name}.conllu")
    return {each for text in texts for each in runs(text)}


def sentences(treebank: Path) -> list[str]:
    return re.findall(r"^# text = (.*)", treebank.read_text(), re.MULTILINE)


def main(data: Path, output: Path) -> None:
    held = held_out(data)

    def free(texts: Iterable[str]) -> Iterable[str]:
        return (text for text in texts if held.isdisjoint(runs(text.partition("\t")[0])))

    def lines(*names: str) -> list[str]:
        return [each for name in names for each in free(texts_of(data / name).values())]

    def passages(texts: list[str], size: int) -> list[str]:
        return [as_passage(texts[at : at + size]) for at in range(0, len(texts), size)]

    news, other = (
        lines("parallel/news.tsv", "parallel/ntrex.tsv"),
        sorted((data / "treebanks").glob("fr_[gs]*-ud-*")),
    )
    raw = {
        "tweets": lines("raw/candidates-2022.csv.xz", "tweets/opinions.txt", "tweets/debate-april.csv"),
        "news": [
            *passages(news, 6),
            *passages(news[3:], 8),
            *free(each for path in other for each in sentences(path)),
        ],
        "parliament": lines("raw/assemblee.txt.xz")[:40_000] + lines("parallel/europarl.tsv.xz")[:110_000],
        "everyday": lines("parallel/tatoeba-large.tsv.xz")[::2]
        + lines("parallel/forum.tsv", "parallel/chat.tsv"),
    }
    raw["written"] = [
        json.loads(line)["text"]
        for line in Path("data/french-labels/written.jsonl").read_bytes().splitlines()
    ] * 4
    raw["written"] += [
        line.partition("|")[0] for path in Path("data").glob("*-sentences.txt") for line in path.open()
    ]
    output.mkdir(parents=True, exist_ok=True)
    for name, texts in raw.items():
        (output / f"{name}.jsonl").write_text(
            "".join(json.dumps({"text": each}, ensure_ascii=False) + "\n" for each in texts)
        )
    pairs = []
    for name, count in _PAIRS.items():
        with (lzma.open if name.endswith(".xz") else open)(data / "parallel" / name, "rt") as file:
            short = (line for line in file if 4 < len(line.partition("\t")[0].split()) < 32)
            pairs += [(at / count, line) for at, line in enumerate(islice(free(short), count))]
    (output / "pairs.tsv").write_text("".join(line for _, line in sorted(pairs)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
