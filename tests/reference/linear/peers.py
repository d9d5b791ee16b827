"""Our objective in scikit-learn's and glmnet's terms, and a way to ask solvers that run in other processes."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np


class Worker:
    """A program that answers each line of JSON with another. The data goes beside it, in a file."""

    def __init__(self, *command: str | Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, x: np.ndarray, y: np.ndarray, **request: Any) -> dict[str, Any]:
        with tempfile.NamedTemporaryFile() as file:
            np.concatenate([x.ravel(), y]).tofile(file.name)
            request |= {"file": file.name, "rows": x.shape[0], "columns": x.shape[1]}
            print(json.dumps(request, default=np.ndarray.tolist), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())


def start_glmnet() -> Worker:
    return Worker("Rscript", Path(__file__).with_name("glmnet.R"))


def glmnet_arguments(lambdas: np.ndarray, mix: float, y: np.ndarray) -> dict[str, Any]:
    total = mix / 2 + (1 - mix) * y.std()
    return {"lambdas": lambdas * total, "alpha": mix / 2 / total}


def logistic_arguments(lambdas: np.ndarray, mix: float) -> dict[str, Any]:
    """For glmnet. LogisticRegression's l1_ratio is this alpha, and its C is 1 / (rows * lambda)."""
    return {"family": "binomial", "lambdas": lambdas * (2 - mix), "alpha": mix / (2 - mix)}


def scikit_learn_arguments(lambdas: np.ndarray, mix: float, rows: int) -> dict[str, Any]:
    return {"alphas": lambdas * (1 - mix / 2 if mix > 0 else rows), "l1_ratio": mix / (2 - mix)}
