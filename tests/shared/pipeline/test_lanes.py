import pytest

from rolecast_core.document import Record
from rolecast_core.errors import StageUnavailable
from rolecast_pipeline.lanes import bounded_batches, in_halves
from rolecast_service.errors import StageCrashed

RECORDS = [Record(text="a" * size) for size in (9, 1, 5, 3, 7)]


def test_a_batch_ends_at_its_count_or_with_the_item_that_fills_it():
    sized = zip("abcdefg", (1, 1, 1, 4, 9, 20, 1), strict=True)
    assert ["".join(batch) for batch in bounded_batches(sized, 3, 10)] == ["abc", "de", "f", "g"]


def test_halves_come_back_in_the_order_given():
    assert in_halves(list, RECORDS) == RECORDS


@pytest.mark.parametrize("poison", [RECORDS[0], RECORDS[1]], ids=["longer", "shorter"])
def test_the_half_that_crashed_a_stage_is_heard_over_the_one_that_found_it_gone(poison):
    def label(records):
        raise (StageCrashed if poison in records else StageUnavailable)("parser", "why")

    with pytest.raises(StageCrashed):
        in_halves(label, RECORDS)
