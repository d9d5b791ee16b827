#include "draw/regions.h"

#include <array>
#include <cmath>
#include <utility>

namespace reglab {
namespace {

constexpr int kSide = Regions::kSide;
/// The least that is shown to each side of the origin.
constexpr Point kReach{2, 1.65};

Point centre_of(int cell) {
  const int row = cell / kSide;
  return Point{cell % kSide - (kSide - 1) / 2.0, (kSide - 1) / 2.0 - row} * Regions::kCell;
}

/// Marching squares. Where two pieces pass through one square, either pairing is as good as the other.
void draw_boundary(Plot& plot, const std::vector<float>& margins) {
  Points piece;
  for (int cell = 0; cell + kSide + 1 < std::ssize(margins); ++cell) {
    if (cell % kSide == kSide - 1) continue;
    const std::array corners{cell, cell + 1, cell + kSide + 1, cell + kSide, cell};
    for (int side = 0; side < 4; ++side) {
      const double from = margins[corners[side]];
      const double to = margins[corners[side + 1]];
      if ((from < 0) == (to < 0)) continue;
      const Point start = centre_of(corners[side]);
      piece.push_back(start + (centre_of(corners[side + 1]) - start) * (from / (from - to)));
      if (piece.size() == 2) plot.curve(std::exchange(piece, {}), {.color = Role::kMuted, .width = 1.3});
    }
  }
}

}  // namespace

const std::vector<float>& Regions::centres() {
  static const std::vector<float> all = [] {
    std::vector<float> values;
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      for (const double value : {centre_of(cell).x, centre_of(cell).y}) values.push_back(static_cast<float>(value));
    }
    return values;
  }();
  return all;
}

Plot plot_regions(Scene& scene, Rect area, const Regions& regions, const std::vector<KeyEntry>& key) {
  draw_key(scene, {area.x, area.take_top(22).y + 7}, key);
  const double scale = std::min(area.width / kReach.x, area.height / kReach.y);
  const auto half_of = [&](double pixels) {
    return std::min(kSide / 2, static_cast<int>(std::round(pixels / scale / Regions::kCell)));
  };
  const int across = half_of(area.width);
  const int down = half_of(area.height);
  const auto axis = [](int half) {
    return Axis{.range = {-half * Regions::kCell, half * Regions::kCell}, .bare = true};
  };
  Plot plot(scene, area, {.x = axis(across), .y = axis(down)});
  if (regions.shades.empty()) return plot;

  Field field{.columns = 2 * across, .negative = regions.negative, .positive = regions.positive};
  for (int row = kSide / 2 - down; row < kSide / 2 + down; ++row) {
    const auto middle = regions.shades.begin() + row * kSide + kSide / 2;
    field.values.insert(field.values.end(), middle - across, middle + across);
  }
  plot.field(std::move(field));
  draw_boundary(plot, regions.margins);
  return plot;
}

}  // namespace reglab
