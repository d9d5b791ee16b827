#include "figures/linear/editable_points.h"

#include <utility>

namespace reglab {

Changes EditablePoints::drag(int handle, Point to) const {
  if (std::cmp_greater_equal(handle, points.size())) return {};
  Points moved = points;
  moved[handle] = snapped(to);
  return {{"points", rows_of(moved)}};
}

Changes EditablePoints::remove(int handle) const {
  if (points.size() == 1 || std::cmp_greater_equal(handle, points.size())) return {};
  Points fewer = points;
  fewer.erase(fewer.begin() + handle);
  return {{"points", rows_of(fewer)}};
}

Changes EditablePoints::click(Point at) const {
  if (points.size() == kMostPoints) return {};
  Points more = points;
  more.push_back(snapped(at));
  return {{"points", rows_of(more)}};
}

Changes EditablePoints::press(std::string_view action, const State& /*state*/) const {
  if (action == "remove") return remove(static_cast<int>(points.size()) - 1);
  if (action == "add") return EditablePoints::click({inputs_of(points).mean(), targets_of(points).mean()});
  return {};
}

Value EditablePoints::shown(std::string_view key, const State& state) const {
  return key == "count" ? static_cast<int>(points.size()) : state[key];
}

Changes EditablePoints::adjust(const Change& change, const State& state) const {
  // `count` may hold this value already, and would then not reset the points by itself.
  if (change.key == "count" && change.value != shown("count", state)) return {change, {"points", {}}};
  return {change};
}

bool EditablePoints::enabled(std::string_view key, const State& state) const {
  if (key == "remove") return points.size() > 1;
  if (key == "add") return points.size() < kMostPoints;
  return LinearFigure::enabled(key, state);
}

std::vector<Action> EditablePoints::actions(Place reseed) {
  return {
      {"reseed", "New data", reseed}, {"add", "Add a point", Place::kFolded}, {"remove", "Remove one", Place::kFolded}};
}

std::string EditablePoints::hint() {
  return "Drag a point (on a touch screen, hold it first). Click to add one, or twice on a point to remove it.";
}

}  // namespace reglab
