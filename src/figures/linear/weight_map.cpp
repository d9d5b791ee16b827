#include "figures/linear/weight_map.h"

#include <cmath>
#include <numbers>

#include "draw/numbers.h"
#include "figures/shared/common.h"
#include "model/slider.h"

namespace reglab {
namespace {

constexpr int kFieldCells = 48;
/// A multiple of four, so that some rays meet a diamond's corners.
constexpr int kRays = 160;

}  // namespace

Points points_of(const std::vector<WeightPair>& trail) {
  Points points;
  for (const WeightPair pair : trail) points.push_back(point_of(pair));
  return points;
}

Points Bowl::contour(double level) const {
  if (level <= 0) return {};
  const double floor = height(bottom);
  Points points;
  double reach = 1;
  for (int ray = 0; ray <= kRays; ++ray) {
    const double angle = 2 * std::numbers::pi * ray / kRays;
    const Point way{std::cos(angle), std::sin(angle)};
    // One correction is exact for a parabola, and each halves what is left for a straight slope.
    for (int turn = 0; turn < 16; ++turn) {
      const double before = reach;
      const double found = height({bottom[0] + reach * way.x, bottom[1] + reach * way.y}) - floor;
      reach = found > 0 ? std::min(kFar, reach * std::sqrt(level / found)) : kFar;
      if (std::abs(reach - before) < 1e-4 * reach) break;
    }
    points.push_back(point_of(bottom) + way * reach);
  }
  return points;
}

void Bowl::shade(Plot& plot, Color color, double fade) const {
  const Frame& frame = plot.frame();
  const double floor = height(bottom);
  Field field{.columns = kFieldCells, .positive = color};
  for (int row = 0; row < kFieldCells; ++row) {
    const double second = frame.y.value(1 - (row + 0.5) / kFieldCells);
    for (int column = 0; column < kFieldCells; ++column) {
      const double above = height({frame.x.value((column + 0.5) / kFieldCells), second}) - floor;
      field.values.push_back(static_cast<float>(std::exp(-fade * std::max(0.0, above))));
    }
  }
  plot.field(std::move(field));
}

void draw_error(Plot& plot, const Bowl& error) {
  error.shade(plot, {Role::kAxis, 0.45}, 0.6);
  plot.vertical(0, {.color = {Role::kAxis, 0.5}, .width = 1});
  for (const double radius : {0.5, 1.0, 1.5, 2.0, 2.5, 3.0}) {
    plot.curve(error.contour(radius * radius), {.color = {Role::kAxis, 0.28}, .width = 1});
  }
}

void draw_touch(Plot& plot, const Bowl& error, PenaltyKind kind, WeightPair weights) {
  plot.curve(error.contour(error.height(weights) - error.height(error.bottom)), {.width = 1.6});
  const bool diamond = kind == PenaltyKind::kL1;
  const double radius = diamond ? std::abs(weights[0]) + std::abs(weights[1]) : distance_between({}, weights);
  if (radius == 0) return;
  const int sides = diamond ? 4 : 72;
  Points outline;
  for (int side = 0; side <= sides; ++side) {
    const double angle = 2 * std::numbers::pi * side / sides;
    outline.push_back(Point{std::cos(angle), std::sin(angle)} * radius);
  }
  plot.curve(outline, {.color = role_of(kind), .width = 1.8});
  outline.pop_back();
  plot.polygon(outline, {role_of(kind), 0.22});
}

SymbolStyle solution_style(Color color, WeightPair weights) {
  return {color, weights[0] == 0 || weights[1] == 0 ? Symbol::kRing : Symbol::kDot, 5.5};
}

void show_error_under_pointer(Scene& scene, const Plot& plot, const Bowl& error) {
  const std::optional<Point> at = plot.hovered();
  if (!at) return;
  const WeightPair read{round_to(at->x, 2), round_to(at->y, 2)};
  scene.tooltip(*scene.pointer, {{"w₁", fixed(read[0], 2)},
                                 {"w₂", fixed(read[1], 2)},
                                 {"Training error", fixed(error.height(read), 2), Role::kTrain}});
}

std::string exact_weight_text(double weight, int decimals) {
  return weight == 0 ? "exactly 0" : weight_text(weight, decimals);
}

}  // namespace reglab
