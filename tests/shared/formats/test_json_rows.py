import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_formats import json_rows, source
from rolecast_formats.errors import AmbiguousColumns, UnreadableFile
from rolecast_formats.preview import list_columns
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_records

LAYOUTS = {
    "lines": lambda rows: "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows),
    "array": json.dumps,
    "indented array": lambda rows: "\ufeff" + json.dumps(rows, indent=2, ensure_ascii=False),
    "indented objects": lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows),
}
strings = st.text(st.sampled_from('aé\\"[]{},\n\u2028😀'), max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=6,
)


def read(content, name="corpus.json", **options):
    return list(read_records(io.BytesIO(content.encode()), ReadOptions(**options), name=name))


def outcomes(records):
    return [each.error.detail.partition(":")[0] if each.error else each.text for each in records]


@given(
    st.lists(st.tuples(st.integers(0, 10**25), strings, values), min_size=1, max_size=4),
    st.sampled_from(sorted(LAYOUTS)),
    st.sampled_from(["corpus.json", "corpus.jsonl", ""]),
)
def test_every_layout_gives_back_ids_texts_and_other_fields_untouched(rows, layout, name):
    content = LAYOUTS[layout]([{"id": id_, "text": text, "other": other} for id_, text, other in rows])
    found = [(each.id, each.text, each.meta) for each in read(content, name)]
    assert found == [(str(id_), text, {"other": other}) for id_, text, other in rows]


def test_an_array_on_one_line_may_be_longer_than_any_row(monkeypatch):
    rows = [{"text": 'a\\"' * (n % 5) + "]"} for n in range(200)]
    for module in (source, json_rows):
        monkeypatch.setattr(module, "LONGEST_ROW", 47)
    assert outcomes(read(json.dumps(rows))) == [row["text"] for row in rows]


def test_each_tweet_gives_its_fullest_text_and_its_exact_id():
    tweets = [
        {
            "id": 8.4e17,
            "id_str": "840000000000000001",
            "text": "Bon…",
            "extended_tweet": {"full_text": "Bonjour"},
        },
        {"id": 2, "id_str": "2", "text": "Oui", "user": {"id_str": "9"}, "retweeted_status": {"text": "Non"}},
    ]
    records = read(LAYOUTS["lines"](tweets))
    assert [(each.id, each.text) for each in records] == [("840000000000000001", "Bonjour"), ("2", "Oui")]
    assert records[1].meta["user"] == {"id_str": "9"}


def test_a_nested_field_can_be_named():
    content = '{"post": {"ref": 5, "propos": "Oui"}}'
    with pytest.raises(AmbiguousColumns) as refusal:
        read(content)
    assert (
        refusal.value.columns
        == list_columns(io.BytesIO(content.encode())).names
        == ("post.ref", "post.propos")
    )
    [record] = read(content, text_field="post.propos", id_field="post.ref")
    assert (record.id, record.text) == ("5", "Oui")


def test_an_array_of_strings_is_a_corpus():
    assert outcomes(read('["Oui", "Non, [jamais]"]', "")) == ["Oui", "Non, [jamais]"]


BROKEN = {
    "syntax": '{"text": "a" "b"}',
    "not an object": "12",
    "no text": '{"delete": 1}',
    "null text": '{"text": null}',
    "text of another type": '{"text": ["a"]}',
    "half an emoji": '{"text": "a", "bio": "\\ud83d"}',
    "nesting": '{"text": "a", "b": ' + "[" * 100 + "]" * 100 + "}",
    "endless number": '{"text": "a", "b": ' + "9" * 5000 + "}",
}


@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n", "[{},\n{},\n{}]"])
@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_value_fails_alone_with_its_line_number(kind, layout):
    records = read(layout.format('{"text": "Un"}', BROKEN[kind], '{"text": "Trois"}'))
    assert outcomes(records) == ["Un", "Line 2", "Trois"]
    assert all(each.model_dump_json() for each in records)


def test_a_list_on_the_first_line_does_not_make_the_file_an_array():
    assert outcomes(read('[1, 2]\n{"text": "Deux"}\n')) == ["Line 1", "Deux"]


def test_nesting_past_the_limit_is_named():
    *_, record = read('{"text": "Un"}\n' + '{"a":' * 100_000)
    assert "limit of 64 levels" in record.error.detail
    with pytest.raises(UnreadableFile, match="limit of 64 levels"):
        read("[" * 100_000)


@pytest.mark.parametrize("second", ['{"text": "Deux"', '{"text": "Deux}', '{"text": "De'])
def test_an_array_that_never_closes_is_refused_with_the_line_at_fault(second):
    with pytest.raises(UnreadableFile, match="line 2"):
        read(f'[{{"text": "Un"}},\n{second},\n{{"text": "Trois"}}]')


PAGE = {
    "meta": {"result_count": 2},
    "data": [{"id": "01", "author_id": "9", "text": "Un"}, {"id": "02", "text": "Deux"}],
    "includes": {"users": [{"id": "9", "username": "mairie"}], "tweets": [{"id": "3", "text": "Cité"}]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_pages_of_an_api_give_their_tweets_with_their_authors(layout):
    records = read(LAYOUTS[layout]([PAGE, {"query": "grève", "statuses": [{"id": 4, "text": "Trois"}]}]), "")
    assert [(each.id, each.text, each.meta) for each in records] == [
        ("01", "Un", {"author_id": "9", "author": {"username": "mairie"}}),
        ("02", "Deux", {}),
        ("4", "Trois", {"query": "grève"}),
    ]


def test_a_broken_item_of_a_page_fails_alone():
    content = '{"data": [\n{"text": "Un"},\n{"text": "\\ud83d"},\n12,\n"Quatre"\n]}'
    assert outcomes(read(content)) == ["Un", "Line 1, item 2", "Line 1, item 3", "Quatre"]


def test_a_document_is_not_taken_for_a_page():
    [record] = read('{"text": "Un", "items": [{"text": "Deux"}]}')
    assert (record.text, record.meta) == ("Un", {"items": [{"text": "Deux"}]})
    assert outcomes(read('{"data": {"propos": "Un"}}', text_field="data.propos")) == ["Un"]


def test_the_start_of_a_long_page_can_be_inspected():
    start = json.dumps({"data": [{"text": "Un"}] * 30_000})[:256_000]
    assert list_columns(io.BytesIO(start.encode()), name="page.json").names == ()
