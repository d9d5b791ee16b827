#include "draw/tally.h"

#include <cmath>

#include "draw/numbers.h"
#include "draw/plot.h"

namespace reglab {
namespace {

constexpr int kMostBins = 30;
constexpr double kChartHeight = 220;
constexpr double kChoiceHeight = 44;
const Color kPassed{Role::kInk, 0.85};
const Color kNotPassed{Role::kAxis, 0.6};

struct Count {
  int passed = 0;
  int all = 0;

  void add(const Tally::Answer& answer) {
    passed += answer.passed;
    ++all;
  }
};

struct Bins {
  Axis axis;
  int count = kMostBins;
};

/// One for each whole number if there are few; otherwise even ones, on a logarithmic axis if the values span decades.
Bins bins_for(const Tally& tally) {
  Range range{INFINITY, -INFINITY};
  double least_positive = INFINITY;
  bool whole = true;
  const auto hold = [&](double value) {
    range = {std::min(range.low, value), std::max(range.high, value)};
    if (value > 0) least_positive = std::min(least_positive, value);
    whole &= value == std::floor(value);
  };
  for (const Tally::Answer& answer : tally.answers) hold(answer.value);
  if (tally.goal) hold(*tally.goal);
  if (whole && range.span() < kMostBins && std::abs(range.low) < 1e9) {
    return {{.title = tally.title, .range = {range.low - 1.5, range.high + 1.5}, .least_step = 1},
            static_cast<int>(range.span()) + 3};
  }
  if (range.low >= 0 && range.high > 30 * least_positive) {
    // A link may hold 1e-300, and the axis must still leave room for everyone else.
    const double top = std::floor(std::log10(range.high)) + 1;
    const double bottom = std::max(top - 12, std::floor(std::log10(least_positive)));
    return {
        {tally.title, {std::pow(10, bottom), std::pow(10, top)}, range.low == 0 ? Scale::kLogWithZero : Scale::kLog}};
  }
  const double margin = std::max({range.span() / 20, std::abs(range.high) / 100, 1e-9});
  return {{tally.title, {range.low - margin, range.high + margin}}};
}

void draw_numbers(Scene& scene, Rect area, const Tally& tally) {
  const Bins bins = bins_for(tally);
  std::vector<Count> counts(bins.count);
  for (const Tally::Answer& answer : tally.answers) {
    counts[static_cast<int>(Range{0, bins.count - 1.0}.clamp(bins.axis.fraction(answer.value) * bins.count))].add(
        answer);
  }
  const double most = std::ranges::max(counts, {}, &Count::all).all;
  Plot plot(scene, area, {.x = bins.axis, .y = {.title = "Students", .range = {0, 1.15 * most}, .least_step = 1}});
  const Rect& frame = plot.frame().area;
  const double step = frame.width / bins.count;
  const double width = std::min(step - 1.5, 44.0);
  for (int bin = 0; bin < bins.count; ++bin) {
    const double left = frame.x + step * (bin + 0.5) - width / 2;
    for (const auto& [count, color] : {std::pair{counts[bin].all, kNotPassed}, {counts[bin].passed, kPassed}}) {
      const double height = frame.height * plot.frame().y.fraction(count);
      if (count > 0) scene.add(Box{{left, frame.bottom() - height, width, height}, color});
    }
  }
  if (tally.goal) plot.vertical(*tally.goal, {.color = Role::kMuted, .width = 1.4, .dash = 4, .label = "goal"});
  plot.finish();
}

void draw_choices(Scene& scene, Rect area, const Tally& tally) {
  std::vector<Count> counts(tally.names.size());
  for (const Tally::Answer& answer : tally.answers) {
    counts[static_cast<int>(Range{0, counts.size() - 1.0}.clamp(answer.value))].add(answer);
  }
  draw_title(scene, area, tally.title);
  for (std::size_t index = 0; index < counts.size(); ++index) {
    const Rect row = area.take_top(kChoiceHeight);
    const double unit = row.width / static_cast<double>(tally.answers.size());
    scene.text(shortened(tally.names[index], kBodyFont, row.width - 48), {row.x, row.y + 12});
    scene.text(count_text(counts[index].all), {row.right(), row.y + 12}, {.align = Align::kRight});
    scene.add(Box{{row.x, row.y + 24, row.width, 12}, Role::kWash});
    scene.add(Box{{row.x, row.y + 24, unit * counts[index].all, 12}, kNotPassed});
    scene.add(Box{{row.x, row.y + 24, unit * counts[index].passed, 12}, kPassed});
  }
}

}  // namespace

Scene draw_tallies(double width, const std::vector<Tally>& tallies) {
  Scene scene(width);
  Rect rest{16, 12, width - 32, 1e6};
  draw_key(scene, {rest.x, rest.take_top(34).y + 12},
           {{"passed", {kPassed, Symbol::kSquare, 5}}, {"did not pass", {kNotPassed, Symbol::kSquare, 5}}});
  const std::size_t abreast = scene.narrow()        ? 1
                              : tallies.size() == 4 ? 2
                                                    : std::clamp<std::size_t>(tallies.size(), 1, 3);
  for (std::size_t first = 0; first < tallies.size(); first += abreast) {
    const std::vector<Rect> places = columns(rest, std::vector<double>(abreast, 1));
    double tallest = 0;
    for (std::size_t index = first; index < std::min(first + abreast, tallies.size()); ++index) {
      const Tally& tally = tallies[index];
      Rect area = places[index - first];
      area.height = tally.names.empty() ? kChartHeight : 28 + kChoiceHeight * tally.names.size();
      (tally.names.empty() ? draw_numbers : draw_choices)(scene, area, tally);
      tallest = std::max(tallest, area.height);
    }
    rest.take_top(tallest + 16);
  }
  scene.finish(rest.y);
  return scene;
}

}  // namespace reglab
