from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from rolecast_gateway.delivery.cursor import Cursor, read_after


@dataclass
class Results:
    """Lists stand for documents, and sequence numbers have gaps, as after a retry."""

    documents: list

    def finished_since(self, after, limit):
        numbered = [(3 * at + 2, at, document) for at, document in enumerate(self.documents)]
        return [each for each in numbered if each[0] > after][:limit]


@given(st.lists(st.integers(0, 5), max_size=8), st.integers(1, 4), st.data())
def test_reading_on_from_any_item_gives_every_item_once_in_order(sizes, limit, data):
    documents = [[(at, index) for index in range(size)] for at, size in enumerate(sizes)]
    cursor, read = Cursor(), []
    while (reading := read_after(Results(documents), cursor, limit, lambda _, items: items)).unsent:
        assert len(reading.unsent) <= limit
        taken = data.draw(st.integers(1, len(reading.unsent) + 1))
        read += [each.item for each in reading.unsent[:taken]]
        cursor = reading.end if taken > len(reading.unsent) else reading.unsent[taken - 1].after

    assert read == [item for document in documents for item in document]
    assert Results(documents).finished_since(reading.end.sequence, 1) == []
