import csv
import io
import json
from pathlib import Path
from typing import get_args

import conllu
import pytest
import udapi
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.training.converters import conllu_to_docs

from rolecast_core.document import Document, Options, Record
from rolecast_formats.errors import UnknownFormat
from rolecast_formats.labelled import read_labelled
from rolecast_formats.reading import read_records
from rolecast_formats.registry import FORMATS, FormatName, format_for
from support.analysed import analysed
from support.built import clause

DIRECT = Options(method="direct")
AWKWARD = Path(__file__).parents[2] / "cases" / "awkward.jsonl"
META = {"lieu": "Paris\n\u0303| e\u0301 \ufffd", "n": [1, None]}


def written(name, documents):
    return b"".join(FORMATS[name].write(documents)).decode()


def roles(sentence):
    return [
        (
            frame.predicate.word,
            frame.roleset,
            frame.light_verb and frame.light_verb.word,
            [(each.role, each.words, each.head.word) for each in frame.arguments],
        )
        for frame in sentence.frames
    ]


@pytest.fixture(scope="module")
def simple(pipeline):
    record = Record(text="Nous soutenons votre projet.", english="We support your project.")
    return pipeline.label([record], Options())[0]


@pytest.fixture(scope="module")
def corpus(pipeline):
    records = [
        Record(id="a/b c", text="Il va au marché.\nElle veut lire un livre.", meta=META),
        Record(id="a/b c", text="   "),
        Record(id="x\ny", text="Bravo !"),
        Record(id="", text="Nous voulons une République bienveil… https://t.co/abc"),
    ]
    return pipeline.label(records, DIRECT)


def test_conllu_has_the_roles_in_misc(simple):
    [sentence] = conllu.parse(written("conllu", [simple]))
    assert sentence.metadata["text_en"] == "We support your project."
    assert [token["misc"] for token in sentence] == [
        {"Role": "2:ARG0"},
        {"Roleset": "support.01", "ArgSpans": "ARG0:1-1,ARG1:3-4"},
        None,
        {"SpaceAfter": "No", "Role": "2:ARG1"},
        None,
    ]


def test_a_head_has_an_entry_for_each_of_its_predicates():
    document = analysed(
        "Elle/PRON/2/nsubj veut/VERB/0/root lire/VERB/2/xcomp",
        {"veut": ("want.01", {"ARG0": "Elle"}), "lire": ("read.01", {"ARG0": "Elle"})},
    )

    [sentence] = conllu.parse(written("conllu", [document]))

    assert sentence[0]["misc"]["Role"] == "2:ARG0,3:ARG0"


@pytest.mark.parametrize("order", [1, -1])
def test_two_frames_on_one_word_leave_the_fuller_in_conllu(order):
    document = clause("Elle vend tout", "sell.01")
    [sentence] = document.sentences
    bare = sentence.frames[0].model_copy(update={"roleset": "be.03", "arguments": ()})
    sentence = sentence.model_copy(update={"frames": (bare, *sentence.frames)[::order]})
    [parsed] = conllu.parse(written("conllu", [document.model_copy(update={"sentences": (sentence,)})]))
    assert parsed[1]["misc"]["Roleset"] == "sell.01"


def test_conllu_loses_no_id_meta_flag_model_or_error(corpus):
    firsts = [
        each.metadata for each in conllu.parse(written("conllu", corpus)) if "newdoc id" in each.metadata
    ]
    assert [each["newdoc id"] for each in firsts] == ["a/b c", "a/b c", '"x\\ny"', '""']
    assert json.loads(firsts[0]["meta"]) == META
    assert json.loads(firsts[0]["document_text"]) == corpus[0].text
    assert json.loads(firsts[0]["rolecast"]) == {"lang": "fr", "method": "direct", "models": corpus[0].models}
    assert json.loads(firsts[1]["error"])["code"] == "empty-text"
    assert firsts[3]["flags"] == "truncated"


def test_odd_ids_and_failed_documents_pass_the_validator(corpus, ud_faults):
    assert ud_faults(written("conllu", corpus + corpus)) == ""
    assert "non-unique-sent-id" in ud_faults(written("conllu", corpus) * 2)


@pytest.mark.parametrize("name", [AWKWARD.name, "real-text.jsonl", "more-real-text.jsonl"])
def test_awkward_texts_pass_the_validator(pipeline, ud_faults, name):
    records = [record for record in read_records(AWKWARD.with_name(name)) if len(record.text) < 300]
    assert ud_faults(written("conllu", pipeline.label(records, DIRECT))) == ""


def test_udapi_and_spacy_load_our_conllu(corpus):
    text = written("conllu", corpus)
    forms = [[word.form for word in each.words] for document in corpus for each in document.sentences]
    loaded = udapi.Document()
    loaded.from_conllu_string(text)
    assert [[node.form for node in tree.descendants] for tree in loaded.trees if tree.descendants] == forms
    assert [token.form for token in next(loaded.trees).multiword_tokens] == ["au"]
    docs = conllu_to_docs(text, n_sents=1, no_print=True)
    assert [[token.text for token in doc] for doc in docs if doc.text.strip() != "_"] == forms


pieces = st.sampled_from(
    [
        *(
            "Il mange",
            "du",
            "aux",
            "AU",
            "l'",
            "e\u0301te\u0301",
            "1\u202f000",
            "#a",
            "@b",
            "http://a.fr/|",
            "👩‍👧",
        ),
        *" \t\n\r\0\x1c\x85\xa0\u2028\u200b\ufeff\ufe0f\u0301\u0338\u1100\u1161\u212b\ufffd.|=_#",
    ]
)


