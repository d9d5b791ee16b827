#include "figures/linear/labelled_points.h"

#include <utility>

#include "core/base/wording.h"

namespace reglab {
namespace {

constexpr Range kCoordinates{-3, 3};

SymbolStyle style_of(int label) {
  return label == 0 ? SymbolStyle{Role::kClassZero, Symbol::kDot, 5}
                    : SymbolStyle{Role::kClassOne, Symbol::kDiamond, 5};
}

void place(Point point, double* row) {
  point = snapped({kCoordinates.clamp(point.x), kCoordinates.clamp(point.y)});
  row[0] = point.x;
  row[1] = point.y;
}

}  // namespace

void LabelledPoints::take(std::vector<double> labelled) {
  labelled_ = std::move(labelled);
  points.clear();
  counts_[0] = counts_[1] = 0;
  for (std::size_t first = 0; first < labelled_.size(); first += 3) {
    double* const row = &labelled_[first];
    if (row[2] != 0 && row[2] != 1) refuse("A point's class must be 0 or 1, not {}.", {row[2]});
    place({row[0], row[1]}, row);
    points.push_back({row[0], row[1]});
    ++counts_[static_cast<int>(row[2])];
  }
  if (counts_[0] == 0 || counts_[1] == 0) refuse("The points must include both class 0 and class 1.");
}

Changes LabelledPoints::drag(int handle, Point to) const {
  if (std::cmp_greater_equal(handle, points.size())) return {};
  std::vector<double> moved = labelled_;
  place(to, &moved[3 * handle]);
  return {{"points", moved}};
}

Changes LabelledPoints::remove(int handle) const {
  if (std::cmp_greater_equal(handle, points.size()) || counts_[class_of(handle)] == 1) return {};
  std::vector<double> fewer = labelled_;
  fewer.erase(fewer.begin() + 3 * handle, fewer.begin() + 3 * (handle + 1));
  return {{"points", fewer}};
}

Changes LabelledPoints::click(Point at) const {
  if (points.size() == kMostPoints) return {};
  std::vector<double> more = labelled_;
  more.resize(more.size() + 3, added_class_);
  place(at, &more[labelled_.size()]);
  return {{"points", more}};
}

Changes LabelledPoints::press(std::string_view action, const State& state) const {
  if (action == "add") return click({inputs_of(points).mean(), targets_of(points).mean()});
  return EditablePoints::press(action, state);
}

bool LabelledPoints::enabled(std::string_view key, const State& state) const {
  if (key == "remove") return counts_[static_cast<int>(labelled_.back())] > 1;
  return EditablePoints::enabled(key, state);
}

void LabelledPoints::draw_points(Scene& scene, Plot& plot) const {
  for (int point = 0; std::cmp_less(point, points.size()); ++point) {
    const int label = class_of(point);
    plot.draggable({&points[point], 1}, style_of(label), fill("Point {}, of class {}", {point + 1, label}));
    scene.handles.back().id = point;
  }
  plot.clickable();
}

Parameter LabelledPoints::adds_parameter() {
  return choice_parameter("adds", "New points", Place::kMain,
                          {{"zero", "Class 0", Role::kClassZero}, {"one", "Class 1", Role::kClassOne}});
}

Parameter LabelledPoints::labelled_points_parameter() {
  Parameter parameter = points_parameter(kCoordinates, kCoordinates, kMostPoints);
  parameter.label = "Training points (x₁, x₂, class), in place of the seeded ones";
  parameter.columns.push_back({0, 1});
  return parameter;
}

std::vector<KeyEntry> LabelledPoints::key() { return {{"class 0", style_of(0)}, {"class 1", style_of(1)}}; }

}  // namespace reglab
