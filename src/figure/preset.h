#pragma once

// A figure's state as JSON: the element's `state` and `set`, and preset files.

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "figure/link.h"

namespace reglab {

nlohmann::json to_json(const State& state);
/// Throws Error at the first bad value.
Changes changes_from_json(const Definition& definition, const nlohmann::json& values);

/// {"v": 1, "figure": NAME, "state": {…}}
std::string write_preset(const Definition& definition, const State& state);
/// The valid changes in a preset file. Throws Error if it is no preset, or one of another figure.
Changes read_preset(const Definition& definition, std::string_view text, Notices& notices);

}  // namespace reglab
