#pragma once

#include "figures/linear/linear_figure.h"
#include "figures/shared/points.h"

namespace reglab {

/// A figure whose training points can be dragged, added and removed. It declares `points_parameter`, and may offer
/// the actions "add" and "remove", which do from the keyboard what a click and a double click do.
class EditablePoints : public LinearFigure {
 public:
  static constexpr int kMostPoints = 100;

  using LinearFigure::LinearFigure;

  [[nodiscard]] Changes drag(int handle, Point to) const override;
  [[nodiscard]] Changes remove(int handle) const override;
  [[nodiscard]] Changes click(Point at) const override;
  [[nodiscard]] Changes press(std::string_view action, const State& state) const override;
  /// The `count` slider follows the points as they are added and removed.
  [[nodiscard]] Value shown(std::string_view key, const State& state) const override;
  [[nodiscard]] Changes adjust(const Change& change, const State& state) const override;
  [[nodiscard]] bool enabled(std::string_view key, const State& state) const override;
  [[nodiscard]] Sheet data() const override { return sheet_of(points); }

  /// "reseed", in the place given, and then "add" and "remove", which are folded away.
  static std::vector<Action> actions(Place reseed = Place::kMain);
  static std::string hint();

 protected:
  /// The last one cannot be removed.
  Points points;
};

}  // namespace reglab
