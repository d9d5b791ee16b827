#include "model/slider.h"

#include <cmath>

#include "core/base/text.h"
#include "draw/numbers.h"

namespace reglab {
namespace {

/// Beyond this, positions spread out, so that a key still moves the thumb and 0 can still be hit.
constexpr double kMostFineDecades = 15;

/// A count has a position for each whole number up to this, and then one for each rise of about a tenth. With more
/// positions than whole numbers, a key would round back to where it began.
constexpr double kLastSingleCount = 20;

double position_of_count(double count) {
  return count < kLastSingleCount ? count : kLastSingleCount + 10 * std::log(count / kLastSingleCount);
}

double count_at(double position) {
  return position < kLastSingleCount ? position : kLastSingleCount * std::exp((position - kLastSingleCount) / 10);
}

int decimals_of(double step) {
  int decimals = 0;
  while (decimals < 9 && round_to(step, decimals) != step) ++decimals;
  return decimals;
}

}  // namespace

double round_to(double value, int decimals) {
  return parse_number(with_decimals(value, decimals)).value_or(value) + 0.0;
}

double Slider::decades() const { return std::log10(parameter_.range.high / parameter_.range.low) - 1e-7; }

double Slider::positions_per_decade() const { return 10 / std::ceil(decades() / kMostFineDecades); }

Range Slider::positions() const {
  const Range& range = parameter_.range;
  if (!logarithmic()) return range;
  if (parameter_.kind == Kind::kInteger)
    return {position_of_count(range.low), std::ceil(position_of_count(range.high))};
  return {parameter_.scale == Scale::kLogWithZero ? -1.0 : 0, std::ceil(positions_per_decade() * decades())};
}

double Slider::position(double value) const {
  if (std::isnan(value)) return positions().low;
  if (!logarithmic()) return positions().clamp(value);
  if (value >= parameter_.range.high) return positions().high;
  if (parameter_.kind == Kind::kInteger) return positions().clamp(position_of_count(value));
  return value == 0
             ? -1
             : Range{0, positions().high}.clamp(positions_per_decade() * std::log10(value / parameter_.range.low));
}

double Slider::value(double position) const {
  const Range& range = parameter_.range;
  if (!logarithmic()) {
    const double stop = range.low + std::round((position - range.low) / step()) * step();
    return range.clamp(round_to(stop, decimals_of(step())));
  }
  if (parameter_.kind == Kind::kInteger) return range.clamp(std::round(count_at(position)));
  if (position < -0.5 && parameter_.scale == Scale::kLogWithZero) return 0;
  const double exact = range.low * std::pow(10, Range{0, positions().high}.clamp(position) / positions_per_decade());
  // Stops about 2% apart: finer than a pixel on a phone, yet short to read.
  const double power = std::floor(std::log10(exact));
  const double mantissa = exact / std::pow(10, power);
  const double grain = mantissa < 2 ? 0.02 : mantissa < 5 ? 0.05 : 0.1;
  const double near =
      *parse_number(with_decimals(std::round(mantissa / grain) * grain, 2) + "e" + with_decimals(power, 0));
  return range.clamp(near);
}

std::string Slider::text(double value) const {
  if (parameter_.kind == Kind::kInteger) return count_text(value);
  const int decimals = decimals_of(step());
  return !logarithmic() && round_to(value, decimals) == value ? fixed(value, decimals) : rounded(value, 4);
}

}  // namespace reglab
