"""Runs the cases of ends.test.mjs, from standard input. A script gives its output, and a line of code its weights."""

import contextlib
import io
import json
import sys
import warnings

import numpy as np
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

NAMES = vars(linear_model) | {"make_pipeline": make_pipeline, "StandardScaler": StandardScaler}


def run(case: dict) -> str | list[float]:
    if "script" in case:
        with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
            if case["weak"]:
                warnings.simplefilter("ignore", ConvergenceWarning)
            exec(case["script"], {})
        return output.getvalue()
    model = eval(case["line"], dict(NAMES)).fit(np.array(case["x"], dtype=float), np.array(case["y"], dtype=float))
    return eval(case["reading"], {"model": model}).ravel().tolist()


print(json.dumps([run(case) for case in json.load(sys.stdin)]))
