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


def solve(x: np.ndarray, y: np.ndarray, lambdas: np.ndarray, mix: float, tolerance: float) -> np.ndarray:
    """From raw rows to a row of weights for each lambda. NumPy standardises, being quicker than StandardScaler."""
    arguments = scikit_learn_arguments(lambdas, mix, len(y))
    alphas = arguments["alphas"]
    from_gram = len(y) > x.shape[1] and len(alphas) > 1
    columns = np.subtract(x, x.mean(axis=0), order="C" if mix == 0 or (mix == 1 and from_gram) else "F")
    deviations = np.sqrt(np.einsum("ij,ij->j", columns, columns) / len(y))
    columns *= 1 / deviations
    target = y - y.mean()
    if len(alphas) == 1:
        # Lasso is ElasticNet with l1_ratio = 1.
        sparse = partial(ElasticNet, l1_ratio=arguments["l1_ratio"], tol=tolerance, max_iter=100_000)
        estimator = (sparse if mix > 0 else Ridge)(alphas[0], fit_intercept=False, copy_X=False)
        weights = estimator.fit(columns, target).coef_[:, None]
    elif mix == 1:
        knots, _, corners = lars_path(
            columns, target, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=9999, copy_X=False
        )
        places = np.interp(-alphas, -knots, np.arange(len(knots)))
        weights = corners[:, places.astype(int)] * (1 - places % 1) + corners[:, np.ceil(places).astype(int)] * (
            places % 1
        )
    elif mix == 0:
        weights = ridge_regression(columns, np.tile(target, (len(alphas), 1)).T, alphas, solver="svd").T
    else:
        _, weights, _ = enet_path(columns, target, **arguments, tol=tolerance, max_iter=100_000, copy_X=False)
    return weights.T / deviations


def held_out_errors(x: np.ndarray, y: np.ndarray, held: np.ndarray, **options: Any) -> np.ndarray:
    rows, targets = x[~held], y[~held]
    predictions = targets.mean() + solve(rows, targets, **options) @ (x[held] - rows.mean(axis=0)).T
    return ((y[held] - predictions) ** 2).mean(axis=1)


def ask(x: np.ndarray, y: np.ndarray, seconds: float, folds: np.ndarray | None = None, **options: Any) -> dict:
    least = np.inf
    end = time.perf_counter() + seconds
    while True:
        start = time.perf_counter()
        if folds is None:
            result = {"weights": solve(x, y, **options)}
        else:
            result = {"errors": [held_out_errors(x, y, folds == fold, **options) for fold in np.unique(folds)]}
        least = min(least, time.perf_counter() - start)
        if time.perf_counter() > end:
            return result | {"seconds": least}
