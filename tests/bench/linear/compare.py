"""Times fits, 100-lambda paths and 10-fold cross-validation in Reglab, scikit-learn and glmnet, on one thread each.

A path falls to a thousandth of the first knot, a "grid" is a path over Reglab's default lambdas, and a fit is at a
tenth of the first knot, or for ridge at 10. A "dense fit" is at a tenth of that. A "bare fit" leaves out the degrees of
freedom, which neither peer works out.

Each solver starts from raw rows, and Reglab is timed through its JavaScript API. Each time is the least of several
rounds, in which the solvers take turns. A gap is how far a solver's objective lies above the best of the three, as a
share of var(y), at its worst lambda. An iterative peer gets the loosest tolerance that reaches GAP.
"""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import scikit_learn
from peers import Worker, glmnet_arguments, start_glmnet
from sklearn.datasets import load_diabetes

GAP = 1e-6
ROUNDS = 3
SECONDS_PER_ROUND = 0.15
MIXES = {"l1": 1, "l2": 0, "elastic": 0.5}

Data = tuple[np.ndarray, np.ndarray]


def polynomial(rows: int, degree: int) -> Data:
    x = np.linspace(-1, 1, rows)
    noise = np.random.default_rng(0).normal(0, 0.3, rows)
    return x[:, None] ** np.arange(1, degree + 1), np.sin(np.pi * (x + 1)) + noise


def gaussian(rows: int, columns: int) -> Data:
    """Every pair of columns has correlation 0.2, and ten of them make y."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    return x, x[:, :10] @ random.normal(size=10) + random.normal(size=rows)


def shapes(*sizes: tuple[int, int]) -> dict[str, Callable[[], Data]]:
    return {f"{rows}x{columns}": partial(gaussian, rows, columns) for rows, columns in sizes}


diabetes = {"diabetes": partial(load_diabetes, return_X_y=True, scaled=False)}
main = diabetes | {"degree 15": partial(polynomial, 30, 15)} | shapes((1000, 100), (100, 2000), (10000, 200))
neighbours = {"degree 12": partial(polynomial, 100, 12)} | shapes((700, 130), (300, 300), (60, 3000), (20000, 77))
single = shapes((10000, 200), (100, 2000), (500, 500))
CASES = [
    ("path", "l1", main | neighbours),
    ("path", "l2", main),
    ("path", "elastic", main | shapes((300, 300))),
    ("grid", "elastic", shapes((60, 60))),
    *[("fit", penalty, single) for penalty in MIXES],
    ("bare fit", "l2", single),
    *[("dense fit", penalty, shapes((3000, 300), (150, 1500), (400, 400))) for penalty in ("l1", "elastic")],
    *[("cv", penalty, diabetes | shapes((10000, 50))) for penalty in MIXES],
]
# The flops that these cannot do without: the Gram matrix, and for the degrees of freedom its factor and the inverse.
FLOPS = {
    "path l1 10000x200": 10000 * 200**2,
    "path elastic 10000x200": 10000 * 200**2,
    "fit l2 10000x200": 10000 * 200**2 + 2 * 200**3 / 3,
    "fit l2 500x500": 500**3 + 2 * 500**3 / 3,
}

reglab = Worker("node", Path(__file__).with_name("reglab.mjs"))
glmnet = start_glmnet()


def compare(x: np.ndarray, y: np.ndarray, task: str, penalty: str) -> list[tuple[float, float]]:
    """Each solver's seconds and gap."""
    mix = MIXES[penalty]
    centred = x - x.mean(axis=0)
    largest = 2 * np.abs(centred.T @ y / x.std(axis=0)).max() / len(y) / mix if mix > 0 else 100
    lambdas = largest * np.geomspace(1, 1e-3 if mix > 0 else 1e-5, 100)
    if task == "grid":
        lambdas = np.array(reglab.ask(x, y, penalty=penalty, seconds=0)["lambdas"])
    elif task.endswith("fit"):
        lambdas = np.array([largest / (100 if task == "dense fit" else 10)])
    request = (
        {"lambda": lambdas[0], "degreesOfFreedom": task != "bare fit"} if len(lambdas) == 1 else {"lambdas": lambdas}
    )

    def objectives(path: dict) -> np.ndarray:
        weights = np.atleast_2d(path["weights"])
        penalized = weights * x.std(axis=0)
        errors = (y - weights @ centred.T).var(axis=1)
        return (errors + lambdas * (mix * np.abs(penalized) + (1 - mix) * penalized**2).sum(axis=1)) / y.var()

    def loosest(solver: Callable[..., dict], tolerances: np.ndarray) -> Callable[..., dict]:
        for tolerance in tolerances:
            if (objectives(solver(tolerance=tolerance, seconds=0)) - ours).max() <= GAP:
                break
        return partial(solver, tolerance=tolerance)

    solvers = [partial(reglab.ask, x, y, penalty=penalty, **request)]
    ours = objectives(solvers[0](seconds=0))
    solvers += [
        loosest(partial(scikit_learn.ask, x, y, lambdas=lambdas, mix=mix), np.logspace(-2, -10, 9)),
        loosest(
            partial(glmnet.ask, x, y, **glmnet_arguments(lambdas, mix, y), standardize=True), np.logspace(-6, -16, 11)
        ),
    ]
    reached = np.array([objectives(solver(seconds=0)) for solver in solvers])
    options = {"folds": np.arange(len(y)) % 10} if task == "cv" else {}
    times = [[solver(seconds=SECONDS_PER_ROUND, **options)["seconds"] for solver in solvers] for _ in range(ROUNDS)]
    return list(zip(np.min(times, axis=0), (reached - reached.min(axis=0)).max(axis=1), strict=True))


