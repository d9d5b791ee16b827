#include "draw/histogram.h"

#include <cmath>

#include "draw/numbers.h"
#include "draw/plot.h"

namespace reglab {
namespace {

constexpr int kMiddle = WeightHistogram::kBins / 2;
constexpr double kWidth = WeightHistogram::kBinWidth;

}  // namespace

void WeightHistogram::add(std::span<const float> weights) {
  for (const float weight : weights) {
    ++counts[static_cast<int>(std::fmin(std::fmax(weight / kWidth + kMiddle + 0.5, 0), kBins - 1))];
    ++total;
    zeros += weight == 0;
  }
}

void draw_histogram(Scene& scene, Rect area, const WeightHistogram& histogram, Role role, const std::string& title) {
  constexpr double kReach = (kMiddle + 0.5) * kWidth;
  constexpr Range kCounts{0.5, 5000};
  Plot plot(
      scene, area,
      {.x = {.range = {-kReach, kReach}}, .y = {.title = title, .range = kCounts, .scale = Scale::kLog, .bare = true}});
  const auto pointer = plot.hovered();
  for (int bin = 0; bin < WeightHistogram::kBins; ++bin) {
    const double centre = (bin - kMiddle) * kWidth;
    const double count = histogram.counts[bin];
    if (count == 0) continue;
    const Point corner = plot.frame().pixel({centre - 0.42 * kWidth, count});
    const Point size = plot.frame().pixel({centre + 0.42 * kWidth, kCounts.low}) - corner;
    scene.add(Box{{corner.x, corner.y, size.x, size.y}, {role, 0.8}});
    if (!pointer || std::abs(pointer->x - centre) > kWidth / 2) continue;
    const char* const place = std::abs(bin - kMiddle) == kMiddle ? "Near or beyond " : "Near ";
    scene.tooltip(*scene.pointer, {{place + fixed(centre, 2), count_text(count), role}});
  }

  plot.finish();
}

}  // namespace reglab
