import gzip
import io

import pytest

from rolecast_formats.errors import AmbiguousColumns
from rolecast_formats.preview import list_columns
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_records

PAIRS = [
    ('"Jamais, a répondu le ministre.', '"Never, the minister answered.'),
    ('Nous ne partirons pas", a-t-il ajouté.', 'We will not leave," he added.'),
    ('"Les électeurs font confiance au maire."', '"The voters trust the mayor."'),
]
CLEAN = "".join(f"{french}\t{english}\n" for french, english in PAIRS)


def read(content, name="pairs.tsv", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return list(read_records(io.BytesIO(data), ReadOptions(**options), name=name))


@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.txt", ""])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        gzip.compress(CLEAN.encode()),
        "\ufeff" + CLEAN.replace("\n", "\t\t\r\n\r\n"),
        "".join("\t".join('"' + cell.replace('"', '""') + '"' for cell in pair) + "\n" for pair in PAIRS),
        "FR\tEN\n" + CLEAN,
        "source\ttarget\n" + CLEAN,
        "".join(f"{english}\t{french}\n" for french, english in PAIRS),
        "Mon corpus\t\n\nfr\ten\n" + CLEAN,
        "".join(f"fr\ten\n{line}" for line in CLEAN.splitlines(keepends=True)),
    ],
    ids=[
        "clean",
        "gzip",
        "spreadsheet",
        "escaped",
        "codes",
        "neutral-header",
        "english-first",
        "title",
        "repeated-header",
    ],
)
def test_pairs_are_told_by_their_languages_and_keep_their_quotes(content, name):
    records = read(content, name)
    assert [(each.text, each.english) for each in records] == PAIRS
    assert [each.id for each in records] == ["1", "2", "3"]


def test_quotes_around_every_cell_are_not_text():
    records = read('"fr"\t"en"\n"Il dort."\t"He sleeps."\n"Elle dit ""non""."\t""\n')
    assert [(each.text, each.english) for each in records] == [
        ("Il dort.", "He sleeps."),
        ('Elle dit "non".', None),
    ]


def test_sentences_far_above_a_header_are_not_taken_for_its_title():
    assert len(read("Il dort.\t\n" * 20 + "fr\ten\n" + CLEAN, input_format="parallel")) >= 23


def test_a_line_that_is_no_pair_fails_alone_and_a_missing_translation_is_left_to_the_translator():
    first, second, third, fourth = read(
        "Il dort.\nUn\tdeux\ttrois\n\tAlone\nElle lit.\t\n", input_format="parallel"
    )
    assert [each.error.detail[:7] for each in (first, second, third)] == ["Line 1:", "Line 2:", "Line 3:"]
    assert (fourth.text, fourth.english, fourth.error) == ("Elle lit.", None, None)


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{french}\t{french}\n" for french, _ in PAIRS),
        "titre\tcomment\n" + CLEAN,
    ],
    ids=["one-language", "unknown-header"],
)
def test_another_table_is_not_guessed_at_and_the_message_names_the_option(content):
    with pytest.raises(AmbiguousColumns, match="--input-format parallel"):
        read(content)


def test_the_page_is_told_that_pairs_have_no_column_to_choose():
    columns = list_columns(io.BytesIO(CLEAN.encode()), name="pairs.tsv")
    assert (columns.input_format, columns.names) == ("parallel", ())
