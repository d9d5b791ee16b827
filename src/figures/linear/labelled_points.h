#pragma once

#include "figures/linear/editable_points.h"

namespace reglab {

/// Editable points that each belong to class 0 or 1. It declares `parameters`; a new point joins the class that `adds`
/// names, and each class keeps at least one.
class LabelledPoints : public EditablePoints {
 public:
  using EditablePoints::EditablePoints;

  [[nodiscard]] Changes drag(int handle, Point to) const override;
  [[nodiscard]] Changes remove(int handle) const override;
  [[nodiscard]] Changes click(Point at) const override;
  [[nodiscard]] Changes press(std::string_view action, const State& state) const override;
  [[nodiscard]] bool enabled(std::string_view key, const State& state) const override;
  [[nodiscard]] Sheet data() const override { return {.columns = {"x₁", "x₂", "class"}, .values = labelled_}; }

  static Parameter adds_parameter();
  static Parameter labelled_points_parameter();
  static std::vector<KeyEntry> key();

 protected:
  /// Takes the x₁, x₂ and class of each point in turn. Throws unless there are both classes and no other.
  void take(std::vector<double> labelled);
  void draw_points(Scene& scene, Plot& plot) const;

  std::vector<double> labelled_;
  int added_class_ = 1;

 private:
  [[nodiscard]] int class_of(int point) const { return static_cast<int>(labelled_[3 * point + 2]); }

  int counts_[2] = {};
};

}  // namespace reglab
