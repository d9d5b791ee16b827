#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/scene.h"

namespace reglab {

struct ScorecardRow {
  /// A hidden readout has no row, and a veiled one has a question mark.
  std::string_view readout;
  std::string label;
  std::string value;
  Role role = Role::kInk;
};

/// Numbers in the bottom right corner of a plot's `area`, where they hold still while its marks move. Draw them after
/// the marks and before Plot::finish, so that the labels keep clear of them.
void draw_scorecard(Scene& scene, const Rect& area, std::vector<ScorecardRow> scores);

}  // namespace reglab
