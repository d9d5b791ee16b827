#pragma once

// A table that lives in a file on the page's own site. The parameter `data` holds the file's address, and a figure
// waits until the page has fetched it (web/element/table/data-file.ts). A link then names the file and holds no table.

#include <string>
#include <string_view>

#include "core/table/table.h"
#include "model/session.h"

namespace reglab {

/// Gives a waiting figure its table, with no step for undo. `address`, unless it is empty, is the file's whole address.
/// Says if the file has changed, or if the figure's choices do not fit it. Throws Error if no choices would.
Notices supply_file(Session& session, const SharedTable& table, const std::string& address);

/// The state as a link to `page` carries it: spelled out, and with the path of a file on that page's site in place of
/// its table. A file on another site is out of that page's reach, so its table stays. `address`, if given, is where
/// the table's file is to be found, whatever `data` says.
State as_linked(const State& state, std::string_view page, std::string address = "");

/// Says which file a figure is waiting for, in place of its drawing.
void draw_waiting(Scene& scene, Rect area, const State& state);
std::string waiting_sentence(const State& state);

}  // namespace reglab
