#pragma once

// Turns what a reader did to a control into a change of state. The pointer and the keyboard both come through here.

#include <optional>
#include <string>

#include "controls/controls.h"

namespace reglab {

/// With neither member it is a click, which presses a button or flips a switch.
struct ControlInput {
  /// Along a slider or the timeline, as Slider counts.
  std::optional<double> position;
  /// A choice's key, "true" or "false", or a typed number.
  std::optional<std::string> text;
};

/// Throws Error, and changes nothing, if the figure refuses the value.
void apply_input(const Control& control, const ControlInput& input, Session& session);

/// A typed number may have a decimal comma, or spaces around it. Throws an Error that names the parameter's label.
Value typed_value(Parameter parameter, std::string text);

/// Throws Error if the figure has no such control.
Control control_with_key(const Session& session, std::string_view key);

}  // namespace reglab
