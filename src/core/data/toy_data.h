#pragma once

#include <cstdint>

#include "core/network/examples.h"

namespace reglab {

/// Two classes in the plane, centred on the origin. The sizes are before noise.
enum class Shape : std::uint8_t {
  kMoons,    ///< Interlocking half circles of radius 1, within |x| <= 1.5 and |y| <= 0.75.
  kCircles,  ///< Class 0 on a circle of radius 1.2, around class 1 on one of radius 0.6.
  kSpiral,   ///< Two arms that make one and a half turns, out to radius 1.5.
};

/// Which of a seed's independent samples to draw.
enum class Sample : std::uint8_t { kTraining, kTest, kValidation };

struct ToyOptions {
  Shape shape = Shape::kMoons;
  int count = 200;
  double noise = 0.2;    ///< The standard deviation added to each coordinate.
  double flipped = 0.0;  ///< The share of wrong labels.
  std::uint32_t seed = 0;
  Sample sample = Sample::kTraining;
};

/// The class of a point of `toy_data`, whatever its label says.
constexpr int true_class(int row) { return row % 2; }

/// More points add to the same ones, and more noise moves each further the same way.
/// Links depend on every value.
[[nodiscard]] Examples toy_data(const ToyOptions& options);

struct FlipOptions {
  double share = 0.0;
  int classes = 2;
  std::uint32_t seed = 0;
  Sample sample = Sample::kTraining;
};

/// Gives exactly round(share * rows) rows another class, each of the others being as likely. A larger share flips the
/// same rows to the same classes, and more.
void flip_labels(Examples& examples, const FlipOptions& options);

}  // namespace reglab
