#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/linear/family.h"
#include "model/figure.h"

namespace reglab {

class Solver;

/// A penalised linear fit, with all that it takes to reproduce it elsewhere.
struct Regression {
  /// A view of the figure's own data, good until its next update.
  Samples samples;
  std::vector<std::string> features;
  std::string target = "y";
  Penalty penalty;
  bool standardize = true;
  LinearModel model;
  /// If set, it keeps `samples` good for longer, and they need not be copied.
  std::shared_ptr<const void> owner;
  /// `model` for standardised columns, if those are the weights on the screen.
  std::optional<LinearModel> standardized;
  /// What the columns are, if the figure makes them from its points: "x and x²".
  std::string basis;
  /// Sentences on what was done to the data, which may hold a reader's text.
  std::vector<std::string> notes;
  Family family = Family::kGaussian;
};

/// R(w) in symbols: "Σ|w|".
std::string penalty_formula(const Penalty& penalty);
/// Enough digits to reproduce a fit, without the noise in the last ones.
std::string argument_text(double value);

/// The intercept, then each feature's weight: first as the screen has it, and then in its own units if that differs.
Sheet weights_sheet(const Regression& regression);
/// The features, then the target.
Sheet samples_sheet(const Regression& regression);

/// The two weights of a problem under L1 and under L2, at each of `lambdas`.
Sheet l1_and_l2_sheet(const Solver& solver, std::initializer_list<double> lambdas);

}  // namespace reglab
