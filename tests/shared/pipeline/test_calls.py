import errno

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.document import Options, Record
from rolecast_core.errors import StageUnavailable
from rolecast_core.settings import Settings
from rolecast_pipeline.pipeline import cited


def label(text, error):
    def stage(batch):
        raise error

    return build_pipeline(Settings(), lambda *_: stage).label([Record(text=text)], Options())[0]


@pytest.mark.parametrize(
    "error",
    [OSError(errno.ENOSPC, "No space left"), MemoryError(), RuntimeError("CUDA out of memory. Tried to")],
)
def test_a_fault_of_the_machine_is_not_the_documents(error):
    with pytest.raises(StageUnavailable, match="parser stage is unavailable: its machine"):
        label("Il part.", error)


def test_a_long_text_that_uses_up_the_memory_fails_alone():
    assert "MemoryError" in label("Il part. " * 5000, MemoryError()).error.detail


def test_stages_that_run_different_models_are_both_cited():
    models = [{"labeller": "old", "encoder": "x"}, {"labeller": "new", "encoder": "x"}]
    assert cited(models) == {"labeller": "old + new", "encoder": "x"}
