import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pypdfium2
import pytest

from rolecast_core.errors import TooLarge
from rolecast_formats.errors import AmbiguousLines, NoText, UnreadableFile
from rolecast_formats.preview import list_columns
from rolecast_formats.prose import is_wrapped, unwrapped
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_paths, read_records
from support.exports import EXPECTED, EXPORTS, assert_as_expected

FILES = [name for name in EXPECTED if (EXPORTS / name).is_file()]


def read(content, name="", max_bytes=None, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_records(io.BytesIO(data), ReadOptions(**options), name=name, max_bytes=max_bytes))


def sample(name):
    return (EXPORTS / name).read_bytes()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("name", EXPECTED)
def test_every_export_is_read_with_no_option(name):
    assert_as_expected(name, read_records(EXPORTS / name))


@pytest.mark.parametrize("name", FILES)
def test_an_export_is_known_by_its_content_even_in_a_zip(name):
    assert_as_expected(name, read(sample(name)))
    assert_as_expected(name, read(zipped({name: sample(name)})))
    columns = list_columns(EXPORTS / name)
    assert bool(columns.text_field) == bool(columns.names)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", ["tweets.js", "posts.parquet", "entretien.docx"])
def test_any_file_may_be_compressed(name, compress):
    assert_as_expected(name, read(compress(sample(name))))


@pytest.mark.parametrize(
    "name",
    ["reddit_comments.zst", "posts.parquet", "rapport.pdf", "entretien.docx", "tweets.js", "outbox.json"],
)
def test_a_file_that_was_cut_is_refused(name):
    with pytest.raises(UnreadableFile):
        read(sample(name)[: len(sample(name)) // 2], name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "twarc2-pages.jsonl",
            "twarc2-flat.jsonl",
            "twarc-csv.csv",
            "twitter-v1.jsonl",
            "zeeschuimer.ndjson",
        ),
        *(
            "4cat.csv",
            "minet-twitter.csv",
            "bluesky-feed.json",
            "minet-bluesky.csv",
            "mastodon-statuses.json",
        ),
    ],
)
def test_a_repost_names_its_first_author_once(name):
    repost = read(sample(name))[1]
    assert repost.text.startswith("RT @velo")
    assert repost.text.count("RT @") == 1


def test_the_raw_text_stays_in_meta_and_a_named_field_wins():
    assert "&amp;" in read(sample("4cat.csv"))[0].meta["body"]
    assert (
        read(sample("4cat.csv"), text_field="quote_body")[2].text == "Les lycéens réclament un bus le soir."
    )
    assert read(sample("twitter-v1.jsonl"), text_field="text")[1].text.endswith("…")
    assert read('text\n"R&amp;D <b>"', "a.csv")[0].text == "R&amp;D <b>"


def test_a_platform_is_known_whatever_the_case_of_its_header():
    header, rows = sample("youtube-comments.csv").split(b"\n", 1)
    assert_as_expected("youtube-comments.csv", read(header.upper() + b"\n" + rows))


def test_markdown_is_taken_off_and_a_quotation_is_marked():
    body = "&gt; Il **ment**.\n\nNon, [voyez](https://a.example) &amp; lisez."
    [record] = read(json.dumps({"body": body, "created_utc": "1710148445", "author": "[deleted]"}))
    assert (record.text, record.author) == ("« Il ment. »\n\nNon, voyez & lisez.", None)


def test_an_outbox_may_be_longer_than_any_row():
    outbox = json.loads(sample("outbox.json"))
    outbox["orderedItems"] *= 1200
    assert len(read(json.dumps(outbox))) == 3600


def test_the_summary_names_the_shape_the_fields_and_what_was_empty():
    list(corpus := read_records(EXPORTS / "reddit_comments.zst"))
    assert corpus.summary == [
        "Read 3 records as Reddit comments, with text from body, id from id, author from author, "
        "date from created_utc. 1 had no text."
    ]


