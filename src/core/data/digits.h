#pragma once

// Handwritten digits from MNIST, by Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0), in the records
// that web/build/assets/digits.ts writes. Pixels run from 0 to 1 in 16 shades.

#include <cstdint>
#include <span>

#include "core/network/examples.h"

namespace reglab {

inline constexpr int kDigitSide = 28;
inline constexpr int kDigitPixels = kDigitSide * kDigitSide;
inline constexpr int kTestDigits = 1000;
inline constexpr int kTrainingDigits = 3000;

/// Each throws an Error if `records` has the wrong size.
[[nodiscard]] Examples test_digits(std::span<const std::uint8_t> records);
/// The first `count` of the training digits, in the order of Random(seed, Stream::kData).shuffle.
[[nodiscard]] Examples training_digits(std::span<const std::uint8_t> records, int count, std::uint32_t seed);

}  // namespace reglab
