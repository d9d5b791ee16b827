#pragma once

// L1 against L2 on simulated data whose true weights are known. The features are independent standard normals, in
// metres. The first few have equal weights, whose squares add up to 9 however many they are, and the rest have none.

#include <array>
#include <cstdint>
#include <vector>

#include "core/linear/cross_validation.h"

namespace reglab {

struct ContestOptions {
  /// At least 5, the count of folds.
  int rows = 50;
  int features = 45;
  /// How many features matter: from 1 to `features`.
  int real = 2;
  /// The noise's standard deviation.
  double noise = 1.5;
  /// The first column is multiplied by this: 1,000 for millimetres.
  double first_unit = 1;
  bool standardize = true;
  std::uint32_t seed = 0;
};

/// One penalty, at the lambda that cross-validation chose for it.
struct Contestant {
  Penalty penalty;
  CrossValidation validation;
  /// In the columns' own units.
  LinearModel model;
  /// Its weights per metre, to compare with the truth.
  Vector weights;
  /// The mean squared error on endless new rows.
  double test_error = 0;
  /// How many weights are not 0, and how many of those should be.
  int kept = 0;
  int false_picks = 0;
};

struct Contest {
  /// The first and the last lambda that is tried.
  static constexpr double kStrongest = 100;
  static constexpr double kWeakest = 0.01;

  ContestOptions options;
  RowMatrix x;
  Vector y;
  Vector truth;
  /// L1, then L2.
  std::array<Contestant, 2> sides;
};

/// More rows or features leave the values of the others as they were. Links depend on every value drawn.
Job<Contest> start_contest(ContestOptions options);

}  // namespace reglab
