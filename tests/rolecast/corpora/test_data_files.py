"""The data of `rolecast train` and `rolecast evaluate`, as people save it."""

import gzip
import json
import shutil
import unicodedata
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.corpora.dictionary import read_dictionary
from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast.corpora.treebanks import read_treebank
from rolecast.evaluation.alignment import read_aligned_pairs
from rolecast.training.cooccurrence import verb_translations
from rolecast_core.errors import BadInput, ModelError
from rolecast_formats.bilingual import read_bilingual

RELEASED = Path(__file__).parents[2] / "released"
BILINGUAL = (RELEASED / "results.bilingual").read_text("utf-8")
FRAMES = {"id": "1", "text": "Léa dort", "frames": [{"predicate": [4, 8], "arguments": []}]}
PAIRS = [
    ("Les élèves mangent du pain.", "The pupils eat bread."),
    ("Les chats mangent des souris.", "The cats eat mice."),
]
FILES = {
    "frames.jsonl": (json.dumps(FRAMES, ensure_ascii=False) + "\n", read_offset_documents),
    "frames.txt": ("Léa dort | dort sleep.01 ; ARG0 Léa\n", read_offset_documents),
    "verbs.txt": ("protéger | protect.01\n", read_dictionary),
    "pairs.tsv": ("".join(f"{fr}\t{en}\n" for fr, en in PAIRS), lambda path: verb_translations([path])),
    "trees.conllu": ("1\tLéa\tLéa\tPROPN\t_\t_\t0\troot\t_\t_\n", partial(read_treebank, lang="fr")),
    "aligned.txt": ("Lea sleeps ||| Léa dort\n", lambda path: read_aligned_pairs(path, path)),
    "projected.jsonl": (BILINGUAL, lambda path: list(read_bilingual(path))),
}


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("name", FILES)
def test_a_gzipped_file_from_windows_reads_the_same(tmp_path, name):
    text, read = FILES[name]
    packed = gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))

    plain = read(saved(tmp_path / name, text))

    assert plain and read(saved(tmp_path / f"{name}.gz", packed)) == plain


@pytest.mark.parametrize("name", FILES)
def test_a_file_in_another_encoding_is_named_with_the_remedy(tmp_path, name):
    text, read = FILES[name]

    with pytest.raises(BadInput, match=f"{name} is not UTF-8 text. Save it as UTF-8"):
        read(saved(tmp_path / name, text.encode("cp1252")))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("corpus.txt", "Il dort.\nElle lit.\n", "has no frames"),
        ("frames.tsv", "Il dort. | dort sleep.01\n", "must be named .txt"),
        ("projected.jsonl", BILINGUAL, "goes with --projected"),
        ("frames.jsonl", json.dumps(FRAMES | {"text": "Léa"}), r"line 1: \[4, 8\] is not a span"),
        ("by-id.jsonl", '{"id": "tweets.txt:3", "frames": []}', "give --texts"),
    ],
    ids=["plain-text", "misnamed", "bilingual", "offsets", "text-by-id"],
)
def test_what_is_not_french_frames_is_refused(tmp_path, name, content, cause):
    with pytest.raises(BadInput, match=cause):
        read_offset_documents(saved(tmp_path / name, content))


def test_a_dictionary_with_combining_accents_names_the_same_verb(tmp_path):
    path = saved(tmp_path / "verbs.txt", unicodedata.normalize("NFD", "protéger | protect.01"))

    assert read_dictionary(path) == {"protéger": {"protect.01": 1}}


def test_an_empty_dictionary_is_refused(tmp_path):
    with pytest.raises(BadInput, match="is empty"):
        read_dictionary(saved(tmp_path / "verbs.txt", "\n"))


def test_parallel_text_may_have_a_header_and_its_english_first(tmp_path):
    path = saved(tmp_path / "pairs.tsv", "en\tfr\n" + "".join(f"{en}\t{fr}\n" for fr, en in PAIRS))

    assert verb_translations([path]) == {"manger": {"eat": 2}}


def test_a_line_of_parallel_text_without_its_tab_is_named(tmp_path):
    with pytest.raises(BadInput, match="Line 2: a pair has one tab"):
        verb_translations([saved(tmp_path / "pairs.tsv", "Il dort.\tHe sleeps.\nElle lit.\n")])


def train(*arguments, **env):
    CliRunner().invoke(app, ["train", *map(str, arguments)], env=env, catch_exceptions=False)


def test_a_run_that_cannot_start_leaves_no_corrections_in_its_folder(tmp_path):
    data = shutil.copytree(RELEASED / "data", tmp_path / "data")

    with pytest.raises(ModelError, match="not a model folder"):
        train("--start-from", data, "--output", tmp_path / "model", ROLECAST_DATA_DIR=str(data))

    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("option", ["--distil", "--deep", "--coreference", "--frame-files", "--texts"])
def test_french_data_is_refused_for_hindi_english(tmp_path, option):
    with pytest.raises(BadInput, match="The other data options are for French"):
        train("--lang", "hi-en", option, saved(tmp_path / "data", ""), "--output", tmp_path / "model")
