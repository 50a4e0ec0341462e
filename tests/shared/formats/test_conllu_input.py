import io

import conllu
import pytest

from rolecast_core.document import Options
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.labelled import read_labelled
from rolecast_formats.reading import read_records
from rolecast_formats.registry import FORMATS


def tabbed(text):
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.split("\n"))


# Its lemma, tag and tree are odd on purpose: no parser would give them back by chance.
TREEBANK = tabbed("""\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC
# newdoc id = journal
# sent_id = s-1
# une remarque
# author = Léa
# text = Nous parlons au maire.
1 Nous il NOUN CLS Number=Plur 2 nsubj _ Gloss=we
2 parlons parler VERB V _ 0 root _ _
3-4 au _ _ _ _ _ _ _ _
3 à à ADP P _ 2 obl _ _
4 le le DET D _ 5 det _ _
5 maire maire NOUN NC _ 3 nmod _ SpaceAfter=No
6 . . PUNCT _ _ 5 punct _ _

""")
STAND_OFF = tabbed("""\
# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS
# source_sent_id = conllu http://example.org/treebank a.conllu s-1
# sent_id = s-1
# text = Nous p..........
1 _ _ _
2 talk.01 A0:1|AM-GOL:3|AM-GOL:5 A0:1-1|AM-GOL:3-5|AM-GOL:3-5
3-4 _ _ _
3 _ _ _
4 _ _ _
5 _ _ _
6 _ _ _

""")


def tokens(*forms):
    return "".join(f"{id_}\t{form}" + "\t_" * 8 + "\n" for id_, form in enumerate(forms, start=1)) + "\n"


def read(text):
    return list(read_records(io.BytesIO(text.encode()), name="corpus.conllu"))


@pytest.fixture
def relabel(pipeline):
    return lambda text: b"".join(
        FORMATS["conllu"].write(pipeline.label(read(text), Options(method="direct")))
    ).decode()


@pytest.fixture
def joined(tmp_path):
    def join(stand_off):
        (tmp_path / "up.conllup").write_text(stand_off, "utf-8")
        (tmp_path / "ud.conllu").write_text(TREEBANK, "utf-8")
        return list(read_labelled(tmp_path / "up.conllup", tmp_path / "ud.conllu"))

    return join


def test_a_sentence_is_a_record_with_its_id_its_comments_and_its_words():
    [record] = read(TREEBANK.replace("\n", "\r\n"))
    assert (record.id, record.meta) == ("s-1", {"newdoc id": "journal", "author": "Léa"})
    assert [record.text[word.start : word.end] for word in record.words][1:4] == ["parlons", "au", "au"]


def test_a_treebank_comes_back_as_it_was_with_roles_added(relabel, ud_faults):
    output = relabel(TREEBANK)
    kept = [line for line in output.split("\n") if not line.startswith(("# rolecast", "# claims"))]
    assert [line.split("\t")[:9] for line in kept] == [line.split("\t")[:9] for line in TREEBANK.split("\n")]
    assert conllu.parse(output)[0][0]["misc"] == {"Gloss": "we", "Role": "2:ARG0"}
    assert ud_faults(output) == ""


@pytest.mark.parametrize(("name", "lists"), [("conllu", 1), ("conllu11", 0), ("conllup", 1)])
def test_the_list_of_columns_is_kept_only_where_it_is_true(pipeline, name, lists):
    [document] = pipeline.label(read(TREEBANK), Options(method="direct"))
    assert FORMATS[name].write_one(document).decode().count("global.columns") == lists


def test_empty_nodes_and_enhanced_dependencies_are_kept(relabel):
    text = tabbed("1 Oui oui INTJ _ _ 0 root 0:root _\n1.1 dit dire VERB _ _ _ _ 1:parataxis _\n\n")
    assert relabel(text).endswith(text[text.index("\t0\troot") :])


@pytest.mark.parametrize("comments", ["", "# text = Il mange au restaurant.\n"])
def test_bare_tokens_get_their_columns_and_are_not_cut_again(relabel, ud_faults, comments):
    output = relabel(comments + tokens("Il", "mange", "au", "restaurant", "."))
    [sentence] = conllu.parse(output)
    assert [token["form"] for token in sentence] == ["Il", "mange", "au", "restaurant", "."]
    assert [sentence[1][column] for column in ("lemma", "upos", "deprel")] == ["manger", "VERB", "root"]
    assert sentence[1]["feats"]["VerbForm"] == "Fin"
    assert ud_faults(output) == ""


def test_labelling_our_own_output_again_changes_nothing(relabel):
    once = relabel(TREEBANK)
    assert relabel(once) == once


@pytest.mark.parametrize(
    "row",
    [
        "2\tva",
        "2 va _ _ _ _ _ _ _ _",
        "3\tva" + "\t_" * 8,
        "x\tva" + "\t_" * 8,
        tabbed("2 va _ _ _ _ un _ _ _"),
    ],
)
def test_a_broken_sentence_fails_alone_with_its_line_number(row):
    records = read(tokens("Un") + tokens("Il")[:-1] + row + "\n\n" + tokens("Trois"))
    assert [each.error.detail[:7] if each.error else each.text for each in records] == [
        "Un",
        "Line 4:",
        "Trois",
    ]


def test_a_sentence_that_is_no_tree_keeps_its_place_and_its_reason_in_a_valid_file(relabel, ud_faults):
    output = relabel(TREEBANK.replace("0\troot", "5\troot") + tokens("Oui"))
    assert ud_faults(output) == ""
    failed, labelled = read(output)
    assert "cycle" in failed.error.detail
    assert (failed.text, labelled.text) == ("Nous parlons au maire.", "Oui")


def test_conllu_plus_may_have_any_columns_in_any_order():
    [record] = read(tabbed("# global.columns = FORM ID NER\nParis 1 B-LOC\n\n"))
    assert record.conllu == tabbed("1 Paris _ _ _ _ _ _ _ NER=B-LOC\n\n")


def test_a_stand_off_file_cannot_be_labelled_and_the_message_says_what_to_do():
    with pytest.raises(UnreadableFile, match="--treebank"):
        read(STAND_OFF)


def test_universal_propositions_join_their_treebank(joined):
    [document] = joined(STAND_OFF)
    [frame] = document.sentences[0].frames
    assert (frame.predicate.text, frame.roleset) == ("parlons", "talk.01")
    assert [(each.role, each.text) for each in frame.arguments] == [
        ("ARG0", "Nous"),
        ("ARGM-GOL", "au maire"),
    ]
    assert "rolecast" not in FORMATS["conllu"].write_one(document).decode()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("# sent_id = s-1", "# sent_id = s-2", "no sentence 's-2'"),
        ("6\t_\t_\t_\n", "", "other words"),
        ("3-5", "3-9", "fit"),
    ],
)
def test_roles_that_do_not_fit_the_treebank_fail_their_sentence(joined, old, new, cause):
    wrong, right = joined(STAND_OFF.replace(old, new) + STAND_OFF)
    assert cause in wrong.error.detail
    assert right.sentences
