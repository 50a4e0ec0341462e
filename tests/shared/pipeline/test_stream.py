import multiprocessing
import threading
from itertools import count, islice

import pytest

from rolecast.assembly import build_stages
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput, StageUnavailable
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS, Pipeline

RECORDS = [Record(id=str(at), text="Il dort" + "." * (at % 3)) for at in range(4 * BATCH_DOCUMENTS + 3)]


@pytest.fixture(params=[(1, 1), (2, 1), (2, 2)], ids=["one lane", "threads", "processes"])
def stream(request, model_settings):
    pipeline = Pipeline(build_stages(model_settings), 1000, *request.param)
    return lambda records: pipeline.stream(records, Options(method="fast"))


def test_documents_come_in_order(stream):
    assert [document.id for document in stream(RECORDS)] == [record.id for record in RECORDS]


def test_an_endless_input_is_read_only_a_little_ahead(stream):
    read = count()

    list(islice(stream(RECORDS[0] for _ in read), 2 * BATCH_DOCUMENTS))

    assert next(read) <= 6 * BATCH_DOCUMENTS


def test_the_batches_before_a_broken_input_are_not_lost(stream):
    def records():
        yield from RECORDS
        raise BadInput("The file breaks off.")

    documents = []
    with pytest.raises(BadInput):
        documents.extend(stream(records()))

    assert len(documents) == 4 * BATCH_DOCUMENTS


def test_a_corpus_gets_what_each_text_gets_alone_and_its_own_meta(stream):
    texts = ["Marie dit que Paul ne viendra pas.", "", "Il dort.", "Le maire \ud800 part."] * BATCH_DOCUMENTS
    records = [Record(text=text, author="ana", meta={"lock": threading.Lock()}) for text in texts]

    assert list(stream(records))[-4:] == [next(stream([record])) for record in records[-4:]]


def test_a_process_that_is_killed_stops_the_corpus_with_its_cause(model_settings):
    pipeline = Pipeline(build_stages(model_settings), 1000, lanes=2, processes=2)
    others = set(multiprocessing.active_children())
    documents = pipeline.stream((RECORDS[0] for _ in count()), Options(method="fast"))
    list(islice(documents, 2 * BATCH_DOCUMENTS))

    (set(multiprocessing.active_children()) - others).pop().kill()

    with pytest.raises(StageUnavailable, match="ROLECAST_THREADS"):
        list(documents)
