from dataclasses import dataclass
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from rolecast_gateway.delivery.ledger import Cursor, DeliveryProgress, read_after


@dataclass
class Results:
    """Lists stand for documents, and sequence numbers have gaps, as after a retry."""

    documents: list
    folder = Path(__file__).parent  # It holds no corrections.

    def finished_since(self, after, limit):
        numbered = [(3 * at + 2, at, document) for at, document in enumerate(self.documents)]
        return [each for each in numbered if each[0] > after][:limit]


@given(st.lists(st.integers(0, 5), max_size=8), st.integers(1, 4), st.data())
def test_reading_on_from_any_item_gives_every_item_once_in_order(sizes, limit, data):
    documents = [[(at, index) for index in range(size)] for at, size in enumerate(sizes)]
    cursor, read = Cursor(), []
    while True:
        unsent, end = read_after(
            Results(documents), DeliveryProgress(cursor=cursor), limit, lambda _, items: items
        )
        if not unsent:
            break
        assert len(unsent) <= limit
        taken = data.draw(st.integers(1, len(unsent) + 1))
        read += [item for item, _ in unsent[:taken]]
        cursor = end if taken > len(unsent) else unsent[taken - 1][1]

    assert read == [item for document in documents for item in document]
    assert Results(documents).finished_since(end.sequence, 1) == []
