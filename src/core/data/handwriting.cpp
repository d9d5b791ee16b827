#include "core/data/handwriting.h"

#include <algorithm>
#include <cmath>

#include "core/data/digits.h"
#include "core/network/augmentation.h"

namespace reglab {
namespace {

constexpr double kReach = 1.75;

/// In pixels, with 0 at the middle of the top left one.
struct Place {
  explicit Place(const PenMove& move)
      : x(move.x * kDigitSide / kPadSide - 0.5), y((kPadSide - move.y) * kDigitSide / kPadSide - 0.5) {}
  double x;
  double y;
};

int first_near(double one, double other) { return std::max(0, static_cast<int>(std::min(one, other) - kReach)); }
int last_near(double one, double other) {
  return std::min(kDigitSide - 1, static_cast<int>(std::max(one, other) + kReach));
}

void draw_line(std::vector<float>& pixels, Place from, Place to) {
  const double across = to.x - from.x;
  const double down = to.y - from.y;
  const double squared_length = across * across + down * down;
  for (int y = first_near(from.y, to.y); y <= last_near(from.y, to.y); ++y) {
    for (int x = first_near(from.x, to.x); x <= last_near(from.x, to.x); ++x) {
      const double along = squared_length == 0
                               ? 0
                               : std::clamp(((x - from.x) * across + (y - from.y) * down) / squared_length, 0.0, 1.0);
      const double away = std::hypot(from.x + along * across - x, from.y + along * down - y);
      float& pixel = pixels[y * kDigitSide + x];
      pixel = std::clamp(static_cast<float>(kReach - away), pixel, 1.0F);
    }
  }
}

}  // namespace

std::vector<float> ink_of(std::span<const PenMove> moves) {
  std::vector<float> pixels(kDigitPixels);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (moves[index].draws) draw_line(pixels, Place(moves[index == 0 ? 0 : index - 1]), Place(moves[index]));
  }
  return pixels;
}

std::vector<float> centered(std::span<const float> digit) {
  double mass = 0;
  double across = 0;
  double down = 0;
  for (int y = 0; y < kDigitSide; ++y) {
    for (int x = 0; x < kDigitSide; ++x) {
      const double ink = digit[y * kDigitSide + x];
      mass += ink;
      across += ink * x;
      down += ink * y;
    }
  }
  const auto to_middle = [&](double moment) { return std::round(kDigitSide / 2.0 - moment / mass); };
  std::vector<float> moved(kDigitPixels);
  if (mass > 0) alter(digit, {.right = to_middle(across), .down = to_middle(down)}, moved);
  return moved;
}

}  // namespace reglab