def is_wanted(name: str) -> bool:
    return any(word in name for word in sys.argv[1:] or [""])


def print_comparisons() -> dict[str, list[float]]:
    """Returns each solver's seconds, by task."""
    print("| Task | Reglab ms | gap | scikit-learn ms | gap | ratio | glmnet ms | gap | ratio |")
    print("|---|---|---|---|---|---|---|---|---|")
    times = {}
    for task, penalty, problems in CASES:
        for shape, make in problems.items():
            if not is_wanted(name := f"{task} {penalty} {shape}"):
                continue
            (own, own_gap), *others = compare(*make(), task, penalty)
            times[name] = [own, *(seconds for seconds, _ in others)]
            cells = [f"{1000 * seconds:.2f} | {gap:.0e} | {seconds / own:.1f}x" for seconds, gap in others]
            print(f"| {name} | {1000 * own:.2f} | {own_gap:.0e} | {' | '.join(cells)} |", flush=True)
    return times


def print_limits(times: dict[str, list[float]]) -> None:
    rates = json.loads(subprocess.check_output(["node", "build/wasm/tests/linear_ceiling.cjs"]))
    x, _ = gaussian(2000, 200)
    native = x.size * 201 / min(timeit.repeat(lambda: x.T @ x, number=1, repeat=100))
    print(
        f"\nGFLOP/s: wasm's ceiling (two doubles a vector, no fused multiply-add) {rates['ceiling'] / 1e9:.1f}, "
        f"Reglab's Gram kernel {rates['kernel'] / 1e9:.1f}, OpenBLAS's {native / 1e9:.1f}.\n"
    )
    print("| Task | MFLOP | ms at the ceiling | share of Reglab's time | half the quicker peer's ms |")
    print("|---|---|---|---|---|")
    for name in filter(times.get, FLOPS):
        own, *peers = times[name]
        floor = FLOPS[name] / rates["ceiling"]
        print(f"| {name} | {FLOPS[name] / 1e6:.0f} | {1000 * floor:.1f} | {floor / own:.0%} | {500 * min(peers):.1f} |")


def print_growth() -> None:
    print("\nThe elastic net's default grid, where the peers take too long:")
    for side in (250, 500, 1000):
        seconds = reglab.ask(*gaussian(side, side), penalty="elastic", seconds=2)["seconds"]
        print(f"{side}x{side}: {1000 * seconds:.0f} ms", flush=True)


if times := print_comparisons():
    print_limits(times)
if is_wanted("grid elastic growth"):
    print_growth()
