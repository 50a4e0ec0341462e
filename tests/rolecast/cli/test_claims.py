import csv
import io
import json

import networkx
import pytest
from typer.testing import CliRunner

import rolecast
from rolecast.cli.main import app
from rolecast.evaluation.claims import claim_scores
from rolecast_core.document import Holder
from rolecast_gateway.claims import export
from support.analysed import accusation, analysed, campaign


@pytest.fixture
def saved(tmp_path):
    rolecast.write(campaign(), tmp_path / "saved.jsonl")
    return tmp_path / "saved.jsonl"


def run(*arguments):
    return CliRunner().invoke(app, ["claims", *map(str, arguments)], catch_exceptions=False).stdout


def rows(*arguments):
    return [json.loads(line) for line in run(*arguments, "--format", "jsonl").splitlines()]


@pytest.mark.parametrize("suffix", ["jsonl", "conllu"])
def test_spellings_and_copies_are_counted_together_and_a_denial_apart(tmp_path, suffix):
    rolecast.write(campaign(), file := tmp_path / f"saved.{suffix}")
    asserted, *others = rows(file)
    assert asserted == {
        **{"holder": "auteur", "actor": "Claire Morel", "roleset": "accuse.01", "lemma": "accuse"},
        **{"target": "Paul Vasseur", "status": "asserted", "polarity": "positive", "count": 3, "texts": 2},
        **{"first_date": "2022-01-05", "last_date": "2022-03-20T10:00:00", "examples": ["a", "c"]},
        **{"actor_named": True, "target_named": True},
    }
    assert [(each["holder"], each["polarity"], each["count"]) for each in others] == [
        ("Claire Morel", "positive", 1),
        ("auteur", "negative", 1),
    ]


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ("--holder #clairemorel", 1),
        ("--actor Morel --polarity positive", 3),
        ("--about Vasseur", 5),
        ("--act accuse.01 --since 2022-03", 2),
        ("--until 2022-03-20", 3),
        ("--where parti=Verts", 2),
        ("--status wanted", 0),
        ("--target '", 0),
    ],
)
def test_filters_take_any_spelling_and_the_users_own_columns(saved, filters, count):
    assert sum(each["count"] for each in rows(saved, *filters.split())) == count


@pytest.mark.parametrize(
    ("filters", "cause"), [("--where party=x", "author, parti"), ("--since mars", "2022-03")]
)
def test_a_filter_that_cannot_match_is_refused(saved, filters, cause):
    with pytest.raises(rolecast.BadInput, match=cause):
        run(saved, *filters.split())


def test_counting_a_share_at_a_time_gives_the_same_rows(saved, monkeypatch):
    whole = rows(saved)
    monkeypatch.setattr("rolecast_claims.corpus._CLAIMS_AT_ONCE", 1)
    assert rows(saved) == whole


def test_no_cell_of_the_csv_is_a_formula(saved):
    assert "'=Zoé" in [row["target"] for row in csv.DictReader(io.StringIO(run(saved)))]


def test_networkx_opens_the_network_with_a_denial_as_its_own_edge(saved, tmp_path):
    run(saved, "--output", tmp_path / "actors.gexf")
    graph = networkx.read_gexf(tmp_path / "actors.gexf")
    edges = graph.get_edge_data("Claire Morel", "Paul Vasseur").values()
    assert set(graph) == {"Claire Morel", "Paul Vasseur", "=Zoé"}
    assert {(each["polarity"], each["weight"]) for each in edges} == {("positive", 3), ("negative", 1)}


