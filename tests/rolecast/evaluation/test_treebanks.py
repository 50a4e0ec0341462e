import io

import pytest
from udtools.udeval import evaluate, load_conllu

from rolecast.corpora.treebanks import read_treebank
from rolecast.evaluation.translations import flagged_shares
from rolecast.evaluation.treebanks import score_raw_text
from rolecast_core.document import Word
from rolecast_core.stages import Parse

GOLD = ["Il:lui parle:parler:Mood=Ind des=de,les:le élus:élu", "Peut-être au=à,le bar"]
FOUND = ["Il:il parle:parler:Mood=Sub des", "élus:élu:Typo=Yes Peut-être au=à,le bar"]


def conllu(sentences):
    lines = []
    for sentence in sentences:
        number = 1
        for token in sentence.split():
            surface, _, words = token.rpartition("=") if "," in token else ("", "", token)
            lines += [f"{number}-{number + 1}\t{surface}" + "\t_" * 8] * bool(surface)
            for word in words.split(","):
                form, lemma, feats, *_ = [*word.split(":"), "_", "_"]
                head = f"{min(number - 1, 1)}\t{'dep' if number > 1 else 'root'}"
                lines.append(
                    f"{number}\t{form}\t{form if lemma == '_' else lemma}\tX\t_\t{feats}\t{head}\t_\t_"
                )
                number += 1
        lines.append("")
    return "\n".join(lines) + "\n"


def test_scores_from_raw_text_are_the_ud_scorers(tmp_path):
    for name, sentences in (("gold", GOLD), ("found", FOUND)):
        (tmp_path / name).write_text(conllu(sentences), encoding="utf-8")
    found, start = [], 0
    for sentence in read_treebank(tmp_path / "found", "fr"):
        moved = (
            word._asdict() | {"start": start + word.start, "end": start + word.end} for word in sentence.words
        )
        found.append(tuple(Word(id=at, **each) for at, each in enumerate(moved, 1)))
        start += len(sentence.text) + 1
    official = evaluate(*(load_conllu(io.StringIO(conllu(each)), "memory", {}) for each in (GOLD, FOUND)))

    scores = score_raw_text(read_treebank(tmp_path / "gold", "fr"), Parse(sentences=tuple(found)))

    expected = [100 * official[name].f1 for name in ("Sentences", "Words", "Lemmas", "UFeats")]
    assert [counts.f1 for counts in scores.values()] == pytest.approx(expected)
    assert 0 < expected[2] < expected[1] < 100


def test_translations_are_flagged_once_made_false_and_not_before(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("Il n'a pas 12 ans.\tHe is not 12 years old.\nElle a 3 chats.\tShe has 3 cats.\n")

    shares = flagged_shares(path)

    assert (shares["Flagged, human"], shares["Flagged, all made false"]) == (0, 100)
