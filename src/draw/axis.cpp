#include "draw/axis.h"

#include <cmath>

#include "draw/numbers.h"

namespace reglab {
namespace {

/// The share of a kLogWithZero axis that lies between 0 and the start of its range.
constexpr double kZeroGap = 0.1;

/// The least of 1, 2 and 5 times a power of ten that reaches `size`.
double round_step(double size) {
  const double power = std::pow(10, std::floor(std::log10(size)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= size * (1 - 1e-9)) return factor * power;
  }
  return 10 * power;
}

std::vector<Tick> linear_ticks(const Axis& axis, int most) {
  double step = round_step(std::max(axis.range.span() / (most + 1), axis.least_step));
  const auto first = [&] { return std::ceil(axis.range.low / step - 1e-9); };
  const auto count = [&] { return std::floor(axis.range.high / step + 1e-9) - first() + 1; };
  while (count() > most) step = round_step(step * 1.5);
  const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step * (axis.percent ? 100 : 1)) + 1e-9)));
  std::vector<Tick> ticks;
  for (int index = 0; index < count(); ++index) {
    const double value = (first() + index) * step;
    const bool plain = value != 0 && decimals > 0 && decimals < 5;
    ticks.push_back({value, axis.percent ? percent(value, decimals)
                            : plain      ? fixed(value, decimals)
                                         : rounded(value, 5)});
  }
  return ticks;
}

std::vector<Tick> log_ticks(const Axis& axis, int most) {
  std::vector<Tick> ticks;
  if (axis.scale == Scale::kLogWithZero) ticks.push_back({0, "0"});
  const auto first = static_cast<int>(std::ceil(std::log10(axis.range.low) - 1e-9));
  const auto last = static_cast<int>(std::floor(std::log10(axis.range.high) + 1e-9));
  const int stride = (last - first + most) / most;
  for (int power = first; power <= last; ++power) {
    if (power % stride != 0) continue;
    const double value = std::pow(10, power);
    const bool short_form = power >= -3 && power <= 3;
    ticks.push_back({value, axis.percent ? rounded(100 * value) + "%"
                            : short_form ? rounded(value)
                                         : "10" + superscript(power)});
  }
  return ticks;
}

}  // namespace

double Axis::fraction(double value) const {
  if (scale == Scale::kLinear) return (value - range.low) / range.span();
  const double along = std::log(std::max(value, 1e-300) / range.low) / std::log(range.high / range.low);
  if (scale == Scale::kLog) return along;
  return value < range.low ? kZeroGap * value / range.low : kZeroGap + (1 - kZeroGap) * along;
}

double Axis::value(double fraction) const {
  if (scale == Scale::kLinear) return range.at(fraction);
  if (scale == Scale::kLogWithZero) {
    if (fraction < kZeroGap) return range.low * fraction / kZeroGap;
    fraction = (fraction - kZeroGap) / (1 - kZeroGap);
  }
  return range.low * std::pow(range.high / range.low, fraction);
}

std::vector<Tick> Axis::ticks(int most) const {
  if (bare || !(range.span() > 0) || !std::isfinite(range.span())) return {};
  most = std::max(most, 2);
  return scale == Scale::kLinear ? linear_ticks(*this, most) : log_ticks(*this, most);
}

std::vector<double> Axis::samples(int count) const {
  std::vector<double> values(count);
  for (int index = 0; index < count; ++index) values[index] = value(index / (count - 1.0));
  return values;
}

Range round_range(double low, double high) {
  const double size = std::max(std::abs(low), std::abs(high));
  if (!(size > 1e-300) || !std::isfinite(high - low)) return {-1, 1};
  if (high - low < 1e-9 * size) return round_range(low - size / 2, high + size / 2);
  const double step = round_step((high - low) / 6);
  return {std::floor(low / step + 1e-9) * step, std::ceil(high / step - 1e-9) * step};
}

Point Frame::value(Point pixel) const {
  return {x.value(Range{}.clamp((pixel.x - area.x) / area.width)),
          y.value(Range{}.clamp((area.bottom() - pixel.y) / area.height))};
}

}  // namespace reglab