def test_several_files_make_one_corpus_whose_ids_name_their_files(tmp_path):
    files = {
        "a/x.csv": b"id,text\n1,Un",
        "b/x.csv": b"id,text\n1,Deux",
        "b/c.txt": b"Trois\nQuatre",
        "z.png": b"\x89PNG",
    }
    for name, content in (files | {".DS_Store": b"\0"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.add(tmp_path, ".")
    for records in (list(read_records(tmp_path)), read(zipped(files)), read(tar.getvalue())):
        found = [(each.id, each.text) for each in records]
        assert found == [
            ("a/x.csv:1", "Un"),
            ("b/c.txt", "Trois\nQuatre"),
            ("b/x.csv:1", "Deux"),
            ("z.png", ""),
        ]
        assert "an image" in records[-1].error.detail
    named = read_paths([tmp_path / "a/x.csv", tmp_path / "b/x.csv"], ReadOptions(), None)
    assert len({each.id for each in named}) == 2


def test_a_fault_in_one_of_several_files_names_it():
    with pytest.raises(UnreadableFile, match=r"^b\.csv: No column"):
        read(zipped({"a.csv": "text\nUn", "b.csv": "x,y\n1,2"}))


def test_an_accounts_archive_gives_its_posts_under_its_name():
    account = 'window.YTD.account.part0 = [{"account": {"username" : "lina"}}]'
    files = {
        "data/tweets.js": sample("tweets.js"),
        "data/account.js": account,
        "Your archive.html": "<html>Hi",
    }
    assert [each.author for each in read(zipped(files))] == ["lina"] * 3


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_limit_counts_all_that_an_archive_unpacks_to(pack):
    archive = zipped({f"{n}.txt": pack(b"Oui. " * 2000) for n in range(10)})
    assert len(read(archive, max_bytes=101_000)) == 10
    with pytest.raises(TooLarge):
        read(archive, max_bytes=99_000)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"\xd0\xcf\x11\xe0", "old or a locked Word"),
        (rb"{\rtf1 Oui}", "RTF"),
        (b"<?xml version='1.0'?><a>Oui</a>", "XML"),
        (bytes(100), "binary"),
        (zipped({"META-INF/manifest.xml": ""}), "OpenDocument"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.txt": "Oui"})})}), "archive inside an archive"),
    ],
    ids=range(7),
)
def test_a_file_that_we_cannot_read_is_refused_by_what_it_is(content, kind):
    with pytest.raises(NoText, match=kind):
        read(content, "corpus.txt")


def test_a_scanned_pdf_is_refused():
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(100, 100)
    scan.save(file := io.BytesIO())
    with pytest.raises(NoText, match="a scanned PDF with no text"):
        read(file.getvalue())


def test_a_pdf_loses_its_page_numbers_and_keeps_its_title_apart():
    [record] = read(sample("rapport.pdf"))
    assert record.text.startswith("Rapport sur Valbrune\n\nLe conseil")
    assert not any(map(str.isdigit, record.text))


def test_a_word_cut_by_a_line_is_mended_and_a_compound_keeps_its_hyphen():
    assert (
        unwrapped(["Le conseil muni-", "cipal écoute son porte-", "parole."])
        == "Le conseil municipal écoute son porte-parole."
    )


def test_hard_wrapped_text_names_the_options_that_read_it():
    with pytest.raises(AmbiguousLines, match=r"hard-wrapped.*--input-format paragraphs"):
        read(content := sample("hard-wrapped.txt"))
    counts = {name: len(read(content, input_format=name)) for name in ("whole", "paragraphs", "text")}
    assert counts == {"whole": 1, "paragraphs": 3, "text": 6}
    assert "ce matin pour protester" in read(content, input_format="whole")[0].text
    assert not is_wrapped(["le maire refuse encore de répondre aux habitants"] * 50)


def test_a_long_file_is_cut_into_parts_between_paragraphs():
    paragraph = "Le maire a parlé. " * 100 + "Fin."
    records = read("\n\n".join([paragraph] * 100), "a.txt", input_format="whole")
    assert [each.id for each in records] == ["part-1", "part-2"]
    assert [each for record in records for each in record.text.split("\n\n")] == [paragraph] * 100


def test_subtitles_leave_out_cue_names_and_repeated_lines():
    cues = (
        "WEBVTT\n\nun\n00:01.000 --> 00:02.000\n \nIl<00:01.500><c> dort</c>\n\nNOTE x\n\n"
        "00:02.000 --> 00:03.000\nIl dort\nbien."
    )
    assert [each.text for each in read(cues)] == ["Il dort bien."]


def test_a_web_page_is_one_text_without_its_menus():
    page = "<html><nav>Menu</nav><p>Il <b>d</b>ort.</p><script>x()</script><p>Elle lit.</p></html>"
    assert [each.text for each in read(page)] == ["Il dort.\n\nElle lit."]
