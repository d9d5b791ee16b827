#include "core/network/augmentation.h"

#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

#include "core/base/random.h"
#include "core/base/simd.h"
#include "core/base/wording.h"
#include "core/data/digits.h"

namespace reglab {
namespace {

using simd::Floats;
using simd::kLanes;
using Integers = simd::Flags;

static_assert(kDigitSide % kLanes == 0, "A row of a digit must be whole vectors");

/// A picture in a blank border, one pixel wide before it and more after it, so that no look-up needs a test.
class Bordered {
 public:
  explicit Bordered(std::span<const float> picture) {
    for (int y = 0; y < kDigitSide; ++y) {
      for (int x = 0; x < kDigitSide; x += kLanes) {
        std::memcpy(&pixels_[(y + 1) * kStride + x + 1], &picture[y * kDigitSide + x], sizeof(Floats));
      }
    }
  }

  /// At four places, in the picture's own pixels.
  [[nodiscard]] Floats at(Floats x, Floats y) const {
    x = within_border(x);
    y = within_border(y);
    const Floats left = __builtin_elementwise_floor(x);
    const Floats top = __builtin_elementwise_floor(y);
    // Adding 2²³ leaves a whole number in the low bits, and is far quicker in wasm than a conversion.
    const Integers corners = std::bit_cast<Integers>(top * float{kStride} + left + 0x1p23F) & 0xFFFF;
    const Floats upper = along_row(corners, 0, x - left);
    return upper + (along_row(corners, kStride, x - left) - upper) * (y - top);
  }

 private:
  static constexpr int kStride = kDigitSide + kLanes;

  static Floats within_border(Floats place) {
    return simd::at_most(simd::at_least(place + 1.0F, 0.0F), kDigitSide + 1.0F);
  }

  /// `fraction` of the way from each of four pixels to its right-hand neighbour.
  [[nodiscard]] Floats along_row(Integers corners, int offset, Floats fraction) const {
    using Pairs = std::uint64_t __attribute__((ext_vector_type(2)));
    const auto pair = [&](int lane) {
      std::uint64_t both = 0;
      std::memcpy(&both, &pixels_[corners[lane] + offset], sizeof both);
      return both;
    };
    const auto first = std::bit_cast<Floats>(Pairs{pair(0), pair(1)});
    const auto second = std::bit_cast<Floats>(Pairs{pair(2), pair(3)});
    const Floats lefts = __builtin_shufflevector(first, second, 0, 2, 4, 6);
    return lefts + (__builtin_shufflevector(first, second, 1, 3, 5, 7) - lefts) * fraction;
  }

  std::array<float, kStride * kStride> pixels_{};
};

}  // namespace

Alteration alteration_of(const Strengths& strengths, std::uint32_t seed, std::uint32_t step, std::uint32_t sample) {
  Random random(seed, Stream::kAugmentation, (std::uint64_t{step} << 32) + sample);
  const auto within = [&](double most) { return random.uniform(-most, most); };
  return {.right = within(strengths.shift),
          .down = within(strengths.shift),
          .degrees_clockwise = within(strengths.rotation)};
}

void alter(std::span<const float> picture, const Alteration& alteration, std::span<float> altered) {
  if (picture.size() != kDigitPixels || altered.size() != kDigitPixels)
    refuse("Only pictures of {} by {} pixels can be shifted and rotated", {kDigitSide, kDigitSide});
  constexpr float kCentre = (kDigitSide - 1) / 2.0F;
  const Bordered source(picture);
  const double angle = alteration.degrees_clockwise * std::numbers::pi / 180;
  const auto cosine = static_cast<float>(std::cos(angle));
  const auto sine = static_cast<float>(std::sin(angle));
  // Each pixel looks up where it came from, by undoing the move and then the turn.
  for (int y = 0; y < kDigitSide; ++y) {
    const auto down = static_cast<float>(y - alteration.down - kCentre);
    Floats across = Floats{0, 1, 2, 3} - static_cast<float>(alteration.right + kCentre);
    for (int x = 0; x < kDigitSide; x += kLanes, across += float{kLanes}) {
      const Floats pixels =
          source.at(across * cosine + (kCentre + down * sine), (kCentre + down * cosine) - across * sine);
      std::memcpy(&altered[y * kDigitSide + x], &pixels, sizeof pixels);
    }
  }
}

}  // namespace reglab
