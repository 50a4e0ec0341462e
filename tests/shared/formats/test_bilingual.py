import gzip
import io
import json

import pytest

from rolecast_core.document import Options, Record
from rolecast_core.spans import locate
from rolecast_formats.bilingual import bilingual_lines, read_bilingual, sentence_pairs
from rolecast_formats.errors import EmptyFile, UnreadableFile
from rolecast_formats.registry import FORMATS
from support.built import clause

GOOD = bilingual_lines(clause("Marie soutient Paul"))


def read(content, **options):
    return list(
        read_bilingual(io.BytesIO(content if isinstance(content, bytes) else content.encode()), **options)
    )


def changed(**fields):
    return json.dumps(json.loads(GOOD) | fields)


def test_a_corpus_reads_back_as_it_was_written_and_tells_of_its_failures(pipeline):
    records = [
        Record(id="007", text="Il dort. Elle lit un livre.", english="He sleeps. She reads a book."),
        Record(text=" "),
        Record(text="Il part."),
    ]
    documents = pipeline.label(records, Options(check=False))
    written, failures = "".join(map(bilingual_lines, documents)), []
    pairs = read(gzip.compress(written.encode()), on_failure=failures.append)
    assert [(each.id, each.french.text, each.english_given, each.checked) for each in pairs] == [
        ("007", "Il dort.", True, False),
        ("007", "Elle lit un livre.", True, False),
        ("1", "Il part.", False, False),
    ]
    assert [each.error.code for each in failures] == ["empty-text"]
    assert [each.line() for each in pairs] == [
        each.line() for one in documents for each in sentence_pairs(one)
    ]
    for side in (pairs[1].french, pairs[1].english):
        assert side.frames
        assert tuple(locate(each, side.words, side.text) for each in side.span_frames) == side.frames


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD[:50], "cut short"),
        ("[" * 100_000, "cut short"),
        (FORMATS["jsonl"].write_one(clause("Marie soutient Paul")).decode(), "--format bilingual"),
        (changed(version=2), "newer Rolecast"),
        (changed(method="guess"), "method"),
        (changed(links=[{"english": 0, "french": 0, "score": 1}]), "a link names a word"),
        (GOOD.replace('"word": 2', '"word": 9'), "french: a frame or a head names a word"),
    ],
    ids=["cut", "nested", "jsonl", "newer", "field", "link", "frame"],
)
def test_a_bad_line_is_refused_by_its_number_and_its_cause(line, cause):
    with pytest.raises(UnreadableFile, match=f"line 3: .*{cause}"):
        read(f"{GOOD}\n{line}")


def test_an_empty_file_is_refused():
    with pytest.raises(EmptyFile):
        read("\n")
