#pragma once

// `rate` and `lambda` are the strengths with which a run starts. Moving either control in mid-run adds a row to
// `schedule` instead: the number of steps taken so far, then the rate and, if the figure has one, the λ from there on.

#include <string_view>
#include <vector>

#include "figure/figure.h"

namespace reglab {

/// `rate` or `lambda`, made to clear the schedule when it is set.
Parameter scheduled(Parameter strength);
/// `schedule`, with room for a row at every step. `strengths` are the values allowed for the rate, then for λ.
Parameter schedule_parameter(int final_step, std::vector<Range> strengths);
/// For a whole run in five and a half seconds.
Playback training_playback(int final_step, int stride);

/// The length of a full run.
int final_step(const State& state);
/// The value of `rate` or `lambda` at each step of a full run. Throws Error if the schedule's steps are out of order.
std::vector<double> strength_by_step(const State& state, std::string_view key);

/// A figure whose strengths can be changed while it trains.
class ScheduledFigure : public Figure {
 public:
  /// Before a run and after it, a move sets the strength of the whole run.
  [[nodiscard]] Changes adjust(const Change& change, const State& state) const override;
  [[nodiscard]] Value shown(std::string_view key, const State& state) const override;
  /// A restart clears the schedule, and leaves the controls where they stand.
  [[nodiscard]] Changes press(std::string_view action, const State& state) const override;
};

}  // namespace reglab
