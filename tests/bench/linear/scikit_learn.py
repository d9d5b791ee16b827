"""scikit-learn's quickest way to each path or fit, behind the same `ask` as the other solvers."""

import time
import warnings
from functools import partial
from typing import Any

import numpy as np
from peers import scikit_learn_arguments
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, Ridge, enet_path, lars_path, ridge_regression

# The table reports the gap that was reached.
warnings.simplefilter("ignore", ConvergenceWarning)


def timed_path(x: np.ndarray, y: np.ndarray, lambdas: np.ndarray, mix: float, tolerance: float) -> dict[str, Any]:
    """Only the solver is timed. Standardising, and reading weights off the knots, are left out in its favour."""
    arguments = scikit_learn_arguments(lambdas, mix, len(y))
    alphas = arguments["alphas"]
    columns = np.asfortranarray((x - x.mean(axis=0)) / x.std(axis=0))
    target = y - y.mean()
    start = time.perf_counter()
    if len(alphas) == 1:
        # Lasso is ElasticNet with l1_ratio = 1.
        sparse = partial(ElasticNet, l1_ratio=arguments["l1_ratio"], tol=tolerance, max_iter=100_000)
        weights = (sparse if mix > 0 else Ridge)(alphas[0], fit_intercept=False).fit(columns, target).coef_[:, None]
    elif mix == 1:
        knots, _, weights = lars_path(columns, target, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=9999)
    elif mix == 0:
        weights = ridge_regression(columns, np.tile(target, (len(alphas), 1)).T, alphas, solver="svd").T
    else:
        _, weights, _ = enet_path(columns, target, **arguments, tol=tolerance, max_iter=100_000)
    seconds = time.perf_counter() - start
    if mix == 1 and len(alphas) > 1:
        weights = np.array([np.interp(-alphas, -knots, row) for row in weights])
    return {"seconds": seconds, "weights": weights.T / x.std(axis=0)}


def ask(x: np.ndarray, y: np.ndarray, seconds: float, folds: np.ndarray | None = None, **options: Any) -> dict:
    """Cross-validation is timed as the folds' paths alone, without scoring them."""
    parts = [(x, y)] if folds is None else [(x[folds != fold], y[folds != fold]) for fold in np.unique(folds)]
    least = np.inf
    end = time.perf_counter() + seconds
    while True:
        paths = [timed_path(*part, **options) for part in parts]
        least = min(least, sum(path["seconds"] for path in paths))
        if time.perf_counter() > end:
            return paths[0] | {"seconds": least}
