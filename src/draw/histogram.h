#pragma once

#include <array>
#include <span>

#include "draw/scene.h"

namespace reglab {

/// How many weights there are of each size. The outer bins also take all that lies beyond them.
struct WeightHistogram {
  static constexpr int kBins = 41;
  static constexpr double kBinWidth = 0.125;

  void add(std::span<const float> weights);
  [[nodiscard]] double zero_share() const { return total == 0 ? 0 : 1.0 * zeros / total; }

  std::array<int, kBins> counts{};
  int total = 0;
  int zeros = 0;
};

/// Counts are on a logarithmic scale, so that a few large weights show beside thousands of small ones.
void draw_histogram(Scene& scene, Rect area, const WeightHistogram& histogram, Role role, const std::string& title);

}  // namespace reglab
