"""Writes fixtures.json: what scikit-learn and glmnet find on a few small problems, at their tightest tolerances."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from peers import glmnet_arguments, scikit_learn_arguments, start_glmnet
from sklearn.datasets import load_diabetes
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDS = 4
glmnet = start_glmnet()


def pipeline(strength: float, mix: float, standardize: bool, rows: int) -> Pipeline:
    arguments = scikit_learn_arguments(strength, mix, rows)
    if mix == 0:
        model = Ridge(arguments["alphas"], solver="svd")
    else:
        model = ElasticNet(arguments["alphas"], l1_ratio=arguments["l1_ratio"], tol=1e-14, max_iter=10**7)
    return make_pipeline(StandardScaler(with_std=standardize), model)


def solutions(x: np.ndarray, y: np.ndarray, lambdas: np.ndarray, mix: float, standardize: bool) -> dict[str, Any]:
    """Each model is its intercept, then its weights."""
    models = []
    freedom = []
    for strength in lambdas:
        fitted = pipeline(strength, mix, standardize, len(y)).fit(x, y)
        weights = fitted[1].coef_ / (fitted[0].scale_ if standardize else 1)
        models.append([fitted[1].intercept_ - weights @ fitted[0].mean_, *weights])
        squares = np.linalg.svdvals(fitted[0].transform(x)[:, weights != 0]) ** 2 / len(y)
        freedom.append(np.sum(squares / (squares + strength * (1 - mix))))
    arguments = glmnet_arguments(lambdas, mix, y)
    found = glmnet.ask(x, y, **arguments, standardize=standardize, tolerance=1e-26, seconds=0)
    return {
        "mix": mix,
        "standardize": standardize,
        "degreesOfFreedom": freedom,
        "scikitLearn": scikit_learn_arguments(lambdas, mix, len(y)) | {"models": models},
        "glmnet": arguments | {"models": np.column_stack([found["intercepts"], found["weights"]])},
    }


def cross_validation(x: np.ndarray, y: np.ndarray, mix: float) -> dict[str, Any]:
    """Row i is held out in fold i % FOLDS, which divides the rows evenly."""
    lambdas = np.geomspace(4, 0.004, 10)
    split = PredefinedSplit(np.arange(len(y)) % FOLDS)
    models = [pipeline(strength, mix, True, len(y) - len(y) // FOLDS) for strength in lambdas]
    errors = -np.array([cross_val_score(model, x, y, cv=split, scoring="neg_mean_squared_error") for model in models])
    mean = errors.mean(axis=1)
    standard_error = errors.std(axis=1, ddof=1) / np.sqrt(FOLDS)
    best = int(mean.argmin())
    return {
        "mix": mix,
        "folds": FOLDS,
        "lambdas": lambdas,
        "meanError": mean,
        "standardError": standard_error,
        "best": best,
        "oneStandardError": int(np.flatnonzero(mean <= mean[best] + standard_error[best])[0]),
    }


def problem(name: str, x: np.ndarray, y: np.ndarray, lambdas: list[float]) -> dict[str, Any]:
    fits = [solutions(x, y, np.array(lambdas), mix, scaled) for mix in (0, 0.3, 1) for scaled in (True, False)]
    result = {"name": name, "lambdas": lambdas, "fits": fits}
    if name == "diabetes":
        return result
    return result | {"x": x, "y": y, "crossValidation": [cross_validation(x, y, mix) for mix in (0, 0.3, 1)]}


def correlated(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    y = x[:, :3] @ [2, -1, 0.5] + random.normal(size=rows)
    return np.round(x * random.uniform(0.3, 5, columns) + random.uniform(-9, 9, columns), 2), np.round(y, 2)


problems = [
    problem("diabetes", *load_diabetes(return_X_y=True, scaled=False), [20, 1, 0.15]),
    problem("tall", *correlated(28, 6), [1, 0.05]),
    problem("wide", *correlated(12, 16), [1, 0.05]),
]
lines = ",\n".join(json.dumps(each, default=np.ndarray.tolist, separators=(",", ":")) for each in problems)
Path(__file__).with_name("fixtures.json").write_text(f"[\n{lines}\n]\n")
