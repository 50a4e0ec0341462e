"""Scores on the references, with the default settings and with plain float32."""

from rolecast.assembly import build_pipeline
from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast.evaluation.roles import score_document
from rolecast_core.document import Method, Options, Record
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from speed.measurements import Scores
from speed.texts import GENRES, Data

_METHODS: tuple[Method, ...] = ("projection", "direct")


def default(data: Data) -> Scores:
    return _scores(data, Settings())


def float32(data: Data) -> Scores:
    return _scores(data, Settings(precision="float32"))


def _scores(data: Data, settings: Settings) -> Scores:
    references = {
        genre: read_offset_documents(data.file(f"french-reference/{genre}.jsonl")) for genre in GENRES
    }
    pipeline = build_pipeline(settings)

    def counts(reference: list[OffsetDocument], method: Method) -> list[tuple[int, int, int]]:
        records = (Record(id=each.id, text=each.text) for each in reference)
        scored = map(score_document, reference, pipeline.stream(records, Options(method=method)))
        return [(each.right, each.predicted, each.reference) for each in scored]

    return {
        method: {genre: counts(reference, method) for genre, reference in references.items()}
        for method in _METHODS
    }
