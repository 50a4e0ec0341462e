"""How fast each shape of export is read, and in how much memory: `python benchmarks/reading.py [RECORDS]`."""

import gzip
import json
import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from usage import Usage

from rolecast_formats.reading import read_records

SAMPLES = Path(__file__).parents[1] / "tests" / "cases" / "exports"


def enlarged(name: str, records: int, path: Path) -> None:
    """The sample's records over and over."""
    content, opening, closing = (SAMPLES / name).read_text("utf-8"), "", ""
    if name.endswith(".csv"):
        opening, content = content.split("\n", 1)
    elif name.endswith(".json"):
        opening, content, closing = "[", json.dumps(json.loads(content))[1:-1] + ",", "]"
    repeats = records // sum(1 for _ in read_records(SAMPLES / name))
    with gzip.open(path, "wt", 1, "utf-8") as file:
        file.write(f"{opening}\n")
        file.writelines(islice(cycle([content]), repeats))
        file.write(closing)


def main(records: int) -> None:
    for name in ("4cat.csv", "reddit_submissions.jsonl", "twarc2-pages.jsonl", "mastodon-statuses.json"):
        with tempfile.TemporaryDirectory() as folder:
            enlarged(name, records, path := Path(folder, f"{name}.gz"))
            start = time.process_time()
            rate = sum(1 for _ in read_records(path)) / (time.process_time() - start)
        peak = Usage(os.getpid()).peak_megabytes
        print(f"{name}: {rate:,.0f} records a second of one core, peak {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300_000)
