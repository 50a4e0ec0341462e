import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_formats import rows
from rolecast_formats.dates import iso_date
from rolecast_formats.errors import AmbiguousDates
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_records

WRITTEN = {
    "2024-03-11T09:14:05+00:00": [
        *("Mon Mar 11 09:14:05 +0000 2024", "2024-03-11T09:14:05.000Z", "Mon, 11 Mar 2024 09:14:05 GMT"),
        *(1710148445, "1710148445.0", "1710148445000", "2024-03-11 09:14:05 UTC"),
        "lundi 11 mars 2024 - 09:14:05 -0000 312 mots",
    ],
    "2024-03-11T21:14:00": ["11/03/2024 21:14", "11 mars 2024 à 21h14", "March 11, 2024 9:14 PM"],
    "2024-03-11": [
        "Région, lundi 11 mars 2024, p. 4",
        "11.03.24",
        "2024/3/11",
        "45362",
        "20240311",
        "11-mars-24",
    ],
    "2024-08-01": ["1er août 2024 312 mots", "1 AOUT 2024"],
    "2023-12-02": ["2 déc. 2023"],
    "2024-02": ["février 2024", "2024-02"],
    None: ["hier", "31/02/2024", "12", "", None, True],
}


@pytest.mark.parametrize(("written", "iso"), [(each, iso) for iso in WRITTEN for each in WRITTEN[iso]])
def test_a_date_is_read_as_it_was_meant(written, iso):
    assert iso_date(written) == iso


def corpus(dates, **options):
    content = "text,date\n" + "".join(f"Oui,{date}\n" for date in dates)
    return read_records(io.BytesIO(content.encode()), ReadOptions(**options), name="a.csv")


@given(
    st.lists(st.dates(), max_size=5),
    st.sampled_from(["{0.day}/{0.month}/{0.year:04}", "{0.month}/{0.day}/{0.year:04}"]),
)
def test_one_telling_date_settles_the_order_of_the_whole_column(dates, layout):
    dates = [*(each for each in dates if each.year > 999), datetime(2024, 3, 25).date()]
    assert [each.date for each in corpus(map(layout.format, dates))] == [each.isoformat() for each in dates]


def test_an_order_that_nothing_settles_is_day_first_and_said_so():
    records = corpus(["03/04/2024"])
    assert [each.date for each in records] == ["2024-04-03"]
    assert "--date-order month-first" in records.summary[-1]
    assert next(corpus(["03/04/2024"], date_order="month-first")).date == "2024-03-04"


def test_a_date_in_the_other_order_is_never_read(monkeypatch):
    records = corpus(["25/03/2024", "03/26/2024"])
    assert [each.date for each in records] == ["2024-03-25", None]
    assert "1 had a date that could not be read" in records.summary[0]
    monkeypatch.setattr(rows, "LONGEST_ROW", 500)
    with pytest.raises(AmbiguousDates, match=r"Line 22 .*--date-order"):
        list(corpus(["03/04/2024"] * 20 + ["03/25/2024"]))
