"""Times 100-lambda logistic paths in Reglab and glmnet, on one thread each and from raw rows.

The lambdas fall as glmnet's own do: to 1e-4 of the first, or to 1e-2 on wide data. Each time is the least of several
rounds, in which the solvers take turns. A miss is the largest of any optimality condition, at any lambda.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from peers import Worker, logistic_arguments, start_glmnet
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

ROUNDS = 3
SECONDS_PER_ROUND = 0.1
MIXES = {"l1": 1, "l2": 0, "elastic": 0.5}
CASES = [
    *[("l1", *shape) for shape in [(118, 27), (900, 12), (1000, 100), (10000, 50), (100, 2000)]],
    *[("l1", *shape) for shape in [(200, 27), (3000, 8), (700, 130), (300, 300), (20000, 30), (60, 3000)]],
    *[(penalty, *shape) for penalty in ("elastic", "l2") for shape in [(1000, 100), (100, 2000)]],
]

reglab = Worker("node", Path(__file__).with_name("reglab.mjs"))
glmnet = start_glmnet()


def classes(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """27 columns are the powers of two, up to degree 6. Otherwise every pair has correlation 0.2, and eight make y."""
    random = np.random.default_rng(0)
    if columns == 27:
        points = random.uniform(-1, 1, (rows, 2))
        x = PolynomialFeatures(6, include_bias=False).fit_transform(points)
        log_odds = 5 * (0.6 - (points**2).sum(axis=1))
    else:
        x = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
        log_odds = x[:, :8] @ random.normal(size=8)
    return x, 1.0 * (random.uniform(size=rows) < expit(log_odds))


def compare(x: np.ndarray, y: np.ndarray, penalty: str) -> list[tuple[float, float]]:
    """The seconds and the miss of Reglab, of glmnet at thresh = 1e-9, and of glmnet at its default."""
    mix = MIXES[penalty]
    standardized = (x - x.mean(axis=0)) / x.std(axis=0)
    largest = np.abs(y @ standardized).max() / len(y) / max(mix, 2e-3)
    lambdas = largest * np.geomspace(1, 1e-4 if len(y) > x.shape[1] else 1e-2, 100)

    def miss(path: dict) -> float:
        weights = np.array(path["weights"])
        residuals = y - expit(weights @ x.T + np.array(path["intercepts"])[:, None])
        strengths = lambdas[: len(weights), None]
        slopes = residuals @ standardized / len(y) - 2 * strengths * (1 - mix) * weights * x.std(axis=0)
        misses = np.abs(slopes - strengths * mix * np.sign(weights)) - strengths * mix * (weights == 0)
        return max(misses.max(), np.abs(residuals.mean(axis=1)).max())

    peer = partial(glmnet.ask, x, y, **logistic_arguments(lambdas, mix), standardize=True)
    solvers = [
        partial(reglab.ask, x, y, family="binomial", penalty=penalty, lambdas=lambdas),
        partial(peer, tolerance=1e-9),
        partial(peer, tolerance=1e-7),
    ]
    rounds = [[solver(seconds=SECONDS_PER_ROUND) for solver in solvers] for _ in range(ROUNDS)]
    return [(min(path["seconds"] for path in paths), miss(paths[0])) for paths in zip(*rounds, strict=True)]


print("| Task | Reglab ms | miss | glmnet at 1e-9, ms | miss | ratio | glmnet at 1e-7, ms | miss | ratio |")
print("|---|---|---|---|---|---|---|---|---|")
for penalty, rows, columns in CASES:
    name = f"logistic {penalty} {rows}x{columns}"
    if any(word in name for word in sys.argv[1:] or [""]):
        (own, own_miss), *others = compare(*classes(rows, columns), penalty)
        cells = [f"{1000 * seconds:.1f} | {missed:.0e} | {seconds / own:.1f}x" for seconds, missed in others]
        print(f"| {name} | {1000 * own:.1f} | {own_miss:.0e} | {' | '.join(cells)} |", flush=True)
