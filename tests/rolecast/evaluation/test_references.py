import tracemalloc
from pathlib import Path

from rolecast.evaluation.references import projected_pairs, read_reference

BILINGUAL = Path(__file__).parents[2] / "released" / "results.bilingual"


def peak_bytes(read, path):
    tracemalloc.start()
    try:
        read(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_projected_reference_is_not_held_with_all_its_words_and_links(tmp_path, caplog):
    corpus = tmp_path / "dev.jsonl"
    corpus.write_bytes(BILINGUAL.read_bytes() * 100)

    assert len(read_reference(corpus)) == 200
    assert "left out 100 of 300 lines" in caplog.text
    assert (
        peak_bytes(read_reference, corpus) < peak_bytes(lambda path: list(projected_pairs(path)), corpus) / 4
    )
