from types import SimpleNamespace
from weakref import WeakValueDictionary

import pytest

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Record, Sentence
from rolecast_core.spans import locate, positioned
from rolecast_gateway.follower import following
from rolecast_gateway.review.found import found
from rolecast_gateway.review.index import Index
from rolecast_jobs.job import JobRequest
from support.built import clause, correct, finish, finished_job
from support.processes import wait_until

DOCUMENTS = [
    clause("Marie soutient Paul", confidence=0.9),
    clause(""),
    clause("Il aide Paul", "help.01", 0.5, ("structural",)),
    clause("Je soutiens Paul", confidence=0.2, divergences=("structural",)),
    clause("@marie aide Léa", "help.01", 0.7),
]


def indexed(job):
    index = Index(job)
    while index.advance():
        pass
    return index


def positions(index, offset=0, limit=10, **wanted):
    page, total = index.find(wanted, offset, limit)
    return list(page), total


def counts(index, kind, **wanted):
    return [(tally.value, tally.documents) for tally in index.commonest(kind, 10, wanted)]


def joined(documents):
    text, sentences = "", []
    for document in documents:
        [sentence], start, text = document.sentences, len(text), f"{text}{document.text} "
        words = [
            each.model_copy(update={"start": each.start + start, "end": each.end + start})
            for each in sentence.words
        ]
        frames = [locate(positioned(each), words, text) for each in sentence.frames]
        sentences.append(Sentence(start=start, end=len(text) - 1, words=words, frames=frames))
    return documents[0].model_copy(update={"text": text, "sentences": tuple(sentences)})


def test_results_come_least_confident_first_a_page_at_a_time(store):
    index = indexed(finished_job(store, DOCUMENTS))
    assert positions(index) == ([3, 2, 4, 0, 1], 5)
    assert positions(index, offset=1, limit=2) == ([2, 4], 5)


def test_results_are_found_by_roleset_lemma_divergence_and_failure_alone_or_together(store):
    index = indexed(finished_job(store, DOCUMENTS))
    assert positions(index, roleset="support.01") == ([3, 0], 2)
    assert positions(index, lemma="aide") == ([2, 4], 2)
    assert positions(index, divergence="structural", roleset="help.01") == ([2], 1)
    assert positions(index, failure="empty-text") == positions(index, state="failed") == ([1], 1)
    assert positions(index, roleset="' OR 1=1 --") == ([], 0)


def test_charts_count_entities_and_not_pronouns(store):
    attribution = Attribution(author_field="who", aliases={"Marie": ("@marie",)})
    index = indexed(finished_job(store, DOCUMENTS, {"who": "Zoé"}, attribution=attribution))
    assert counts(index, "ARG0") == [("Marie", 2), ("Zoé", 1)]
    assert counts(index, "divergence") == [("structural", 2)]


def test_spellings_that_differ_in_case_are_counted_and_found_as_one(store):
    index = indexed(finished_job(store, [clause(f"{who} soutient Paul") for who in ("Éole", "éole", "ÉOLE")]))
    assert counts(index, "ARG0") == [("Éole", 3)]
    assert positions(index, ARG0="éOLE", lemma="Soutient", roleset="Support.01")[1] == 3


@pytest.mark.parametrize("wanted", [{}, {"roleset": "help.01"}, {"divergence": "structural", "ARG1": "paul"}])
def test_each_tally_is_what_filtering_by_it_finds(store, wanted):
    twice = DOCUMENTS[2].model_copy(update={"text": "Bis", "sentences": DOCUMENTS[2].sentences * 2})
    index = indexed(finished_job(store, [*DOCUMENTS, twice]))
    for kind in ("roleset", "lemma", "divergence", "ARG1"):
        tallies = counts(index, kind, **wanted)
        assert tallies
        assert tallies == [(value, positions(index, **wanted | {kind: value})[1]) for value, _ in tallies]


def test_a_correction_is_indexed_for_every_copy(store):
    job = finished_job(store, [*DOCUMENTS, DOCUMENTS[0]])
    indexed(job)
    correct(job, 0, "back.01")
    assert positions(indexed(job), state="corrected", roleset="back.01") == ([0, 5], 2)


def test_the_copies_of_a_corrected_text_are_not_all_held_at_once(store, monkeypatch):
    job = finished_job(store, [DOCUMENTS[0]] * 30)
    indexed(job)
    correct(job, 0, "back.01")
    read, alive, most = job.result, WeakValueDictionary(), []

    def watched(position):
        alive[position] = answer = read(position)
        most.append(len(alive))
        return answer

    monkeypatch.setattr(job, "result", watched)
    assert positions(indexed(job), roleset="back.01")[1] == 30
    assert max(most) < 5


def test_a_retried_document_leaves_the_failures(store):
    failure = clause("").model_copy(update={"text": "Léa soutient Paul"})
    job = finished_job(store, [DOCUMENTS[0], failure])
    assert counts(indexed(job), "failure") == [("empty-text", 1)]
    job.retry()
    index = indexed(finish(job, [clause(failure.text)]))
    assert counts(index, "failure") == []
    assert counts(index, "roleset") == [("support.01", 2)]


def test_the_follower_indexes_results_as_they_come(store, monkeypatch):
    monkeypatch.setattr("rolecast_gateway.follower._IDLE_SECONDS", 0.01)
    # It takes only spare time, which the test's own work would use up.
    monkeypatch.setattr("rolecast_gateway.follower.time", SimpleNamespace(process_time=lambda: 0))
    documents = [clause(f"Marie soutient projet{at}") for at in range(300)]
    job = store.create((Record(text=each.text) for each in documents), JobRequest())
    with following(store):
        finish(job, documents)
        wait_until(lambda: positions(Index(job))[1] == 300, "the index")


@pytest.mark.parametrize(
    "wanted",
    [
        {"roleset": "support.01"},
        {"actor": "léa"},
        {"target": "Zoé"},
        {"ARG0": "Léa"},
        {"actor": "Marie", "target": "Paul Durand"},
    ],
)
def test_a_long_document_is_listed_by_the_sentences_that_were_searched_for(wanted):
    doubtful = [clause("Marie aide Anne", "help.01", 0.1)] * 9
    parts = [*doubtful, clause("Léa soutient Zoé"), clause("Marie soutient Paul")]
    listed = found(0, 0.9, joined(parts), wanted, Attribution(aliases={"Paul Durand": ("Paul",)}))
    assert "support.01" in [each.frames[0].evoker.roleset for each in listed.sentences]
    assert len(listed.sentences) + listed.omitted == 11 > len(listed.sentences)
