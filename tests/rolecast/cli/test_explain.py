import json

import pytest

from support.processes import run_rolecast

pytestmark = pytest.mark.usefixtures("remote_stages")

PAIR = "--text", "Nous soutenons votre projet.", "--english", "We support your project."


def test_it_prints_the_published_rows_in_colour_only_on_a_terminal():
    piped = run_rolecast("explain", *PAIR, env={"FORCE_COLOR": None, "TTY_COMPATIBLE": None}).stdout
    assert "[ARG0-We] ---> [ARG0-Nous]" in piped
    assert "\x1b" not in piped
    terminal = run_rolecast("explain", *PAIR, env={"TTY_COMPATIBLE": "1", "TERM": "xterm", "NO_COLOR": None})
    assert "\x1b[33m[ARG0-We]" in terminal.stdout


def test_every_row_of_a_file_gets_an_explanation_or_a_reason(tmp_path):
    corpus = tmp_path / "corpus.csv"
    corpus.write_text("id,text\n007,Il travaille.\n008,\n")
    run_rolecast("explain", corpus, "--method", "direct", "--output", tmp_path / "why.json")
    first, second = json.loads((tmp_path / "why.json").read_bytes())
    assert [word["label"] for word in first["sentences"][0]["predicates"][0]["words"]][1:] == ["V", None]
    assert (second["document"]["id"], second["document"]["error"]["code"]) == ("008", "empty-text")


def test_a_missing_file_gives_one_line_and_no_half_of_a_page(tmp_path):
    result = run_rolecast("explain", tmp_path / "absent.csv", "--format", "html")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def test_it_takes_every_option_that_a_reader_may_ask_for(tmp_path):
    (corpus := tmp_path / "corpus.csv").write_text("text,quand\nIl travaille.,03/04/2024\n")
    options = "--date-field", "quand", "--date-order", "month-first", "--format", "json"
    [account] = json.loads(run_rolecast("explain", corpus, "--method", "direct", *options).stdout)
    assert account["document"]["date"] == "2024-03-04"
    assert "no author field named 'qui'" in run_rolecast("explain", corpus, "--author-field", "qui").stderr
