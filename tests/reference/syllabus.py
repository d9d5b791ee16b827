"""Writes syllabus.json: the readouts of six linear figures, worked out afresh from their seeds by other means."""

import json
import math
from pathlib import Path

import numpy as np
from network_draws import DATA, WEIGHTS, Random
from numpy.polynomial import legendre
from scipy.integrate import simpson
from sklearn.linear_model import Lasso, LassoLars, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler

TEST_DATA, SPLIT = 1, 2
Readouts = dict[str, float]


def fit(x: np.ndarray, y: np.ndarray, penalty: str, strength: float) -> Lasso | Ridge:
    if penalty == "l1":
        return Lasso(strength / 2, tol=1e-14, max_iter=10**6).fit(x, y)
    return Ridge(len(y) * strength, solver="svd").fit(x, y)


def size(weights: np.ndarray, penalty: str) -> np.ndarray:
    return np.sum(np.abs(weights) if penalty == "l1" else weights**2, axis=-1)


def bend(seed: int, count: int, noise: float, ends: list[float], truth: list[float]) -> tuple[np.ndarray, np.ndarray]:
    """The columns x and x², and y, each less its mean."""
    random = Random(seed, DATA, 0)
    x = ends[0] + (ends[1] - ends[0]) * ((random.uniform() + np.arange(count) * (1 + math.sqrt(5)) / 2) % 1)
    y = np.round(truth[0] * x + truth[1] * x**2 + [noise * random.normal() for _ in x], 3)
    columns = np.round(x, 3)[:, None] ** [1, 2]
    return columns - columns.mean(0), y - y.mean()


def sine(seed: int, stream: int, x: np.ndarray) -> np.ndarray:
    random = Random(seed, stream, 0)
    return np.sin(math.tau * x) + [0.3 * random.normal() for _ in x]


def by_hand(seed: int, penalty: str, w1: float, w2: float) -> Readouts:
    x, y = bend(seed, 12, 0.4, [-1.5, 1.5], [1.2, 0.35])
    best = fit(x, y, penalty, 0.7).coef_
    loss, least = (np.mean((y - x @ w) ** 2) + 0.7 * size(w, penalty) for w in (np.array([w1, w2]), best))
    along = fit(x[:, 1:], y - w1 * x[:, 0], penalty, 0.7).coef_[0]
    return {"loss": loss, "bestLoss": least, "bestW1": best[0], "bestW2": best[1], "sliceMinimum": along}


def priors(seed: int, prior: str, count: int, width: float) -> Readouts:
    x, y = bend(seed, count, 0.8, [-1, 1], [1.5, 0.4])
    if prior == "gaussian":
        strength = 0.8**2 / (count * width**2)
        mode = fit(x, y, "l2", strength).coef_
        mean = np.linalg.solve(x.T @ x / 0.8**2 + np.eye(2) / width**2, x.T @ y / 0.8**2)
    else:
        strength = 2 * 0.8**2 / (count * width)
        mode = fit(x, y, "l1", strength).coef_
        # Simpson's rule, with each kink at the end of a parabola.
        axis = np.linspace(-10, 10, 2001)
        w = np.stack(np.meshgrid(axis, axis, indexing="ij"), axis=-1)
        squares = np.sum(w @ (x.T @ x) * w, axis=-1) - 2 * w @ (x.T @ y)
        density = np.exp(-squares / (2 * 0.8**2) - size(w, "l1") / width)
        mean = [simpson(simpson(density * w[..., which])) / simpson(simpson(density)) for which in (0, 1)]
    return {"lambda": strength, "modeW1": mode[0], "modeW2": mode[1], "meanW1": mean[0], "meanW2": mean[1]}


def descent(seed: int, penalty: str, step: int) -> Readouts:
    x, y = bend(seed, 20, 0.3, [-1, 2], [2, -0.4])
    rate, strength, w = 0.18, 0.4, np.zeros(2)
    for _ in range(step):
        moved = w - rate * 2 * x.T @ (x @ w - y) / len(y)
        w = moved - (np.clip(moved, -rate * strength, rate * strength) if penalty == "l1" else rate * 2 * strength * w)
    return {"w1": w[0], "w2": w[1], "gap": np.linalg.norm(w - fit(x, y, penalty, strength).coef_)}


