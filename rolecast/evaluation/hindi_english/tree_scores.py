"""Scores on given Paninian trees: the paper's table, and our classifiers beside its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rolecast.corpora.hindi_english.tweets import FOLDS, Tweet, fold_of
from rolecast.evaluation.counts import Counts, percent
from rolecast.training.hindi_english import paninian
from rolecast.training.hindi_english.svm import CLASSIFIERS, Example, Svm, roles_of
from rolecast_hindi import folder
from rolecast_hindi.linear import LinearModel

_PAPER_IDENTIFY = (40, 49, 40, 37, 51, 51, 78, 65, 37, 53, 39, 64, 52, 51, 55, 78)
_PAPER_CLASSIFY = (6, 13, 6, 8, 6, 6, 83, 16, 8, 10, 9, 80, 7, 14, 19, 84)
_ROWS = {
    **{f"{number} {name}": (number,) for number, name in enumerate(paninian.FEATURE_NAMES, 1)},
    "1 to 6": (1, 2, 3, 4, 5, 6),
    "1 to 7": (1, 2, 3, 4, 5, 6, 7),
}

Pairs = list[tuple[str, str]]
"""Each a true label and a predicted one."""


@dataclass(frozen=True)
class LabelScores:
    accuracy: float
    weighted_f1: float
    macro_f1: float
    labels: dict[str, Counts]

    @classmethod
    def of(cls, pairs: Pairs) -> "LabelScores":
        right = Counter(truth for truth, guess in pairs if truth == guess)
        expected, got = Counter(truth for truth, _ in pairs), Counter(guess for _, guess in pairs)
        labels = {each: Counts(right[each], got[each], expected[each]) for each in sorted(expected | got)}
        return cls(
            accuracy=percent(right.total(), len(pairs)),
            weighted_f1=sum(each.f1 * each.reference for each in labels.values()) / len(pairs),
            macro_f1=sum(each.f1 for each in labels.values()) / len(labels),
            labels=labels,
        )


@dataclass(frozen=True)
class TreeReport:
    tweets: int
    identification: LabelScores
    """Of the rule, over every word of every tweet."""
    test_fifth: dict[str, LabelScores]
    cross_validated: dict[str, LabelScores]


@dataclass(frozen=True)
class TableRow:
    features: str
    paper_identify: int | None
    identify: LabelScores
    paper_classify: int | None
    classify: LabelScores


def score_trees(tweets: Sequence[Tweet], model_folder: Path) -> TreeReport:
    """The folder's classifiers are scored on the test fifth. Each fold trains its own."""
    folds = [(roles_of(train), roles_of(test)) for train, test in (_split(tweets, at) for at in range(FOLDS))]
    test_fifth, cross_validated = (
        {"rules": LabelScores.of([(role, paninian.rule_role(node)) for node, role in examples])}
        for examples in (folds[0][1], roles_of(tweets))
    )
    for name, (file, svm) in CLASSIFIERS.items():
        with folder.reading(model_folder):
            stored = LinearModel.load(model_folder / file)
        test_fifth[name] = LabelScores.of(_classified(svm, stored, folds[0][1]))
        pairs = [pair for train, test in folds for pair in _classified(svm, svm.fit(train), test)]
        cross_validated[name] = LabelScores.of(pairs)
    found = [(truth, _verdict(paninian.is_candidate(node))) for node, truth in _verdicts_of(tweets)]
    return TreeReport(len(tweets), LabelScores.of(found), test_fifth, cross_validated)


def score_table(tweets: Sequence[Tweet]) -> list[TableRow]:
    """One SVM for each cell, on the 80:20 split."""
    train, test = _split(tweets, 0)

    def row(name: str, numbers: Sequence[int], identify: int | None, classify: int | None) -> TableRow:
        svm = Svm(partial(paninian.published_features, numbers=numbers))
        found, named = (
            LabelScores.of(_classified(svm, svm.fit(examples_of(train)), examples_of(test)))
            for examples_of in (_verdicts_of, roles_of)
        )
        return TableRow(name, identify, found, classify, named)

    rows = map(row, _ROWS, _ROWS.values(), _PAPER_IDENTIFY, _PAPER_CLASSIFY)
    return [*rows, row("1 to 14", paninian.ALL_FOURTEEN, None, None)]


def _split(tweets: Sequence[Tweet], fold: int) -> tuple[list[Tweet], list[Tweet]]:
    train = [tweet for tweet in tweets if fold_of(tweet.id) != fold]
    return train, [tweet for tweet in tweets if fold_of(tweet.id) == fold]


def _verdicts_of(tweets: Sequence[Tweet]) -> list[Example]:
    return [(node, _verdict(bool(node.role))) for tweet in tweets for node in tweet.nodes]


def _verdict(is_argument: bool) -> str:
    return "argument" if is_argument else "other"


def _classified(svm: Svm, model: LinearModel, examples: Sequence[Example]) -> Pairs:
    return [(truth, model.label(svm.describe(node))) for node, truth in examples]
