import gzip
import json

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast_core.document import Document
from rolecast_core.errors import BadInput, StageUnavailable
from support.exports import EXPECTED, EXPORTS, assert_as_expected
from support.processes import free_port, run_rolecast

pytestmark = pytest.mark.usefixtures("remote_stages")
TEXT = "Nous soutenons votre projet."
CORPUS = f'id;Texte;auteur\n007;{TEXT};Léa\n008;"Jamais fermé;Max\n009;{TEXT};Zoé\n'


def rolecast(*arguments, **options):
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False, **options)


@pytest.fixture
def corpus(tmp_path):
    (path := tmp_path / "corpus.csv").write_text(CORPUS, "utf-8")
    return path


def test_a_text_and_its_translation_give_conllu_and_nothing_else():
    result = rolecast("label", "--text", TEXT, "--english", "We support your plan.")
    assert "# text_en = We support your plan.\n" in result.stdout
    assert "Roleset=support.01|ArgSpans=ARG0:1-1,ARG1:3-4" in result.stdout
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_file_is_labelled_under_a_bar_and_its_failures_are_summed_up(corpus):
    result = rolecast(
        "label", corpus, "--method", "direct", "--output", output := corpus.with_name("out.jsonl")
    )
    documents = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    assert [(each["id"], "error" in each) for each in documents] == [
        ("007", False),
        ("008", True),
        ("009", False),
    ]
    assert documents[2]["meta"] == {"auteur": "Zoé"}
    assert (result.exit_code, result.stdout) == (0, "")
    assert "3/3" in result.stderr
    assert "Labelled 2 of 3 documents. 1 failed (1 broken-row):\n  id '008': Line 3:" in result.stderr
    assert sorted(each.name for each in corpus.parent.iterdir()) == ["corpus.csv", "out.jsonl"]


def test_a_folder_is_one_corpus_and_the_command_says_what_it_read():
    result = rolecast("label", EXPORTS / "entretiens", "--method", "direct", "--format", "jsonl")
    assert_as_expected("entretiens", map(Document.model_validate_json, result.stdout.splitlines()))
    assert "Read 3 records as text, a document in each file" in result.stderr


@pytest.mark.parametrize("name", ["bluesky-feed.json", "twarc-csv.csv"])
def test_the_words_of_a_repost_are_its_first_authors(name):
    result = rolecast("label", EXPORTS / name, "--method", "direct", "--format", "propositions")
    reposted = [
        each for each in map(json.loads, result.stdout.splitlines()) if each["id"] == EXPECTED[name][1]["id"]
    ]
    assert {each["speaker"] for each in reposted} in ({"velo_valbrune"}, {"velo-valbrune.bsky.example"})


@pytest.mark.parametrize("name", ["json", "jsonl", "full"])
def test_a_lossless_format_reads_back_whole(corpus, name):
    rolecast(
        "label", corpus, "--method", "direct", "--format", name, "-o", saved := corpus.with_name("saved")
    )
    assert rolecast("convert", saved, "--format", name).stdout == saved.read_text("utf-8")


def test_conllu_keeps_the_author_and_the_date(tmp_path):
    rolecast("label", EXPORTS / "4cat.csv", "--method", "direct", "-o", saved := tmp_path / "saved.conllu")
    first, second, *_ = json.loads(rolecast("convert", saved, "--format", "json").stdout)
    assert {(each["author"], each["date"]) for each in (first, second)} == {
        ("lina_valbrune", "2024-03-11T09:14:05")
    }


def test_a_run_in_which_every_document_fails_leaves_the_output_as_it_was(tmp_path):
    (output := tmp_path / "out.jsonl").write_text("good")
    result = rolecast("label", "-", "--method", "direct", "-o", output, input="id,text\n1,\n")
    assert (result.exit_code, output.read_text()) == (1, "good")
    assert "left as it was" in result.stderr


def test_a_gzipped_pipe_is_labelled_whatever_the_locale():
    arguments = ("label", "-", "--method", "direct", "--format", "json")
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    result = run_rolecast(*arguments, input=gzip.compress(CORPUS.encode()), encoding=None, env=ascii_only)
    assert [each["meta"] for each in json.loads(result.stdout)] == [{"auteur": "Léa"}, {}, {"auteur": "Zoé"}]


