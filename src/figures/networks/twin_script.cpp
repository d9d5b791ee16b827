#include "figures/networks/twin_script.h"

#include <array>

#include "core/base/wording.h"

namespace reglab {
namespace {

// Each part of the script is a pattern for `fill`. Counts go in as doubles, which have no commas between thousands.

constexpr const char* kScript = R"("""The twins of Reglab's figure "{}", in PyTorch.

The architecture, data and settings are the figure's. The random draws are PyTorch's own, so the
errors will be near the figure's at the end of its run, but not the same.
"""

import numpy as np
import torch
from torch import nn


def load(name):
    table = torch.tensor(np.loadtxt(name, delimiter=",", skiprows=1), dtype=torch.float32)
    return {}


x, y = load("{}.csv")
x_test, y_test = load("{}-test.csv")
criterion = nn.{}()
{}

def batches():
    order = torch.Generator().manual_seed({})
    while True:
        yield from torch.randperm(len(y), generator=order).split({})


def train({}):
    torch.manual_seed({})  # Both twins start from the same weights.
{}    model = nn.Sequential(
{}    )
    layers = [module for module in model if isinstance(module, nn.Linear)]
    for layer in layers:
        nn.init.kaiming_normal_(layer.weight, nonlinearity="{}")
        nn.init.zeros_(layer.bias)
    optimizer = torch.optim.{}(model.parameters(), lr={})
    for step, rows in zip(range({}), batches()):
{}        model.train()
        loss = criterion(model({}), y[rows])
{}        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
{}    return model


def test_error(model):
    model.eval()  # Switches any dropout off.
    with torch.no_grad():
        return round({}.item(), 3)


print("Test error, plain:", test_error(train()))
print("Test error with {}:", test_error(train({})))
)";

constexpr const char* kAlter = R"(

def alter(digits, shift, rotation):
    """Turns each digit by up to `rotation` degrees, then moves it by up to `shift` pixels each way."""
    if shift == rotation == 0:
        return digits
    draws = 2 * torch.rand(len(digits), 3) - 1
    angles = torch.deg2rad(rotation * draws[:, 2])
    cos, sin = angles.cos(), angles.sin()
    turns = torch.stack([cos, sin, -sin, cos], dim=1).view(-1, 2, 2)
    moves = shift * draws[:, :2, None] / 14  # The grid runs from -1 to 1 across 28 pixels.
    pictures = digits.view(-1, 1, 28, 28)
    undoing = torch.cat([turns, -turns @ moves], dim=2)
    grid = nn.functional.affine_grid(undoing, pictures.shape, align_corners=False)
    return nn.functional.grid_sample(pictures, grid, align_corners=False).flatten(1)
)";

constexpr const char* kKeepBest = R"(        if stop_early and (step + 1) % {} == 0:
            model.eval()
            loss = criterion(model(x_validation), y_validation).item()
            if loss < lowest:
                lowest, best = loss, {{key: value.clone() for key, value in model.state_dict().items()}
    if stop_early:
        model.load_state_dict(best)
)";

/// What a method puts into the script.
struct MethodCode {
  /// The arguments of `train`, as the plain twin has them.
  const char* defaults;
  /// What a change in mid-run assigns to.
  const char* strengths = "";
  /// A pattern for the figure's name.
  const char* definitions = "";
  const char* before_model = "";
  const char* after_activation = "";
  const char* inputs = "x[rows]";
  const char* penalty = "";
  /// A pattern for the trial's interval.
  const char* after_step = "";
};

/// In the order of Regularizer.
constexpr std::array kCode{
    MethodCode{.defaults = "rate=0",
               .strengths = "dropout.p",
               .before_model = "    dropout = nn.Dropout(rate)\n",
               .after_activation = " dropout,"},
    MethodCode{.defaults = "l1=0",
               .strengths = "l1",
               .penalty = "        # The figure takes a proximal step instead, which gives exact zeros.\n"
                          "        loss += l1 * sum(layer.weight.abs().sum() for layer in layers)\n"},
    MethodCode{.defaults = "l2=0",
               .strengths = "l2",
               .penalty = "        # The same as weight_decay=2 * l2, on the weights and not the biases.\n"
                          "        loss += l2 * sum(layer.weight.square().sum() for layer in layers)\n"},
    MethodCode{.defaults = "stop_early=False",
               .definitions = "x_validation, y_validation = load(\"{}-validation.csv\")\n",
               .before_model = "    lowest = float(\"inf\")\n",
               .after_step = kKeepBest},
    MethodCode{.defaults = "shift=0, rotation=0",
               .strengths = "shift, rotation",
               .definitions = kAlter,
               .inputs = "alter(x[rows], shift, rotation)"}};

/// "0.5", or "(1.5, 12)".
std::string values_of(const Strengths& strengths, const Method& method) {
  return fill(method.strengths.size() == 1 ? "{}" : "({}, {})",
              {strengths.*method.strengths.front().member, strengths.*method.strengths.back().member});
}

/// The entries of a dictionary, from the steps taken to the strengths from there on.
std::string changes_of(const TwinScript& twins) {
  const std::vector<Strengths>& steps = twins.plan.strengths;
  std::string entries;
  for (std::size_t step = 1; step < steps.size(); ++step) {
    if (steps[step] == steps[step - 1]) continue;
    entries += fill("{}{}: {}", {entries.empty() ? "" : ", ", 1.0 * step, values_of(steps[step], twins.method)});
  }
  return entries;
}

std::string arguments_of(const TwinScript& twins) {
  if (twins.method.stops_early()) return "stop_early=True";
  const std::string values = values_of(twins.plan.strengths[0], twins.method);
  return values.starts_with('(') ? values.substr(1, values.size() - 2) : values;
}

std::string modules_of(const NetworkOptions& options, const MethodCode& code) {
  const std::vector<int>& widths = options.layers;
  std::string lines;
  for (std::size_t layer = 1; layer < widths.size(); ++layer) {
    lines += fill("        nn.Linear({}, {}),", {1.0 * widths[layer - 1], 1.0 * widths[layer]});
    if (layer + 1 < widths.size())
      lines += fill(" nn.{}(),{}", {options.activation == Activation::kRelu ? "ReLU" : "Tanh", code.after_activation});
    lines += '\n';
  }
  return lines;
}

}  // namespace

std::string pytorch_script(const TwinScript& twins, std::string_view figure) {
  const NetworkOptions& options = twins.trial.options;
  const MethodCode& code = kCode[static_cast<int>(twins.method.kind)];
  const bool classifies = options.loss == Loss::kCrossEntropy;
  const double seed = options.seed;
  std::string parameters = code.defaults;
  std::string arguments = arguments_of(twins);
  std::string before_step;
  if (const std::string changes = changes_of(twins); !changes.empty()) {
    parameters += ", changes=()";
    arguments += ", changes={" + changes + "}";
    before_step = fill("        if step in changes:\n            {} = changes[step]\n", {code.strengths});
  }
  return fill(kScript,
              {figure, twins.columns, figure, figure, classifies ? "CrossEntropyLoss" : "MSELoss",
               fill(code.definitions, {figure}), seed, 1.0 * options.batch_size,
               // Training.
               parameters, seed, code.before_model, modules_of(options, code),
               options.activation == Activation::kRelu ? "relu" : "linear",
               options.optimizer == Optimizer::kAdam ? "Adam" : "SGD", twins.plan.strengths[0].learning_rate,
               1.0 * twins.plan.strengths.size(), before_step, code.inputs, code.penalty,
               fill(code.after_step, {twins.trial.interval}),
               // Testing.
               classifies ? "(model(x_test).argmax(1) != y_test).float().mean()" : "criterion(model(x_test), y_test)",
               twins.method.word, arguments});
}

}  // namespace reglab
