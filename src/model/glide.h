#pragma once

#include <vector>

#include "model/figure.h"

namespace reglab {

/// A change of state that plays. Numbers move as their sliders would, and all else takes its new value at the start.
/// If a run's step changes, only that moves, since any other change would start the run again each time.
class Glide {
 public:
  /// `figure` is in the state `from`.
  Glide(const Definition& definition, const Figure& figure, const State& from, const State& to);

  void pass(double seconds) { elapsed_ += seconds; }
  /// Call if the figure has work left for the present state. If that is a whole run, sliding on would repeat it at each
  /// frame, so the rest is skipped.
  void note_work() {
    if (reruns_) tracks_.clear();
  }
  /// True from the start if nothing has to move.
  [[nodiscard]] bool done() const;
  [[nodiscard]] State state() const;

 private:
  struct Track {
    /// As its slider offers it.
    Parameter parameter;
    double from;
  };

  State to_;
  std::vector<Track> tracks_;
  /// Whether the step moves; and whether, if not, a run is on show while other numbers do.
  bool runs_;
  bool reruns_;
  double seconds_;
  double elapsed_ = 0;
};

/// Every parameter's value, as changes that lead from any state to this one.
Changes values_of(const State& state);

inline bool is_numeric(const Parameter& parameter) {
  return parameter.kind == Kind::kNumber || parameter.kind == Kind::kInteger;
}

}  // namespace reglab
