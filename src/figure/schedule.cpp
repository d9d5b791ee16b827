#include "figure/schedule.h"

#include <array>
#include <cmath>
#include <utility>

#include "core/require.h"

namespace reglab {
namespace {

constexpr std::array<const char*, 3> kColumns{"step", "rate", "lambda"};

std::size_t row_width(const State& state) { return state.parameter("schedule").columns.size(); }

/// 0 for a key that is no strength.
std::size_t column_of(std::string_view key) { return key == kColumns[1] ? 1 : key == kColumns[2] ? 2 : 0; }

}  // namespace

Parameter scheduled(Parameter strength) {
  strength.resets = {"schedule"};
  return strength;
}

Parameter schedule_parameter(int final_step, std::vector<Range> strengths) {
  const char* const label =
      strengths.size() > 1 ? "Changes in mid-run (step, rate, λ)" : "Changes in mid-run (step, rate)";
  strengths.insert(strengths.begin(), {0, final_step - 1.0});
  return {.key = "schedule",
          .label = label,
          .kind = Kind::kRows,
          .place = Place::kNowhere,
          .columns = std::move(strengths),
          .most_rows = final_step};
}

Playback training_playback(int final_step, int stride) {
  return {.steps_per_second = final_step / 5.5, .stride = stride, .play_label = "Train"};
}

int final_step(const State& state) { return static_cast<int>(state.parameter("step").range.high); }

std::vector<double> strength_by_step(const State& state, std::string_view key) {
  const std::vector<double>& rows = state["schedule"].numbers;
  const std::size_t width = row_width(state);
  std::vector<double> values;
  double value = state.number(key);
  for (std::size_t row = 0; row < rows.size(); row += width) {
    require(rows[row] == std::floor(rows[row]) && (row == 0 || rows[row] > rows[row - width]),
            "schedule must list whole steps in rising order, and step %g is not one", rows[row]);
    values.resize(static_cast<std::size_t>(rows[row]), value);
    value = rows[row + column_of(key)];
  }
  values.resize(final_step(state), value);
  return values;
}

Changes ScheduledFigure::adjust(const Change& change, const State& state) const {
  if (column_of(change.key) == 0) return {change};
  state.parameter(change.key).check(change.value);
  if (change.value == shown(change.key, state)) return {};
  const int step = state.integer("step");
  if (step == 0 || step >= last_step(state)) {
    Changes changes = press("restart", state);
    changes.push_back(change);
    return changes;
  }
  const std::size_t width = row_width(state);
  std::vector<double> rows = state["schedule"].numbers;
  while (!rows.empty() && rows[rows.size() - width] >= step) rows.resize(rows.size() - width);
  for (std::size_t column = 0; column < width; ++column) {
    rows.push_back((change.key == kColumns[column] ? change.value : shown(kColumns[column], state)).number);
  }
  return {{"schedule", rows}};
}

Value ScheduledFigure::shown(std::string_view key, const State& state) const {
  if (column_of(key) == 0) return state[key];
  return strength_by_step(state, key)[std::min(state.integer("step"), final_step(state) - 1)];
}

Changes ScheduledFigure::press(std::string_view action, const State& state) const {
  if (action != "restart") return {};
  Changes changes{{"schedule", {}}};
  for (std::size_t column = 1; column < row_width(state); ++column) {
    changes.push_back({kColumns[column], shown(kColumns[column], state)});
  }
  return changes;
}

}  // namespace reglab
