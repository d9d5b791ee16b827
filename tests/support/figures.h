#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controls/view.h"
#include "formats/link.h"
#include "model/layers.h"

namespace reglab {

/// A figure with these settings, as in a link, and its work done. A notice fails the test.
Session open_figure(std::string_view name, std::string_view settings = "");

double readout(const Session& session, std::string_view key);
/// The same, in one go.
double readout(std::string_view name, std::string_view settings, std::string_view key);

/// Text that overlaps, is cut off, or is no proper number; and marks at places that are not finite.
std::vector<std::string> flaws_in(const Scene& scene);

}  // namespace reglab
