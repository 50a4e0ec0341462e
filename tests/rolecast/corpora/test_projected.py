from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.corpora.projected import gold_sentence
from rolecast.corpora.splitting import assign_parts, family
from rolecast.training.mixture import read_corpora
from rolecast.training.recipe import Recipe
from rolecast_core.errors import BadInput
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_formats.bilingual import Side, bilingual_lines, read_bilingual, sentence_pairs
from support.built import clause, words


def corpus(path, texts):
    path.write_text("".join(bilingual_lines(clause(text)) for text in texts), encoding="utf-8")
    return path


def split(path, output):
    CliRunner().invoke(app, ["corpus", "split", str(path), "--output", str(output)], catch_exceptions=False)
    return {
        part: [pair.french.text for pair in read_bilingual(output / f"{part}.jsonl")]
        for part in ("train", "dev", "test")
    }


@given(st.integers(50, 3000))
def test_distinct_sentences_split_in_the_papers_shares(size):
    counts = Counter(assign_parts(at.to_bytes(2) for at in range(size)).values())

    assert (counts["test"], counts["dev"]) == (round(size * 0.02), round(size * 0.18))


@given(st.lists(st.binary(max_size=1)), st.randoms())
def test_the_order_of_a_corpus_does_not_change_its_split(families, chance):
    assert assign_parts(families) == assign_parts(chance.sample(families, len(families)))


def test_copies_never_straddle_the_split_and_no_line_is_lost(tmp_path):
    texts = [each for at in range(100) for each in (f"Marie aime n{at}", f"MARIE aime n{at}!")]

    parts = split(corpus(tmp_path / "all.jsonl", [*texts, ""]), tmp_path / "parts")

    assert sorted(text for part in parts.values() for text in part) == sorted(texts)
    assert [len(part) for part in parts.values()] == [160, 36, 4]
    assert all(2 * len({text.lower().rstrip("!") for text in part}) == len(part) for part in parts.values())


def test_a_retweet_that_was_cut_short_stays_with_its_original():
    whole = "Marie soutient " + "le-projet-de-loi-sur-les-retraites-" * 3

    [one], [other] = sentence_pairs(clause(whole)), sentence_pairs(clause(whole[:80] + "…"))

    assert family(one, 1) == family(other, 1) != family(one, 2)


def test_a_split_never_overwrites_its_input(tmp_path):
    path = corpus(tmp_path / "train.jsonl", [f"Marie aime n{at}" for at in range(9)])

    with pytest.raises(BadInput, match="would overwrite the input"):
        split(path, tmp_path)


def test_too_small_a_corpus_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"too few distinct sentences \(1\)"):
        split(corpus(tmp_path / "all.jsonl", ["Marie aime Paris"] * 9), tmp_path / "parts")


def test_a_projected_sentence_is_read_once_and_gives_way_to_a_correction(tmp_path):
    path = corpus(tmp_path / "all.jsonl", ["Marie aime Paris", "Marie aime Lyon", "Marie aime Lyon"])
    (tmp_path / "fixed.txt").write_text("Marie aime Paris | aime love.01 ; ARG0 Marie")

    corpora = read_corpora(Recipe(projected=(path,), corrections=tmp_path / "fixed.txt"))

    found = [(each.text, each.frames[0].evoker.roleset) for part in corpora for each in part.sentences]
    assert found == [("Marie aime Paris", "love.01"), ("Marie aime Lyon", "support.01")]


@pytest.mark.parametrize(("is_partial", "unknown"), [(True, {2, 3}), (False, set())])
def test_what_projection_left_bare_is_unknown_and_not_a_negative(is_partial, unknown):
    parsed = words("Il/PRON/2/nsubj dit/VERB/0/root que/SCONJ/4/mark pleut/VERB/2/ccomp ./PUNCT/2/punct")
    text = " ".join(word.form for word in parsed)
    subject = RoleSpan(role="ARG0", start=0, end=1, head=0)
    frame = SpanFrame(evoker=Evoker(predicate=1, roleset="say.01"), arguments=(subject,))

    sentence = gold_sentence(Side(text=text, words=parsed, frames=(locate(frame, parsed, text),)), is_partial)

    assert (sentence.unknown, sentence.unknown_roles.get(1, set())) == ({3}, unknown)
    assert not any(word.upos for word in sentence.words)
