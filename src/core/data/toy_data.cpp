#include "core/data/toy_data.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/base/random.h"
#include "core/base/wording.h"

namespace reglab {
namespace {

constexpr int kMaxPoints = 1'000'000;
constexpr double kMaxNoise = 100.0;

struct Position {
  double x;
  double y;
};

Position polar(double radius, double half_turns) {
  return {radius * std::cos(std::numbers::pi * half_turns), radius * std::sin(std::numbers::pi * half_turns)};
}

/// The point a fraction `along` the curve of class `label`.
Position on_curve(Shape shape, int label, double along) {
  if (shape == Shape::kCircles) return polar(label == 0 ? 1.2 : 0.6, 2 * along);
  const double side = label == 0 ? 1.0 : -1.0;
  if (shape == Shape::kMoons) {
    const Position arc = polar(1.0, along);
    return {side * (arc.x - 0.5), side * (arc.y - 0.25)};
  }
  // An arm's length grows about as the square of its radius, so the root spaces the points evenly.
  const double out = std::sqrt(along);
  return polar(side * 1.5 * out, 3 * out);
}

}  // namespace

Examples toy_data(const ToyOptions& options) {
  check_between("count", options.count, 1, kMaxPoints);
  check_between("noise", options.noise, 0, kMaxNoise);
  Examples examples{2, std::vector<float>(2 * options.count), std::vector<float>(options.count)};
  Random random{options.seed, Stream::kData, static_cast<std::uint64_t>(options.sample)};
  for (int i = 0; i < options.count; ++i) {
    const Position centre = on_curve(options.shape, true_class(i), random.uniform());
    examples.inputs[2 * i] = static_cast<float>(centre.x + (options.noise * random.normal()));
    examples.inputs[(2 * i) + 1] = static_cast<float>(centre.y + (options.noise * random.normal()));
    examples.targets[i] = static_cast<float>(true_class(i));
  }
  flip_labels(examples, {.share = options.flipped, .seed = options.seed, .sample = options.sample});
  return examples;
}

void flip_labels(Examples& examples, const FlipOptions& options) {
  check_between("flipped", options.share, 0, 1);
  if (options.classes < 2) refuse("Flipping labels needs 2 classes or more, not {}", {options.classes});
  Random random{options.seed, Stream::kLabels, static_cast<std::uint64_t>(options.sample)};
  std::vector<int> order(examples.rows());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  const int count = static_cast<int>(std::round(options.share * examples.rows()));
  for (int i = 0; i < count; ++i) {
    float& label = examples.targets[order[i]];
    const int shift = 1 + static_cast<int>(random.below(options.classes - 1));
    label = static_cast<float>((static_cast<int>(label) + shift) % options.classes);
  }
}

}  // namespace reglab
