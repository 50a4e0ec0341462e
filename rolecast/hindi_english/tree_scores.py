"""Scores on given Paninian trees: the paper's table, and our classifiers beside its own."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rolecast.evaluation.counts import Counts, percent
from rolecast.hindi_english import paninian
from rolecast.hindi_english.svm import fit_svm
from rolecast.hindi_english.tweets import FOLDS, Tweet, fold_of
from rolecast_hindi import folder
from rolecast_hindi.linear import LinearModel

PAPER_RULE_ACCURACY = 96.74
PAPER_RULE_CLASSIFIER_ACCURACY = 73.93
_PAPER_IDENTIFY = (40, 49, 40, 37, 51, 51, 78, 65, 37, 53, 39, 64, 52, 51, 55, 78)
_PAPER_CLASSIFY = (6, 13, 6, 8, 6, 6, 83, 16, 8, 10, 9, 80, 7, 14, 19, 84)
_ROWS = {
    **{f"{number} {name}": (number,) for number, name in enumerate(paninian.FEATURE_NAMES, 1)},
    "1 to 6": (1, 2, 3, 4, 5, 6),
    "1 to 7": (1, 2, 3, 4, 5, 6, 7),
}
_LEARNERS = {
    "published": (paninian.fit_published, paninian.published_features, folder.PUBLISHED),
    "tree context": (paninian.fit_tree_context, paninian.tree_context_features, folder.TREE_CONTEXT),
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
    _, test = _split(tweets, 0)
    test_fifth = {"rules": LabelScores.of(_classified(test, paninian.rule_role))}
    cross_validated = {"rules": LabelScores.of(_classified(tweets, paninian.rule_role))}
    for name, (fit, describe, file) in _LEARNERS.items():
        stored = folder.load_classifier(model_folder, file)
        test_fifth[name] = LabelScores.of(_classified(test, partial(_label, stored, describe)))
        pairs: Pairs = []
        for train, held_out in (_split(tweets, fold) for fold in range(FOLDS)):
            pairs += _classified(held_out, partial(_label, fit(train), describe))
        cross_validated[name] = LabelScores.of(pairs)
    found = [(truth, _verdict(paninian.is_candidate(tweet, at))) for tweet, at, truth in _words(tweets)]
    return TreeReport(len(tweets), LabelScores.of(found), test_fifth, cross_validated)


def score_table(tweets: Sequence[Tweet]) -> list[TableRow]:
    """One SVM for each cell, on the 80:20 split."""
    train, test = _split(tweets, 0)

    def row(name: str, numbers: Sequence[int], identify: int | None, classify: int | None) -> TableRow:
        describe = partial(paninian.published_features, numbers=numbers)
        finder = fit_svm([(describe(tweet, at), truth) for tweet, at, truth in _words(train)])
        found = [(truth, finder.label(describe(tweet, at))) for tweet, at, truth in _words(test)]
        classifier = fit_svm(paninian.role_examples(train, describe))
        named = _classified(test, partial(_label, classifier, describe))
        return TableRow(name, identify, LabelScores.of(found), classify, LabelScores.of(named))

    rows = map(row, _ROWS, _ROWS.values(), _PAPER_IDENTIFY, _PAPER_CLASSIFY)
    return [*rows, row("1 to 14", paninian.ALL_FOURTEEN, None, None)]


def _split(tweets: Sequence[Tweet], fold: int) -> tuple[list[Tweet], list[Tweet]]:
    return (
        [tweet for tweet in tweets if fold_of(tweet.id) != fold],
        [tweet for tweet in tweets if fold_of(tweet.id) == fold],
    )


def _words(tweets: Sequence[Tweet]) -> list[tuple[Tweet, int, str]]:
    return [(tweet, at, _verdict(bool(node.role))) for tweet in tweets for at, node in enumerate(tweet.nodes)]


def _verdict(is_argument: bool) -> str:
    return "argument" if is_argument else "other"


def _label(model: LinearModel, describe: paninian.Describer, tweet: Tweet, at: int) -> str:
    return model.label(describe(tweet, at))


def _classified(tweets: Sequence[Tweet], classify: Callable[[Tweet, int], str]) -> Pairs:
    return [(role, classify(tweet, at)) for tweet, at, role in paninian.arguments_of(tweets)]
