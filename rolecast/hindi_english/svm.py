"""Fits scikit-learn's linear SVM to named features."""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from rolecast_hindi.linear import Features, LinearModel

Example = tuple[Features, str]


def fit_svm(examples: Sequence[Example], cost: float = 1.0, least: int = 1) -> LinearModel:
    """At its defaults, this is `LinearSVC` at its own. A feature must occur `least` times."""
    counts = Counter(feature for features, _ in examples for feature in features)
    rows = {feature: row for row, feature in enumerate(each for each in counts if counts[each] >= least)}
    cells = [
        (at, rows[each]) for at, (features, _) in enumerate(examples) for each in features if each in rows
    ]
    matrix = csr_matrix((np.ones(len(cells)), np.array(cells, np.int32).T), (len(examples), len(rows)))
    with warnings.catch_warnings():
        # The published setting stops after 1,000 iterations, converged or not.
        warnings.simplefilter("ignore", ConvergenceWarning)
        svm = LinearSVC(C=cost, random_state=0).fit(matrix, [label for _, label in examples])
    coefficients, bias = svm.coef_, svm.intercept_
    if len(svm.classes_) == 2:
        coefficients, bias = np.vstack([-coefficients, coefficients]), np.hstack([-bias, bias])
    labels = tuple(map(str, svm.classes_))
    return LinearModel(labels, rows, coefficients.T.astype(np.float32), bias.astype(np.float32))
