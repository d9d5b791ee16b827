#include "figures/linear/story.h"

#include <algorithm>

#include "figures/linear/sine_figures.h"

namespace reglab {
namespace {

/// Named for a column, with `room` at each end.
Axis column_axis(std::string name, Range range, double room) {
  std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
  return {std::move(name), {range.low - room, range.high + room}};
}

}  // namespace

Points Story::in_units(Points places) const {
  for (Point& point : places) point.x = inputs.low + point.x * inputs.span();
  return places;
}

Parameter story_parameter() {
  return choice_parameter("story", "What the axes say that the points are", Place::kNowhere,
                          {{"none", "None"}, {"tide", "A harbour’s tide"}});
}

Story story_of(const State& state) {
  if (state.text("story") == "none") return {.x = {"x", kSineInputs}, .y = {"y", kSineOutputs}};
  const Range hours{0, 12};
  return {.title = "A harbour’s tide (simulated)",
          .x = {"Hours after midnight", hours},
          .y = {"Water level (m)", {-3, 3}},
          .training = "readings",
          .test = "unseen",
          .truth = "true tide",
          .inputs = hours,
          .water = true};
}

Story story_of(const TablePoints& table) {
  const Range inputs{table.least, table.greatest};
  return {.x = column_axis(table.feature, inputs, inputs.span() / 40),
          .y = column_axis(table.target, {std::ranges::min(table.y), std::ranges::max(table.y)}, table.deviation / 2),
          .inputs = inputs,
          .unit = table.deviation};
}

}  // namespace reglab
