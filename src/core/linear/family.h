#pragma once

#include "core/base/job.h"
#include "core/linear/model.h"

namespace reglab {

/// What a linear model's prediction means, and so which loss stands beside lambda * R(w) in its objective.
enum class Family {
  /// It predicts y, and the loss is the mean squared error.
  kGaussian,
  /// Logistic regression: y is 0 or 1, it predicts the log-odds of 1, and the loss is the mean log-loss.
  kBinomial,
};

/// 1 / (1 + e^-log_odds)
double probability(double log_odds);
/// The squared error or the log-loss of one row.
double loss(Family family, double prediction, double y);

struct Misfit {
  /// The mean of the rows' losses.
  double loss = 0;
  /// For kBinomial, the share of rows whose class is not the likelier one. At even odds the model says 0.
  double error_rate = 0;
};

Job<Misfit> start_score(Family family, const LinearModel& model, Samples samples);

}  // namespace reglab
