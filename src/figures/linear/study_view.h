#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/study/study.h"
#include "draw/distinct_names.h"
#include "draw/scene.h"
#include "figures/linear/validation_curve.h"

namespace reglab {

/// The three panels of a study of any table: from 1 to 5,000 features, with names of any length and y on any scale.
class StudyView {
 public:
  StudyView(Study given, PenaltyKind kind);

  /// The range of the positive lambdas.
  [[nodiscard]] Range lambdas() const { return {study.path.lambdas.back(), study.path.lambdas.front()}; }

  void draw_paths(Scene& scene, Rect area, double lambda, const LinearModel& model) const;
  void draw_validation(Scene& scene, Rect area, double lambda) const;
  void draw_weights(Scene& scene, Rect area, const LinearModel& model) const;

  const Study study;

 private:
  struct Trace {
    Index feature;
    Points points;
  };

  [[nodiscard]] bool reaches_zero() const { return !study.stopped_early && !study.separable; }
  /// Of λ, in both plots.
  [[nodiscard]] Axis axis() const;
  [[nodiscard]] bool classifies() const { return study.split->plan.classes.has_value(); }
  /// In standard deviations of y, or for classes in log-odds, for one of the feature.
  [[nodiscard]] double standardized(const LinearModel& model, Index feature) const;
  /// In the margin of the plot of paths.
  [[nodiscard]] std::string path_label(Index feature, Rect area) const;
  [[nodiscard]] std::string validation_title(const Scene& scene) const;

  /// At the left of both plots, so that their λ axes line up.
  [[nodiscard]] double margin(Rect area) const;

  Role role_;
  DistinctNames names_;
  /// Of the features that weigh most along the path, heaviest first.
  std::vector<Trace> traces_;
  Range weights_;
  ValidationCurve curve_{study.validation};
  Axis errors_;
};

}  // namespace reglab
