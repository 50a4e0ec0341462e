import io

import pytest

from rolecast_core.document import Options, Record
from rolecast_core.offsets import as_offsets
from rolecast_formats.labelled import read_labelled
from rolecast_formats.reading import read_records
from rolecast_formats.registry import FORMATS

HINDI = Options(lang="hi-en")
TWEETS = [
    "yaaaar ye movie bahut boring hai",
    "RT @modi: मैंने कल new phone खरीदा 😂😂 https://t.co/abc #sale",
    "I don't like this movie at all!!! Kya tum aaoge?",
    "😂",
    " ",
]


@pytest.fixture(scope="module")
def documents(pipeline):
    return pipeline.label([Record(text=text) for text in TWEETS], HINDI)


def test_conllu_passes_the_validator_with_each_words_language(documents, ud_faults):
    written = b"".join(FORMATS["conllu"].write(documents)).decode()
    assert ud_faults(written) == ""
    assert all(each in written for each in ("Lang=hi", "Lang=en", "Roleset=_|", "ARG2-ATTR"))


@pytest.mark.parametrize("name", ["conllu", "conllup"])
def test_a_frame_with_no_roleset_reads_back(documents, name, tmp_path):
    (path := tmp_path / "roles").write_text(FORMATS[name].write_one(documents[0]).decode(), "utf-8")
    [read] = read_labelled(path)
    # The dump leaves out confidences, as CoNLL-U does.
    found, written = ([frame.model_dump() for frame in as_offsets(each)] for each in (read, documents[0]))
    assert (read.lang, found) == ("hi-en", written)
    assert [frame.roleset for frame in as_offsets(read)] == [None]


def test_its_own_conllu_can_be_labelled_again(documents, pipeline, ud_faults):
    written = FORMATS["conllu"].write_one(documents[0]).decode()
    [again] = pipeline.label(list(read_records(io.BytesIO(written.encode()))), HINDI)
    rewritten = FORMATS["conllu"].write_one(again).decode()
    assert ud_faults(rewritten) == ""
    assert (rewritten.count("Lang="), as_offsets(again)) == (written.count("Lang="), as_offsets(documents[0]))