def test_the_author_and_the_aliases_reach_the_propositions(corpus):
    (aliases := corpus.with_name("aliases.csv")).write_text("entity,alias\nLes Verts,Léa\n", "utf-8")
    options = ("--format", "propositions", "--author-field", "auteur", "--aliases", aliases)
    result = rolecast("label", corpus, "--method", "direct", *options)
    assert json.loads(result.stdout.splitlines()[0])["arguments"]["ARG0"]["entity"] == "Les Verts"


def test_a_run_in_which_everything_failed_exits_with_an_error():
    assert rolecast("label", "-", input="id,text\n1,\n").exit_code == 1


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize("suffix", ["", ".partial", ".progress"])
def test_the_input_is_never_written_over_under_any_name(corpus, link, suffix):
    getattr(corpus.with_name(f"out{suffix}"), link)(corpus)
    with pytest.raises(BadInput, match="overwrite the input"):
        rolecast("label", corpus, "--output", corpus.with_name("out"))
    assert corpus.read_text("utf-8") == CORPUS


def test_redirected_input_is_not_written_over_and_the_refusal_is_one_line(corpus):
    with corpus.open() as redirected:
        result = run_rolecast("label", "--output", corpus, stdin=redirected)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "overwrite the input" in result.stderr
    assert corpus.read_text("utf-8") == CORPUS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--text", " "], "empty"),
        (["corpus.csv", "--text", TEXT], "not both"),
        (["corpus.csv", "--english", "Yes"], "column named english"),
        (["corpus.csv", "--author-field", "nom"], "auteur"),
        (["corpus.csv", "--output", "absent/out"], "folder does not exist"),
        (["corpus.csv", "--output", "."], "is a folder"),
        (["absent.csv"], "absent.csv"),
        (["late.txt", "--output", "out"], "--encoding"),
    ],
)
def test_bad_input_is_refused_before_any_stage_is_called(corpus, monkeypatch, arguments, cause):
    corpus.with_name("late.txt").write_bytes(b"Oui\n" * 20_000 + b"\xe9t\xe9 !\n")
    monkeypatch.chdir(corpus.parent)
    monkeypatch.setenv("ROLECAST_PARSER_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(BadInput, match=cause):
        rolecast("label", *arguments)


def test_a_stage_that_is_down_leaves_no_file_that_looks_finished(corpus, monkeypatch):
    monkeypatch.setenv("ROLECAST_PARSER_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(StageUnavailable):
        rolecast("label", corpus, "--output", corpus.with_name("out.conllu"))
    assert list(corpus.parent.iterdir()) == [corpus]


def test_convert_rewrites_a_result_in_another_format(corpus):
    rolecast("label", corpus, "--method", "direct", "--output", output := corpus.with_name("out.conllu"))
    result = rolecast("convert", output, "--format", "jsonl")
    first, failed, _ = map(json.loads, result.stdout.splitlines())
    assert first["sentences"][0]["frames"][0]["roleset"] == "support.01"
    assert (first["method"], first["meta"]) == ("direct", {"newdoc id": "007", "auteur": "Léa"})
    assert failed["error"]["code"] == "broken-row"


def test_parallel_text_gives_an_unchecked_corpus_with_its_own_english():
    pairs = "Les électeurs soutiennent le maire.\tThe voters back the mayor.\n"
    result = rolecast(
        "label", "-", "--no-check", "--min-confidence", "0,1", "--format", "bilingual", input=pairs
    )
    pair = json.loads(result.stdout)
    assert (pair["checked"], pair["english_given"], pair["min_confidence"]) == (False, True, 0.1)
    assert pair["french"]["frames"][0]["roleset"].startswith("back.")


def test_a_minimum_confidence_in_percent_is_refused():
    result = rolecast("label", "--text", TEXT, "--min-confidence", "80")
    assert result.exit_code == 2
    assert "from 0 to 1" in result.stderr