def which_penalty(seed: int, real: int, count: int, features: int, units: str, standardize: bool) -> Readouts:
    rows = [Random(seed, DATA, row) for row in range(count)]
    draws = np.array([[random.normal() for _ in range(features + 1)] for random in rows])
    truth = np.where(np.arange(features) < real, 3 / math.sqrt(real), 0)
    y = 1.5 * draws[:, 0] + draws[:, 1:] @ truth
    unit = np.where((np.arange(features) == 0) & (units == "millimetres"), 1000, 1)
    x = draws[:, 1:] * unit
    folds = np.array(Random(seed, SPLIT, 0).permutation(count)) % 5

    def solve(kept: np.ndarray, penalty: str, strength: float) -> tuple[np.ndarray, float]:
        scale = StandardScaler().fit(x[kept]).scale_ if standardize else 1
        model = LassoLars(strength / 2, eps=1e-16) if penalty == "l1" else Ridge(kept.sum() * strength, solver="svd")
        model.fit(x[kept] / scale, y[kept])
        return model.coef_ / scale, model.intercept_

    def held_out_error(fold: int, penalty: str, strength: float) -> float:
        weights, intercept = solve(folds != fold, penalty, strength)
        return np.mean((x @ weights + intercept - y)[folds == fold] ** 2)

    readouts = {}
    strengths = np.geomspace(100, 0.01, 33)
    for penalty in ("l1", "l2"):
        best = strengths[np.argmin([sum(held_out_error(k, penalty, s) for k in range(5)) for s in strengths])]
        weights, intercept = solve(folds >= 0, penalty, best)
        readouts[f"{penalty}Lambda"] = best
        readouts[f"{penalty}FirstWeight"] = weights[0] * unit[0]
        readouts[f"{penalty}TestError"] = 1.5**2 + intercept**2 + np.sum((weights * unit - truth) ** 2)
        if penalty == "l1":
            readouts["falsePicks"] = np.count_nonzero(np.abs(weights[real:]) > 1e-12)
    return readouts


def learning_curves(seed: int, count: int, degree: int) -> Readouts:
    x = (np.arange(count) + 0.5) / count
    x, y = np.round(x, 3), np.round(sine(seed, DATA, x), 3)
    new = np.linspace(0, 1, 20001)
    readouts = {}
    for training, test, order in (("trainingError", "testError", degree), ("stiffTrainingError", "stiffTestError", 1)):
        curve = legendre.Legendre.fit(x, y, min(order, count - 1))
        readouts[training] = mean_squared_error(y, curve(x))
        readouts[test] = 0.3**2 + simpson((curve(new) - np.sin(math.tau * new)) ** 2, x=new)
    return readouts


def double_descent(seed: int, features: int, count: int, strength: float) -> Readouts:
    random = Random(seed, WEIGHTS, 0)
    draws = np.array([[random.normal(), math.tau * random.uniform()] for _ in range(features)])
    frequencies = (count + 1) / 2 * (1 + np.arange(features) / 80) * draws[:, 0]
    inputs = np.linspace(0, 1, count), (np.arange(200) + 0.5) / 200
    x, new_x = (math.sqrt(2 / features) * np.cos(np.outer(at, frequencies) + draws[:, 1]) for at in inputs)
    y, new_y = sine(seed, DATA, inputs[0]), sine(seed, TEST_DATA, inputs[1])
    w = fit(x, y, "l2", strength).coef_ if strength else np.linalg.pinv(x - x.mean(0), 1e-12) @ (y - y.mean())
    training, test = (np.mean(((a - x.mean(0)) @ w + y.mean() - b) ** 2) for a, b in ((x, y), (new_x, new_y)))
    return {"trainingError": training, "testError": test, "size": np.linalg.norm(w)}


CASES = [
    (by_hand, {"seed": 5, "penalty": "l1", "w1": 0.5, "w2": -0.3}),
    (by_hand, {"seed": 6, "penalty": "l2", "w1": -0.2, "w2": 1}),
    (priors, {"seed": 5, "prior": "gaussian", "count": 2, "width": 2}),
    (priors, {"seed": 6, "prior": "gaussian", "count": 60, "width": 0.05}),
    (priors, {"seed": 7, "prior": "laplace", "count": 10, "width": 0.4}),
    (priors, {"seed": 8, "prior": "laplace", "count": 2, "width": 0.4}),
    (priors, {"seed": 9, "prior": "laplace", "count": 40, "width": 2}),
    (descent, {"seed": 5, "penalty": "l2", "step": 4}),
    (descent, {"seed": 6, "penalty": "l1", "step": 7}),
    (descent, {"seed": 6, "penalty": "l1", "step": 30}),
    (which_penalty, {"seed": 5, "real": 2, "count": 50, "features": 45, "units": "metres", "standardize": True}),
    (which_penalty, {"seed": 6, "real": 30, "count": 20, "features": 30, "units": "metres", "standardize": True}),
    (which_penalty, {"seed": 7, "real": 3, "count": 30, "features": 12, "units": "millimetres", "standardize": False}),
    (learning_curves, {"seed": 5, "count": 11, "degree": 9}),
    (learning_curves, {"seed": 6, "count": 300, "degree": 15}),
    (learning_curves, {"seed": 7, "count": 10, "degree": 14}),
    (double_descent, {"seed": 5, "features": 6, "count": 15, "strength": 0}),
    (double_descent, {"seed": 5, "features": 16, "count": 15, "strength": 0}),
    (double_descent, {"seed": 6, "features": 400, "count": 20, "strength": 0}),
    (double_descent, {"seed": 7, "features": 14, "count": 15, "strength": 0.01}),
]

lines = [
    json.dumps(
        {
            "figure": work.__name__.replace("_", "-"),
            "settings": "&".join(f"{key.replace('strength', 'lambda')}={value}" for key, value in state.items()),
            "readouts": {key: float(value) for key, value in work(**state).items()},
        }
    )
    for work, state in CASES
]
Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
