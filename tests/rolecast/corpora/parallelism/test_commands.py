import gzip
import json

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import bilingual_lines, read_bilingual
from rolecast_formats.errors import UnreadableFile
from support.built import clause

SUPPORT = Record(text="Nous soutenons la France.", english="We support France.")
MISTRANSLATED = Record(text="Ma sœur mange le fromage.", english="My sister sees the cheese.")


def rolecast(*arguments, **options):
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False, **options)


def saved(path, *lines):
    path.write_text("".join(lines), "utf-8")
    return path


def rolesets_in(path):
    return [[frame.roleset for frame in each.french.frames] for each in read_bilingual(path)]


@pytest.fixture
def lines(pair):
    say, eat = (pair(f"He {verb} it", f"{verb}.01", "Il dire cela").line() for verb in ("say", "eat"))
    return [*[say] * 30, eat]


@pytest.fixture(scope="module")
def projected(pipeline, tmp_path_factory):
    documents = pipeline.label([SUPPORT, MISTRANSLATED, Record(text=" ")], Options(check=False))
    return saved(tmp_path_factory.mktemp("corpus") / "pairs.jsonl", *map(bilingual_lines, documents))


@pytest.mark.parametrize("name", ["occurrence", "best-frame", "all-frames"])
def test_a_filter_drops_the_stray_frame_keeps_every_line_and_says_why(lines, tmp_path, name):
    failed = bilingual_lines(clause(""))
    corpus, output = saved(tmp_path / "in.jsonl", failed, *lines, failed), tmp_path / "out.jsonl"
    result = rolecast("corpus", "filter", corpus, "--filter", name, "--output", output)
    written = output.read_text("utf-8").splitlines(keepends=True)
    assert written[:31] + written[32:] == [failed, *lines[:30], failed]
    assert rolesets_in(output)[-1] == []
    assert "Kept 30 of 31 projected frames" in result.stderr
    assert "eat.01 on dire (1)" in result.stderr


def test_a_gzipped_pipe_is_judged_by_the_counts_of_another_corpus(lines, tmp_path):
    others, piped = saved(tmp_path / "others.jsonl", *lines[:30]), gzip.compress(lines[-1].encode())
    alone = rolecast("corpus", "filter", "-", input=piped)
    helped = rolecast("corpus", "filter", "-", "--counts", others, "--counts", others, input=piped)
    assert [len(json.loads(each.stdout)["french"]["frames"]) for each in (alone, helped)] == [1, 0]
    assert "Pairs counted: 31." in helped.stderr


def test_the_threshold_sets_how_much_is_kept(lines, tmp_path):
    corpus = saved(tmp_path / "in.jsonl", *lines)
    assert rolecast("corpus", "filter", corpus, "--threshold", "0").stdout == "".join(lines)
    assert "Kept 0 of 31" in rolecast("corpus", "filter", corpus, "--threshold", "1").stderr


@pytest.mark.parametrize("command", [("corpus", "filter"), ("parallelism",)])
def test_bad_input_is_refused_and_nothing_is_written(lines, tmp_path, command):
    direct = saved(tmp_path / "direct.jsonl", bilingual_lines(clause("Il soutient cela")))
    cut, output = saved(tmp_path / "cut.jsonl", lines[0], lines[1][:50]), tmp_path / "out"
    with pytest.raises(BadInput, match="no French sentence with its English"):
        rolecast(*command, direct, "--output", output)
    with pytest.raises(UnreadableFile, match="line 2"):
        rolecast(*command, cut, "--output", output)
    with pytest.raises(BadInput, match="overwrite the input"):
        rolecast(*command, cut, "--output", cut)
    assert not output.exists()


def test_the_french_is_labelled_alone_so_a_projected_frame_is_not_taken_as_kept(projected):
    assert rolesets_in(projected) == [["support.01"], ["see.01"]]
    report = json.loads(rolecast("parallelism", projected, "--json").stdout)
    frames = report["overall"]["roleset"]["frames"]
    assert frames == {"english": 2, "french": 2, "kept": 1, "precision": 50.0, "recall": 50.0}
    assert (report["pairs"], report["left_out"]) == (2, 1)
    assert report["by"]["framenet_frame"]["Taking_sides"]["frames"]["kept"] == 1
    assert "sees (see.01) / mange (eat.01)" in rolecast("parallelism", projected).stdout


def test_the_filters_are_scored_on_what_projection_alone_gives(projected, tmp_path):
    frames = {SUPPORT.text: ([5, 14], "support.01"), MISTRANSLATED.text: ([8, 13], "eat.01")}
    documents = (
        record.model_dump(include={"id", "text", "english"})
        | {
            "frames": [
                {"predicate": frames[record.text][0], "roleset": frames[record.text][1], "arguments": []}
            ]
        }
        for record in (SUPPORT, MISTRANSLATED)
    )
    reference = saved(tmp_path / "reference.jsonl", *(json.dumps(each) + "\n" for each in documents))
    counts = saved(tmp_path / "counts.jsonl", next(read_bilingual(projected)).line())
    scores = json.loads(rolecast("evaluate", "filters", reference, "--counts", counts, "--json").stdout)
    assert scores["filters"]["none"]["counts"] == {"right": 1, "predicted": 2, "reference": 2}
    assert scores["filters"]["best-frame"]["counts"] == {"right": 1, "predicted": 1, "reference": 2}
    assert "best-frame's precision" in rolecast("evaluate", "filters", reference, "--counts", counts).stdout
