#pragma once

#include <vector>

#include "core/data/handwriting.h"
#include "model/figure.h"

namespace reglab {

/// `strokes`: a row for each PenMove.
Parameter strokes_parameter();

/// A square on which the reader draws a digit, by pointer or with a pen that the keyboard moves.
class DigitPad {
 public:
  void update(const State& state);
  void draw(Scene& scene, Rect square) const;

  [[nodiscard]] const std::vector<float>& pixels() const { return pixels_; }
  [[nodiscard]] bool blank() const;
  /// It then takes no more ink until something is removed.
  [[nodiscard]] bool full() const;

  /// For Figure::stroke, drag, toggle and remove, and for a button.
  [[nodiscard]] Changes stroke(Point to, bool begins) const;
  [[nodiscard]] Changes move_pen(Point to) const;
  [[nodiscard]] Changes toggle_pen() const;
  [[nodiscard]] Changes remove_last_stroke() const;
  [[nodiscard]] static Changes clear();

 private:
  [[nodiscard]] PenMove pen() const;
  [[nodiscard]] Changes with(const std::vector<PenMove>& more) const;

  std::vector<PenMove> moves_;
  std::vector<float> pixels_;
};

}  // namespace reglab