@settings(max_examples=12)
@given(
    st.lists(
        st.lists(pieces | st.characters(codec="utf-8"), max_size=14).map("".join), min_size=4, max_size=6
    )
)
@example(["e\u200b\u0301", "=\u0338", "\u1100\u200b\u1161", "_", "du\0pain", "\u200b", "a\ufffdb"])
def test_any_text_keeps_its_offsets_and_its_conllu_is_valid_and_reads_back(
    pipeline, ud_faults, tmp_path_factory, texts
):
    documents = pipeline.label([Record(id=text, text=text, meta={text: text}) for text in texts], DIRECT)
    for text, document in zip(texts, documents, strict=True):
        assert document.text == text
        assert document.sentences or document.error.code == "empty-text"
        for sentence in document.sentences:
            for word in sentence.words:
                is_contracted = sum(other.start == word.start for other in sentence.words) > 1
                assert is_contracted or text[word.start : word.end] == word.form
            for frame in sentence.frames:
                assert all(
                    text[span.start : span.end] == span.text for span in (frame.predicate, *frame.arguments)
                )

    assert ud_faults(written("conllu", documents)) == ""
    assert len(conllu.parse(written("conllu", documents))) == sum(
        len(each.sentences) or 1 for each in documents
    )
    for name in ("conllu", "conllup"):
        path = tmp_path_factory.mktemp("written") / name
        path.write_bytes(written(name, documents).encode())
        back = [
            (each.meta["newdoc id"], roles(one)) for each in read_labelled(path) for one in each.sentences
        ]
        assert back == [(each.id, roles(one)) for each in documents for one in each.sentences]


def test_conllu11_has_a_block_of_bio_labels_for_each_predicate(simple, corpus):
    blocks = [block.split("\n") for block in written("conllu11", [simple, *corpus]).strip().split("\n\n")]
    tags = [[line.split("\t")[10] for line in block if not line.startswith("#")] for block in blocks]
    assert tags[0] == ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"]
    assert tags[1][2] == "_", "a contraction's own row has no label"
    assert [tags[2].index("B-V"), tags[3].index("B-V")] == [1, 2]
    assert tags[5] == ["O", "O"], "a sentence with no predicate is kept"
    ids = [line for block in blocks for line in block if line.startswith("# sent_id")]
    assert len(set(ids)) == len(blocks)


def test_conllup_has_the_columns_and_spelling_of_universal_propositions(simple):
    first, _ = conllu.parse(written("conllup", [simple, simple]))
    assert [first[1][column] for column in ("up:pred", "up:argheads", "up:argspans")] == [
        "support.01",
        "A0:1|A1:4",
        "A0:1-1|A1:3-4",
    ]


def test_json_is_an_array_of_the_documents_that_jsonl_has_on_its_lines(corpus):
    documents = [each.model_copy(update={"meta": {"a": "\u2028\x85"}}) for each in corpus]
    lines = [json.loads(line) for line in written("jsonl", documents).splitlines()]
    assert json.loads(written("json", documents)) == lines
    assert [Document.model_validate(line) for line in lines] == documents
    assert ["error" in line for line in lines] == [False, True, False, False]


def test_one_text_in_json_is_an_object_without_the_working_fields(simple):
    document = json.loads(FORMATS["json"].write_one(simple).decode())
    assert list(document) == [
        *("id", "text", "lang", "method", "checked", "min_confidence"),
        *("models", "author", "date", "meta", "flags", "mentions", "sentences"),
    ]
    assert list(document["sentences"][0]) == ["start", "end", "english", "words", "frames", "claims"]


def test_bilingual_has_both_sides_and_their_links(simple):
    pair = json.loads(written("bilingual", [simple]))
    assert [pair[side]["frames"][0]["predicate"]["text"] for side in ("french", "english")] == [
        "soutenons",
        "support",
    ]
    linked = {(pair["english"]["words"][each["english"]]["form"], each["french"]) for each in pair["links"]}
    assert ("project", 3) in linked
    assert all(each["score"] > 0 for each in pair["links"])


def test_bilingual_offsets_count_in_each_line_s_own_text(corpus):
    lines = [json.loads(line) for line in written("bilingual", corpus).splitlines()]
    side = lines[1]["french"]
    assert all(side["text"][word["start"] : word["end"]] == word["form"] for word in side["words"])
    assert lines[2]["error"]["code"] == "empty-text"


@pytest.mark.parametrize("name", [name for name in get_args(FormatName) if not FORMATS[name].tabulate])
def test_every_format_of_documents_writes_a_document_before_it_asks_for_the_next(name, simple):
    documents = iter([simple, simple])
    first = next(FORMATS[name].write(documents))
    assert list(documents) == [simple]
    assert first and written(name, [simple]).encode().startswith(first)
    assert len(first) > len(written(name, []))


def test_no_documents_still_make_a_readable_file():
    assert json.loads(written("json", [])) == []
    assert "roleset" in next(csv.reader(io.StringIO(written("csv", []))))
    assert written("conllu", []) == ""


def test_a_format_is_chosen_by_name_or_else_by_suffix():
    assert format_for(None, Path("a.JSONL.gz")).name == "jsonl"
    assert format_for(None, Path("a.out")).name == format_for(None, None).name == "conllu"
    assert format_for("bilingual", Path("a.jsonl")).name == "bilingual"
    with pytest.raises(UnknownFormat, match="conllu, conllu11"):
        format_for("xml")
