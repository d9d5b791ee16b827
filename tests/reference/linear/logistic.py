"""Writes logistic.json: what scikit-learn and glmnet find on two small problems, at their tightest tolerances."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from peers import logistic_arguments, start_glmnet
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDS = 4
LAMBDAS = np.array([0.08, 0.02])
glmnet = start_glmnet()


def pipeline(strength: float, mix: float, standardize: bool, rows: int) -> Pipeline:
    arguments = logistic_arguments(strength, mix)
    model = LogisticRegression(
        C=1 / (rows * arguments["lambdas"]),
        l1_ratio=arguments["alpha"],
        solver="saga" if mix > 0 else "newton-cholesky",
        tol=1e-14,
        max_iter=10**6,
        random_state=0,
    )
    return make_pipeline(StandardScaler(with_std=standardize), model)


def solutions(x: np.ndarray, y: np.ndarray, mix: float, standardize: bool) -> dict[str, Any]:
    """Each model is its intercept, then its weights."""
    models = []
    freedom = []
    for strength in LAMBDAS:
        fitted = pipeline(strength, mix, standardize, len(y)).fit(x, y)
        weights = fitted[1].coef_[0] / (fitted[0].scale_ if standardize else 1)
        models.append([fitted[1].intercept_[0] - weights @ fitted[0].mean_, *weights])
        # The trace of the hat matrix, less 1 for the intercept.
        columns = np.column_stack([np.ones(len(y)), fitted[0].transform(x)[:, weights != 0]])
        hessian = columns.T * fitted.predict_proba(x).prod(axis=1) @ columns / len(y)
        ridge = np.diag([0] + [2 * strength * (1 - mix)] * np.count_nonzero(weights))
        freedom.append(np.trace(np.linalg.solve(hessian + ridge, hessian)) - 1)
    arguments = logistic_arguments(LAMBDAS, mix)
    found = glmnet.ask(x, y, **arguments, standardize=standardize, tolerance=1e-26, seconds=0)
    return {
        "mix": mix,
        "standardize": standardize,
        "degreesOfFreedom": freedom,
        "scikitLearn": {"C": 1 / (len(y) * arguments["lambdas"]), "models": models},
        "glmnet": arguments | {"models": np.column_stack([found["intercepts"], found["weights"]])},
    }


def cross_validation(x: np.ndarray, y: np.ndarray, mix: float) -> dict[str, Any]:
    """Row i is held out in fold i % FOLDS, which divides the rows evenly."""
    split = PredefinedSplit(np.arange(len(y)) % FOLDS)
    models = [pipeline(strength, mix, True, len(y) - len(y) // FOLDS) for strength in LAMBDAS]
    errors = -np.array([cross_val_score(model, x, y, cv=split, scoring="neg_log_loss") for model in models])
    standard_error = errors.std(axis=1, ddof=1) / np.sqrt(FOLDS)
    return {"mix": mix, "folds": FOLDS, "meanError": errors.mean(axis=1), "standardError": standard_error}


def problem(name: str, rows: int, columns: int) -> dict[str, Any]:
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    y = 1.0 * (random.uniform(size=rows) < expit(x[:, :3] @ [2, -1, 1]))
    x = np.round(x * random.uniform(0.5, 2, columns) + random.uniform(-3, 3, columns), 2)
    return {
        "name": name,
        "lambdas": LAMBDAS,
        "x": x,
        "y": y,
        "fits": [solutions(x, y, mix, scaled) for mix in (0, 0.3, 1) for scaled in (True, False)],
        "crossValidation": [cross_validation(x, y, mix) for mix in (0, 0.3, 1)],
    }


problems = [problem("tall", 48, 6), problem("wide", 24, 30)]
lines = ",\n".join(json.dumps(each, default=np.ndarray.tolist, separators=(",", ":")) for each in problems)
Path(__file__).with_name("logistic.json").write_text(f"[\n{lines}\n]\n")
