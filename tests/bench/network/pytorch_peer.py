"""Reads one job of training.mjs as JSON, trains it in PyTorch on one thread, and prints the steps a second."""

import itertools
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import nn


def trainer(job: dict[str, Any]) -> Callable[[int], float]:
    """Returns a function that takes some steps and returns the processor time that they took."""
    *hidden, last = [nn.Linear(*pair) for pair in itertools.pairwise(job["layers"])]
    after = [nn.ReLU() if job["activation"] == "relu" else nn.Tanh()]
    if job["dropout"]:
        after.append(nn.Dropout(job["dropout"]))
    model = nn.Sequential(*(module for layer in hidden for module in (layer, *after)), last)
    x, y = torch.tensor(job["x"], dtype=torch.float32), torch.tensor(job["y"], dtype=torch.float32)
    criterion, y = (nn.CrossEntropyLoss(), y.long()) if last.out_features > 1 else (nn.MSELoss(), y[:, None])
    size = job["batchSize"]
    batches = itertools.cycle(zip(x.reshape(len(y), -1).split(size), y.split(size), strict=True))
    kind = torch.optim.SGD if job["optimizer"] == "sgd" else torch.optim.Adam
    optimizer = kind(model.parameters(), lr=job["learningRate"], fused=True)

    def train(steps: int) -> float:
        start = time.thread_time()
        for inputs, targets in itertools.islice(batches, steps):
            optimizer.zero_grad()
            loss = criterion(model(inputs), targets)
            if job["l1"]:
                loss = loss + job["l1"] * sum(layer.weight.abs().sum() for layer in (*hidden, last))
            loss.backward()
            optimizer.step()
        return time.thread_time() - start

    return train


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    job = json.load(sys.stdin)
    train = trainer(job)
    train(1)
    steps = 1
    while train(steps) < job["roundSeconds"]:
        steps *= 2
    print(steps / min(train(steps) for _ in range(job["rounds"])))


if __name__ == "__main__":
    main()