def test_a_report_past_its_limit_is_refused_and_leaves_no_file(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MOST_IN_REPORT", 4)
    with pytest.raises(rolecast.RolecastError, match="at most 4 claims"):
        run(saved, "--output", tmp_path / "report.html")
    assert list(tmp_path.iterdir()) == [saved]


@pytest.mark.parametrize(
    ("format", "options"), [("csv", []), ("propositions", []), ("bilingual", ["--text-field", "french.text"])]
)
def test_results_with_a_row_for_each_frame_are_refused_and_not_counted_twice(tmp_path, format, options):
    rolecast.write(campaign(), file := tmp_path / "flat", format)
    with pytest.raises(rolecast.BadInput, match="row for each frame"):
        run(file, *options)


def test_python_gives_the_same_table(saved):
    table = rolecast.claims(campaign(), actor="Morel")
    assert table["count"].tolist() == [each["count"] for each in rows(saved, "--actor", "Morel")] == [3, 1]
    assert rolecast.claims([]).columns.tolist() == table.columns.tolist()


@pytest.mark.parametrize(("hashtag", "speaker"), [("#Morel", "Claire Morel"), ("#Débat", "auteur")])
def test_a_hashtag_is_a_quotations_speaker_if_the_corpus_knows_it_for_a_person(hashtag, speaker):
    quotation = analysed(
        f"«/PUNCT/3/punct Je/PRON/3/nsubj baisse/VERB/0/root taxe/NOUN/3/obj "
        f"foncière/ADJ/4/amod »/PUNCT/3/punct {hashtag}/X/3/dep",
        {"baisse": ("lower.05", {"ARG0": "Je", "ARG1": "taxe"})},
        {"baisse": {}},
        {"Je": None},
        noise=(hashtag,),
    )
    table = rolecast.claims([*campaign(), quotation], act="baisse")
    assert table[["holder", "actor", "target"]].values.tolist() == [[speaker, speaker, "taxe foncière"]]


@pytest.mark.parametrize(("name", "speaker"), [("Morel", "Claire Morel"), ("Sarcelles", "(someone)")])
def test_a_hashtag_before_a_colon_is_no_evidence_that_it_is_a_person(name, speaker):
    quotation = analysed(
        f"#{name}/PROPN/0/root :/PUNCT/1/punct «/PUNCT/4/punct baissez/VERB/1/parataxis tout/NOUN/4/obj",
        {"baissez": ("lower.05", {"ARG1": "tout"})},
        {"baissez": {"holder": Holder(start=0, end=len(name) + 1, entity=name)}},
        {f"#{name}": name},
    )
    assert rolecast.claims([*campaign(), quotation], act="baissez").holder.tolist() == [speaker]


@pytest.mark.parametrize(
    ("handle", "author", "speaker"),
    [
        ("@ClaireMorel", "camp", "Claire Morel"),
        ("@RadioSud", "camp", "(someone)"),
        ("@LucRoy", "LucRoy", "LucRoy"),
    ],
)
def test_a_handle_after_a_quotation_needs_more_than_the_shape_of_a_name(handle, author, speaker):
    description = f"«/PUNCT/2/punct baissez/VERB/0/root tout/NOUN/2/obj »/PUNCT/2/punct {handle}/X/2/dep"
    frames = {"baissez": ("lower.05", {"ARG1": "tout"})}
    quotation = analysed(description, frames, {"baissez": {}}, noise=(handle,))
    quotation = quotation.model_copy(update={"author": author})
    assert rolecast.claims([*campaign(), quotation], act="baissez").holder.tolist() == [speaker]


def test_a_vote_against_someone_is_not_counted_as_a_vote_for_them():
    def vote(marker):
        description = f"votez/VERB/0/root {marker}/ADP/3/case Paul/PROPN/1/obl"
        return analysed(
            description, {"votez": ("vote.01", {"ARG1": "Paul"})}, {"votez": {}}, {"Paul": "Paul"}
        )

    assert rolecast.claims([vote("pour"), vote("contre")], act="votez").lemma.tolist() == [
        "votez",
        "votez contre",
    ]


@pytest.mark.parametrize(("noun", "act"), [("cause/NOUN", "mettre en cause"), ("Corse/PROPN", "mettre")])
def test_a_verb_that_says_little_alone_is_counted_with_its_set_phrase(noun, act):
    description = f"mettre/VERB/0/root en/ADP/3/case {noun}/1/obl Paul/PROPN/1/obj"
    document = analysed(description, {"mettre": ("put.01", {"ARG1": "Paul"})}, {"mettre": {}})
    assert rolecast.claims([document], act="mettre").lemma.tolist() == [act]


def test_a_noun_is_counted_with_its_whole_complement_and_without_a_hash_sign():
    document = analysed(
        "Paul/PROPN/2/nsubj nie/VERB/0/root #coût/NOUN/2/obj de/ADP/5/case crise/NOUN/3/nmod "
        "sanitaire/ADJ/5/amod",
        {"nie": ("deny.01", {"ARG0": "Paul", "ARG1": "#coût"})},
    )
    assert rolecast.claims([document]).target.tolist() == ["coût de crise sanitaire"]


def test_a_side_has_its_copulas_status_and_a_copula_about_nobody_has_no_row():
    document = analysed(
        "Est/AUX/4/cop -il/PRON/4/nsubj contre/ADP/4/case impôt/NOUN/0/root",
        {"Est": ("be.01", {"ARG1": "-il", "ARG2": "impôt"}), "contre": ("oppose.01", {"ARG1": "impôt"})},
        {"Est": {"status": "asked"}},
    )
    assert rolecast.claims([document])[["roleset", "status"]].values.tolist() == [["oppose.01", "asked"]]


def test_scores_take_any_spelling_and_leave_out_optional_actors():
    document = accusation("Morel", "Zoé", {"holder": "Paul", "polarity": "negative"})
    actors = [{"spellings": each} for each in (["auteur"], ["Claire Morel", "MOREL"], ["Zoé"], ["Luc"])]
    labels = {
        "holder": "other",
        "status": "wanted",
        "polarity": "negative",
        "actors": [1, 3],
        "optional": [2],
    }
    reference = {"author": "auteur", "actors": actors, "claims": [{"predicate": [6, 12], **labels}]}
    scores = claim_scores([reference], [document])
    assert scores["holder F1, not the author"] == scores["polarity F1, negative"] == 100
    assert (scores["status accuracy"], scores["actors F1"]) == (0, pytest.approx(200 / 3))


def test_raw_text_is_labelled_first(tmp_path, remote_stages):
    (file := tmp_path / "tweets.csv").write_text("author,text\nzoe,Paul Vasseur critique Claire Morel.\n")
    [row] = rows(file, "--method", "direct", "--act", "critiquer")
    assert (row["actor"], row["target"]) == ("Paul Vasseur", "Claire Morel")
