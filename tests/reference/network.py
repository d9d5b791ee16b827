"""Writes network.json: whole training runs in PyTorch, in doubles, and the draws that links depend on.

Run it through tests/reference/network.sh.
"""

import itertools
import json
from pathlib import Path
from typing import Any

import network_draws as draws
import torch
from torch.nn import functional

Options = dict[str, Any]

# No width is a multiple of four. Between them the runs use every size of strip, short last batches, and a batch that
# is longer than one block of the engine.
RUNS: dict[str, Options] = {
    "relu, mse, sgd": {"layers": [3, 7, 5, 1]},
    "tanh, mse, adam": {"layers": [2, 9, 3, 1], "activation": "tanh", "optimizer": "adam"},
    "relu, crossEntropy, adam": {"layers": [5, 13, 3], "optimizer": "adam"},
    "tanh, crossEntropy, sgd": {"layers": [3, 6, 11], "activation": "tanh"},
    "a linear model with input dropout": {"layers": [6, 1], "inputDropout": 0.3},
    "short last batches": {"layers": [3, 5, 2], "batchSize": 5},
    "dropout with relu": {"layers": [3, 37, 5, 3], "dropout": 0.3, "inputDropout": 0.1, "batchSize": 7},
    "dropout with tanh": {"layers": [2, 5, 53, 1], "activation": "tanh", "dropout": 0.2, "optimizer": "adam"},
    "l2 and weight decay under sgd": {"layers": [3, 7, 1], "l2": 0.05, "weightDecay": 0.2},
    "l2 under adam": {"layers": [3, 7, 2], "l2": 0.05, "optimizer": "adam"},
    "weight decay under adam": {"layers": [3, 7, 2], "weightDecay": 0.5, "optimizer": "adam"},
    "l1 under sgd": {"layers": [5, 7, 1], "l1": 0.1},
    "l1 under adam": {"layers": [5, 7, 1], "l1": 0.05, "optimizer": "adam", "activation": "tanh"},
    "a long batch": {"layers": [1, 6, 2], "dropout": 0.4, "rows": 139, "batchSize": 139},
}
STEPS = 30


def dropped(values: torch.Tensor, rate: float, seed: int, step: int, layer: int) -> torch.Tensor:
    rows, width = values.shape
    mask = torch.tensor([draws.kept(seed, step, layer, sample, width, rate) for sample in range(rows)])
    return values * mask / (1 - rate)


def forward(model: list[torch.nn.Linear], x: torch.Tensor, options: Options, step: int | None) -> torch.Tensor:
    for k, layer in enumerate(model):
        if k > 0:
            x = getattr(torch, options["activation"])(x)
        if step is not None:
            x = dropped(x, options.get("dropout" if k else "inputDropout", 0), options["seed"], step, k)
        x = layer(x)
    return x


@torch.no_grad()
def shrink(weights: list[torch.Tensor], optimizer: torch.optim.Optimizer, options: Options, step: int) -> None:
    """PyTorch has no proximal step, so this one follows its optimisers' own."""
    for weight in weights:
        threshold = options["learningRate"] * options.get("l1", 0)
        if options["optimizer"] == "adam":
            threshold /= (optimizer.state[weight]["exp_avg_sq"] / (1 - 0.999 ** (step + 1))).sqrt() + 1e-8
        weight.copy_(weight.sign() * (weight.abs() - threshold).clamp(min=0))


def build(options: Options) -> list[torch.nn.Linear]:
    model = []
    for k, (inputs, outputs) in enumerate(itertools.pairwise(options["layers"])):
        layer = torch.nn.Linear(inputs, outputs)
        start = draws.starting_weights(options["seed"], k, inputs, outputs, options["activation"])
        layer.weight.data = torch.tensor(start).reshape(inputs, outputs).T.contiguous()
        layer.bias.data.zero_()
        model.append(layer)
    return model


def train(model: list[torch.nn.Linear], x: torch.Tensor, y: torch.Tensor, options: Options) -> list[float]:
    weights = [layer.weight for layer in model]
    groups = [
        {"params": weights, "weight_decay": options.get("weightDecay", 0)},
        {"params": [layer.bias for layer in model], "weight_decay": 0},
    ]
    optimizer = {"sgd": torch.optim.SGD, "adam": torch.optim.AdamW}[options["optimizer"]](
        groups, lr=options["learningRate"]
    )
    losses = []
    for step, batch in enumerate(itertools.islice(draws.batches(options["seed"], len(x), options["batchSize"]), STEPS)):
        outputs = forward(model, x[batch], options, step)
        if options["loss"] == "mse":
            loss = functional.mse_loss(outputs[:, 0], y[batch])
        else:
            loss = functional.cross_entropy(outputs, y[batch])
        optimizer.zero_grad()
        (loss + options.get("l2", 0) * sum(weight.square().sum() for weight in weights)).backward()
        optimizer.step()
        shrink(weights, optimizer, options, step)
        losses.append(loss.item())
    return losses


def run(seed: int, given: Options) -> dict[str, Any]:
    inputs, *_, outputs = given["layers"]
    options = {"activation": "relu", "optimizer": "sgd", "batchSize": 11, "seed": seed, **given}
    options["loss"] = "mse" if outputs == 1 else "crossEntropy"
    options["learningRate"] = 0.05 if options["optimizer"] == "sgd" else 0.02
    rows = options.pop("rows", 11)
    torch.manual_seed(seed)
    x = torch.randn(rows, inputs).round(decimals=2) * (torch.rand(rows, inputs) > 0.2)
    y = torch.randn(rows).round(decimals=2) if outputs == 1 else torch.randint(outputs, (rows,))
    model = build(options)
    losses = train(model, x, y, options)
    return {
        "options": {"x": x.tolist(), "y": y.tolist(), **options},
        "losses": losses,
        "parameters": [{"weights": one.weight.T.flatten().tolist(), "biases": one.bias.tolist()} for one in model],
        "predictions": forward(model, x[:3], options, None).tolist(),
    }


def main() -> None:
    torch.set_default_dtype(torch.float64)
    masks = [(0, 0, 1, 0), (7, 0, 0, 0), (7, 1999, 2, 63), (2**32 - 1, 2**32 - 1, 14, 100_000)]
    fixture = {
        "masks": [{"id": mask, "draws": draws.draws(*mask, 6)} for mask in masks],
        "weights": {name: [draws.starting_weights(7, k, 3, 3, name) for k in (0, 1)] for name in ("relu", "tanh")},
        "batches": list(itertools.islice(draws.batches(7, 10, 4), 6)),
        "toys": [
            draws.toy_data(shape, 8, 0.1, 0.25, 7, sample)
            for sample, shape in enumerate(("moons", "circles", "spiral"))
        ],
        "runs": {name: run(seed, given) for seed, (name, given) in enumerate(RUNS.items())},
    }
    rounded = json.loads(json.dumps(fixture), parse_float=lambda text: float(f"{float(text):.9g}"))
    Path(__file__).with_suffix(".json").write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
