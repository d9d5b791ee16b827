#pragma once

#include "figures/linear/lambda_slider.h"
#include "figures/shared/common.h"

namespace reglab {

/// A figure of one penalty at a time. Its `lambda` and `mix` controls take that penalty's colour, and its λ slider has
/// the range that `slider_` has been widened to.
class LinearFigure : public Figure {
 public:
  explicit LinearFigure(Range usual_lambdas) : slider_(usual_lambdas) {}

  [[nodiscard]] const Parameter& offered(std::string_view key, const State& state) const override {
    return slider_.offered(key, state);
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    return enabled_under(penalty_.kind, key);
  }

  [[nodiscard]] Role tint(std::string_view key) const override { return tint_under(penalty_.kind, key); }

 protected:
  /// Of the fit on show. One with no penalty is plain, whichever kind is chosen.
  [[nodiscard]] Role fit_role() const { return penalty_.lambda == 0 ? Role::kInk : role_of(penalty_.kind); }

  LambdaSlider slider_;
  Penalty penalty_{.kind = PenaltyKind::kL2};
};

}  // namespace reglab
