#pragma once

// An exercise, and its one rule: a student may change only what its controls on show can change. The student's card,
// the teacher's check and the marking all go by this.

#include <string>
#include <vector>

#include "api/homework/goal.h"
#include "controls/controls.h"

namespace reglab {

struct Task {
  State start;
  Goal goal;
  /// As `hide` lists them, with the buttons of `data_buttons`.
  Keys hidden;
  bool personal = false;
};

/// The buttons that make or edit the data, which no exercise offers.
Keys data_buttons(const Session& session);

/// The sliders, switches and choices that the task leaves to its student, with the timeline if they can train.
std::vector<Control> open_controls(const Task& task, const Session& session);
/// The keys of those, and of the switches with no control that the figure's own buttons throw.
Keys open_parameters(const Task& task, const Session& session);

/// The same state with this seed, if the figure has one. Unlike a change of seed, it resets nothing.
State with_seed(const State& state, std::uint32_t seed);

/// A sentence on the first thing in `state` that the task does not allow, or nothing. `session` may be in any state.
std::string breach(const Task& task, const Session& session, const State& state, std::string_view student);

}  // namespace reglab
