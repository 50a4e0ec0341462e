import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.stages import TranslationRequest
from rolecast_service.batching import BATCH_WORDS, BatchingStage
from support.processes import PATIENCE


class Shouting:
    """Keeps its batches, and holds the first until it is released."""

    def __init__(self):
        self.models = {}
        self.batches = []
        self.entered, self.released = threading.Event(), threading.Event()

    def __call__(self, batch):
        self.batches.append([item.text for item in batch])
        self.entered.set()
        self.released.wait(PATIENCE)
        if "poison" in self.batches[-1]:
            raise ValueError("poison")
        return [item.text.upper() for item in batch]


def texts(*each):
    return [TranslationRequest(text=text) for text in each]


def held(first):
    """A queue whose stage is in the middle of a first call."""
    stage = Shouting()
    queue = BatchingStage(stage)
    future = queue.submit(first, in_background=False)
    stage.entered.wait(PATIENCE)
    return stage, queue, future


LARGE = texts(*["long " * 50] * 100)


@given(st.lists(st.tuples(st.lists(st.integers(0, 3000), max_size=12), st.booleans()), max_size=8))
def test_every_call_gets_its_own_answers_in_order(calls):
    stage, queue, _ = held(texts("first"))
    sent = [
        [f"{call}.{at}" + "a" * size for at, size in enumerate(sizes)]
        for call, (sizes, _) in enumerate(calls)
    ]
    futures = [queue.submit(texts(*each), lane) for each, (_, lane) in zip(sent, calls, strict=True)]
    stage.released.set()
    assert [future.result(PATIENCE) for future in futures] == [
        [text.upper() for text in each] for each in sent
    ]


def test_calls_that_wait_together_share_a_batch():
    stage, queue, _ = held(texts("first"))
    futures = [queue.submit(texts(text), False) for text in "abc"]
    stage.released.set()
    futures[-1].result(PATIENCE)
    assert stage.batches[1] == ["a", "b", "c"]


def test_a_bad_item_fails_only_its_own_call_and_the_queue_goes_on():
    stage, queue, _ = held(texts("first"))
    before, bad, after = (queue.submit(texts(text), False) for text in ("a", "poison", "b"))
    stage.released.set()
    assert (before.result(PATIENCE), after.result(PATIENCE)) == (["A"], ["B"])
    with pytest.raises(ValueError, match="poison"):
        bad.result(PATIENCE)
    assert queue(texts("c")) == ["C"]


def test_a_small_call_waits_only_for_the_batch_in_hand():
    stage, queue, large = held(LARGE)
    for in_background in (True, False, True):
        queue.submit(LARGE, in_background)
    queue.submit(texts("small"), False)
    stage.released.set()
    large.result(PATIENCE)
    assert sum(len(text.split()) for text in stage.batches[0]) < 1.2 * BATCH_WORDS
    assert stage.batches[1] == ["small"]


def test_many_small_calls_do_not_starve_a_job():
    stage, queue, _ = held(texts("first"))
    small = [queue.submit(texts("short " * 80), False) for _ in range(100)]
    queue.submit(texts("job"), True)
    stage.released.set()
    small[-1].result(PATIENCE)
    assert ["job"] in stage.batches[:4]


def test_a_stage_that_drops_an_answer_fails_instead_of_shifting_the_rest():
    with pytest.raises(ValueError, match="shorter"):
        BatchingStage(lambda batch: batch[1:])(texts("a", "b"))
