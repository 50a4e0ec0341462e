from itertools import count, islice

import pytest

from rolecast.assembly import build_stages
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS, Pipeline

RECORDS = [Record(id=str(at), text="Il dort" + "." * (at % 3)) for at in range(4 * BATCH_DOCUMENTS + 3)]


@pytest.fixture(params=[1, 2])
def stream(request, model_settings):
    pipeline = Pipeline(build_stages(model_settings), 1000, lanes=request.param)
    return lambda records: pipeline.stream(records, Options(method="direct"))


def test_documents_come_in_order(stream):
    assert [document.id for document in stream(RECORDS)] == [record.id for record in RECORDS]


def test_an_endless_input_is_read_only_a_little_ahead(stream):
    read = count()

    list(islice(stream(RECORDS[0] for _ in read), 2 * BATCH_DOCUMENTS))

    assert next(read) <= 4 * BATCH_DOCUMENTS


def test_the_batches_before_a_broken_input_are_not_lost(stream):
    def records():
        yield from RECORDS
        raise BadInput("The file breaks off.")

    documents = []
    with pytest.raises(BadInput):
        documents.extend(stream(records()))

    assert len(documents) == 4 * BATCH_DOCUMENTS
