#pragma once

// Data augmentation: each time that training takes a digit, it sees the digit turned and moved afresh.

#include <cstdint>
#include <span>

#include "core/network/options.h"

namespace reglab {

/// A turn about the picture's centre, and then a move in pixels.
struct Alteration {
  double right = 0;
  double down = 0;
  double degrees_clockwise = 0;
};

/// What training does to the digit at place `sample` in the batch of `step`. The three members, in order, are uniform
/// within ± their strength, from Random(seed, Stream::kAugmentation, step · 2³² + sample). Links depend on this.
[[nodiscard]] Alteration alteration_of(const Strengths& strengths, std::uint32_t seed, std::uint32_t step,
                                       std::uint32_t sample);

/// Both pictures are kDigitSide pixels square, row by row from the top. Each pixel of `altered` is interpolated
/// bilinearly from `picture`, which is blank beyond its edges.
void alter(std::span<const float> picture, const Alteration& alteration, std::span<float> altered);

}  // namespace reglab
