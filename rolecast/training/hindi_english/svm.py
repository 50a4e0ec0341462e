"""Fits scikit-learn's linear SVM to the nodes of Paninian trees."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from rolecast.corpora.hindi_english.tweets import Node, Tweet
from rolecast.training.hindi_english.paninian import published_features, tree_context_features
from rolecast_hindi.linear import Features, LinearModel

Example = tuple[Node, str]


class Svm(NamedTuple):
    """At its defaults, this is `LinearSVC` at its own. A feature must occur `least` times."""

    describe: Callable[[Node], Features]
    cost: float = 1.0
    least: int = 1

    def fit(self, examples: Sequence[Example]) -> LinearModel:
        described = [self.describe(node) for node, _ in examples]
        counts = Counter(chain.from_iterable(described))
        frequent = (feature for feature, count in counts.items() if count >= self.least)
        rows = {feature: row for row, feature in enumerate(frequent)}
        cells = [
            (at, rows[each]) for at, features in enumerate(described) for each in features if each in rows
        ]
        matrix = csr_matrix((np.ones(len(cells)), np.array(cells, np.int32).T), (len(examples), len(rows)))
        with warnings.catch_warnings():
            # The published setting stops after 1,000 iterations, converged or not.
            warnings.simplefilter("ignore", ConvergenceWarning)
            svm = LinearSVC(C=self.cost, random_state=0).fit(matrix, [label for _, label in examples])
        coefficients, bias = svm.coef_, svm.intercept_
        if len(svm.classes_) == 2:
            coefficients, bias = np.vstack([-coefficients, coefficients]), np.hstack([-bias, bias])
        labels = tuple(map(str, svm.classes_))
        return LinearModel(labels, rows, coefficients.T.astype(np.float32), bias.astype(np.float32))


CLASSIFIERS = {
    "published": ("published.safetensors", Svm(published_features)),
    "tree context": ("tree-context.safetensors", Svm(tree_context_features, cost=0.1, least=2)),
}
"""Those of a model folder, each with its file."""


def roles_of(tweets: Iterable[Tweet]) -> list[Example]:
    return [(node, node.role) for tweet in tweets for node in tweet.nodes if node.role]
